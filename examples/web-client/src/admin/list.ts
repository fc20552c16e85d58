import type { Outcome } from "../api/outcome.ts";
import type { Wording } from "../language/language.ts";
import { Card } from "../ui/card.ts";
import { button, type Child, element } from "../ui/dom.ts";
import type { View } from "../ui/navigation.ts";

interface List<Item> {
  readonly title: Wording;
  readonly empty: Wording;
  readonly load: () => Promise<Outcome<readonly Item[]>>;
  readonly summary: (item: Item) => Child[];
  readonly detail: (item: Item) => Wording;
  readonly command: {
    readonly label: Wording;
    readonly done: Wording;
    readonly appliesTo?: (item: Item) => boolean;
    readonly request: (item: Item) => Promise<Outcome<unknown>>;
    /** Whether an error means that somebody else was quicker. */
    readonly isStale: (error: unknown) => boolean;
  };
}

/** A list with one command for each item. It reloads after the command, and when it proves out of date. */
export function listCard<Item>({ title, empty, load, summary, detail, command }: List<Item>): View {
  const card = new Card(title, button((t) => t.list.reload, refresh));

  function refresh(): Promise<void> {
    return card.attempt(load, { onSuccess: show });
  }

  function run(item: Item): Promise<void> {
    return card.attempt(() => command.request(item), {
      done: () => command.done,
      onSuccess: refresh,
      onProblem: ({ error }) => command.isStale(error) && refresh(),
    });
  }

  function row(item: Item): HTMLElement {
    const text = element("div", {}, element("p", {}, ...summary(item)), element("p", { className: "hint" }, detail(item)));
    if (command.appliesTo?.(item) === false) return element("li", { className: "row" }, text);
    const action = button(command.label, () => run(item));
    action.ariaDescribedByElements = [text];
    return element("li", { className: "row" }, text, action);
  }

  function show(items: readonly Item[]): void {
    if (items.length === 0) card.show(element("p", { className: "hint" }, empty));
    else card.show(element("ul", { className: "list" }, ...items.map(row)));
  }

  return { element: card.element, refresh };
}
