import type { Wording } from "../language/language.ts";
import { element } from "./dom.ts";

/** A part of the page that keeps its state while it is hidden. */
export interface View {
  readonly element: HTMLElement;
  /** Runs whenever the view comes into sight, since the other view may have changed its data. */
  readonly refresh?: () => unknown;
}

interface Destination {
  readonly hash: string;
  readonly label: Wording;
  readonly view: View;
}

/** Shows the view that the address names, or else the first. */
export function navigation(destinations: Destination[]): { links: HTMLElement; outlet: HTMLElement } {
  const tabs = destinations.map(({ hash, label, view }) => ({ hash, view, link: element("a", { href: hash }, label) }));

  function follow(): void {
    const current = tabs.find(({ hash }) => hash === location.hash) ?? tabs[0];
    for (const tab of tabs) {
      tab.view.element.hidden = tab !== current;
      tab.link.ariaCurrent = tab === current ? "page" : null;
    }
    current?.view.refresh?.();
  }
  addEventListener("hashchange", follow);
  follow();

  return {
    links: element("nav", { className: "switch" }, ...tabs.map(({ link }) => link)),
    outlet: element("div", {}, ...tabs.map(({ view }) => view.element)),
  };
}
