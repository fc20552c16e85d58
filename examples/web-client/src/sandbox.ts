import { setSandboxProviders, setSandboxReceiver } from "./admin/api.ts";
import type { Outcome } from "./api/outcome.ts";
import type { Wording } from "./language/language.ts";
import { expireSandboxToken } from "./member/api.ts";
import { Card } from "./ui/card.ts";
import { button, element } from "./ui/dom.ts";

/** Makes things go wrong on the server, so that the page has real failures to handle. */
export function sandboxCard(): HTMLElement {
  const card = new Card((t) => t.sandbox.title);
  const control = (label: Wording, request: () => Promise<Outcome<unknown>>, done: Wording): HTMLElement =>
    button(label, () => card.attempt(request, { done: () => done }));
  const group = (title: Wording, ...controls: HTMLElement[]): HTMLElement =>
    element("div", {}, element("h3", {}, title), element("div", { className: "actions" }, ...controls));

  card.show(
    element("p", { className: "hint" }, (t) => t.sandbox.hint),
    group(
      (t) => t.sandbox.session,
      control((t) => t.sandbox.expire, expireSandboxToken, (t) => t.sandbox.expired),
    ),
    group(
      (t) => t.sandbox.providers,
      control((t) => t.sandbox.stop, () => setSandboxProviders("unavailable"), (t) => t.sandbox.stopped),
      control((t) => t.sandbox.restore, () => setSandboxProviders("accept"), (t) => t.sandbox.restored),
    ),
    group(
      (t) => t.sandbox.webhooks,
      control((t) => t.sandbox.refuse, () => setSandboxReceiver("refuse"), (t) => t.sandbox.refusing),
      control((t) => t.sandbox.accept, () => setSandboxReceiver("accept"), (t) => t.sandbox.accepting),
    ),
  );
  return card.element;
}
