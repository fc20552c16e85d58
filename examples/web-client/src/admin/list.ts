import type { Outcome } from "../api/outcome.ts";
import type { Wording } from "../language/language.ts";
import { Card } from "../ui/card.ts";
import { confirmed } from "../ui/confirm.ts";
import { button, type Child, element, fill } from "../ui/dom.ts";
import type { View } from "../ui/navigation.ts";

export interface Command<Item> {
  readonly label: Wording;
  /** Asked first, where the command cannot be undone. */
  readonly question?: Wording;
  readonly done: Wording;
  readonly appliesTo?: (item: Item) => boolean;
  readonly request: (item: Item) => Promise<Outcome<unknown>>;
  /** Whether an error means that somebody else was quicker. */
  readonly isStale: (error: unknown) => boolean;
}

interface List<Item> {
  readonly title: Wording;
  readonly empty: Wording;
  readonly load: () => Promise<Outcome<readonly Item[]>>;
  readonly summary: (item: Item) => Child[];
  /** A line for each. Together they tell an item from every other. */
  readonly details: (item: Item) => Child[];
  readonly commands: readonly Command<Item>[];
}

/** A list with commands for each item. It reloads after a command, and when it proves out of date. */
export function listCard<Item>({ title, empty, load, summary, details, commands }: List<Item>): View {
  const card = new Card(title, button((t) => t.list.reload, refresh));
  // The same element throughout, so that a reload keeps its scroll position.
  const list = element("ul", { className: "list" });
  const hint = element("p", { className: "hint", hidden: true }, empty);
  card.show(element("div", {}, list, hint));

  function refresh(): Promise<void> {
    return card.attempt(load, {
      onSuccess: (items) => {
        fill(list, ...items.map(row));
        hint.hidden = items.length > 0;
      },
    });
  }

  async function run(command: Command<Item>, item: Item): Promise<void> {
    if (command.question && !(await confirmed(command.question, description(item), command.label))) return;
    await card.attempt(() => command.request(item), {
      done: () => command.done,
      onSuccess: refresh,
      onProblem: ({ error }) => command.isStale(error) && refresh(),
    });
  }

  function description(item: Item): HTMLElement {
    const lines = details(item).map((line) => element("p", { className: "hint" }, line));
    return element("div", {}, element("p", {}, ...summary(item)), ...lines);
  }

  function row(item: Item): HTMLElement {
    const text = description(item);
    const actions = commands
      .filter(({ appliesTo }) => appliesTo?.(item) ?? true)
      .map((command) => button(command.label, () => run(command, item)));
    for (const action of actions) action.ariaDescribedByElements = [text];
    return element("li", { className: "row" }, text, ...actions);
  }

  return { element: card.element, refresh };
}

export function badge(text: Child, tone: "success" | "warning" | "failure" | "" = ""): HTMLElement {
  return element("span", { className: `badge ${tone}` }, text);
}
