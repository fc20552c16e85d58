import type { Outcome, Problem } from "../api/outcome.ts";
import type { Wording } from "../language/language.ts";
import { type Child, element, fill } from "./dom.ts";
import { problemNotice, successNotice } from "./notice.ts";

interface Reactions<Data> {
  /** What to tell the user after a success. */
  readonly done?: (data: Data) => Wording;
  readonly onSuccess?: (data: Data) => unknown;
  /** A recovery of this request's own. The problem is shown either way. */
  readonly onProblem?: (problem: Problem) => unknown;
}

/** A titled part of the page that makes requests and shows how the last one went. */
export class Card {
  readonly element: HTMLElement;
  readonly #heading: HTMLElement;
  readonly #controls: HTMLElement;
  readonly #body = element("div", { className: "stack" });
  readonly #status = element("div", { role: "status" });
  #running = 0;

  constructor(title: Wording, ...besideTitle: Child[]) {
    this.#heading = element("h2", { tabIndex: -1 }, title);
    const top = element("div", { className: "top" }, this.#heading, ...besideTitle);
    this.#controls = element("div", { role: "group" }, top, this.#body);
    this.element = element("section", { className: "card" }, this.#controls, this.#status);
    this.element.ariaLabelledByElements = [this.#heading];
    // Disabling the buttons would also stop a second click, but would throw the keyboard's focus away.
    this.#controls.addEventListener("click", this.#ignoreWhileRunning, { capture: true });
  }

  show(...children: Child[]): void {
    fill(this.#body, ...children);
  }

  report(problem: Problem, retry: () => unknown): void {
    fill(this.#status, problemNotice(problem, retry));
  }

  /** Makes a request and shows its outcome. Trying again repeats this request alone. */
  async attempt<Data>(request: () => Promise<Outcome<Data>>, reactions: Reactions<Data>): Promise<void> {
    const hadFocus = this.element.contains(document.activeElement);
    // A request that follows from another leaves that one's notice in place.
    if (this.#running === 0) fill(this.#status);
    this.#setRunning(this.#running + 1);
    try {
      const outcome = await request();
      if (outcome.type === "success") {
        if (reactions.done) fill(this.#status, successNotice(reactions.done(outcome.data), outcome.requestId));
        await reactions.onSuccess?.(outcome.data);
      } else if (outcome.type === "problem") {
        this.report(outcome.problem, () => this.attempt(request, reactions));
        await reactions.onProblem?.(outcome.problem);
      }
    } finally {
      this.#setRunning(this.#running - 1);
      if (hadFocus) this.rescueFocus();
    }
  }

  /** Takes the focus if the control that had it is gone. */
  rescueFocus(): void {
    if (document.activeElement === document.body) this.#heading.focus({ preventScroll: true });
  }

  #setRunning(count: number): void {
    this.#running = count;
    this.#controls.ariaDisabled = String(count > 0);
  }

  readonly #ignoreWhileRunning = (event: Event): void => {
    if (this.#running === 0) return;
    event.preventDefault();
    event.stopPropagation();
  };
}
