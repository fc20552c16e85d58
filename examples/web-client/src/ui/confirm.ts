import type { Wording } from "../language/language.ts";
import { type Child, element } from "./dom.ts";

const CONFIRMED = "confirmed";

/** Asks before something that cannot be undone. The focus starts on the way out. */
export function confirmed(question: Wording, subject: Child, label: Wording): Promise<boolean> {
  const heading = element("h2", {}, question);
  const choices = element(
    "form",
    { method: "dialog" },
    element("button", {}, (t) => t.list.cancel),
    element("button", { className: "primary", value: CONFIRMED }, label),
  );
  const dialog = element("dialog", { className: "card" }, element("div", { className: "stack" }, heading, subject, choices));
  dialog.ariaLabelledByElements = [heading];
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === CONFIRMED);
    };
  });
}
