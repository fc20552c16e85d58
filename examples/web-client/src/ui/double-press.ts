/**
 * Makes a double click, or an Enter key that is held down, count once.
 *
 * Waiting for the answer is not enough: a quick server has answered before the second click, which
 * then starts another payment or lands on whatever has moved under the pointer.
 */
export function ignoreDoublePresses(): void {
  const ignore = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onClick = (event: MouseEvent): void => {
    if (event.detail > 1 && event.target instanceof Element && event.target.closest("button")) ignore(event);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.repeat && event.key === "Enter") ignore(event);
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}
