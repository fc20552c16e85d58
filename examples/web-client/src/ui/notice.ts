import type { ApiErrorAction } from "@faultbook/reference-contracts";

import type { Problem } from "../api/outcome.ts";
import { en } from "../language/en.ts";
import type { Wording } from "../language/language.ts";
import { button, element, fill } from "./dom.ts";

export function successNotice(message: Wording, requestId: string | null): HTMLElement {
  return notice("success", [element("p", { className: "message" }, message)], requestId);
}

/** Says what went wrong, and offers the way out that the problem's action calls for. */
export function problemNotice({ message, action: sent, requestId }: Problem, retry: () => unknown): HTMLElement {
  // Only a person can say what to do about an action that is newer than the page.
  const action = isKnownAction(sent) ? sent : "CONTACT_SUPPORT";
  const lines = [
    element("p", { className: "message" }, message),
    element("p", {}, element("code", { className: "badge" }, action), " ", (t) => t.notice.handling[action]),
  ];
  const shown = notice(action === "RETRY" ? "warning" : "failure", lines, requestId);
  if (action === "RETRY") shown.append(button((t) => t.notice.retry, retry));
  if (action === "CONTACT_SUPPORT" && requestId !== null) shown.append(copyButton(requestId));
  return shown;
}

function isKnownAction(action: string): action is ApiErrorAction {
  return Object.hasOwn(en.notice.handling, action);
}

function notice(tone: "success" | "warning" | "failure", lines: HTMLElement[], requestId: string | null): HTMLElement {
  const shown = element("div", { className: `notice ${tone}` }, ...lines);
  if (requestId !== null) {
    shown.append(element("p", { className: "hint" }, (t) => t.notice.requestId, " ", element("samp", {}, requestId)));
  }
  return shown;
}

function copyButton(requestId: string): HTMLElement {
  const copy = button(
    (t) => t.notice.copy,
    async () => {
      await navigator.clipboard.writeText(requestId);
      fill(copy, (t) => t.notice.copied);
    },
  );
  return copy;
}
