import { type Wording, worded } from "../language/language.ts";

/** A string always becomes a text node, never markup. */
export type Child = Node | string | Wording;

function nodes(children: Child[]): (Node | string)[] {
  return children.map((child) => (typeof child === "function" ? worded(child) : child));
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...nodes(children));
  return created;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...nodes(children));
}

export function button(label: Child, onclick: () => unknown, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}
