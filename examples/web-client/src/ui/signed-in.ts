import type { Outcome } from "../api/outcome.ts";
import type { Session } from "../api/session.ts";
import type { Wording } from "../language/language.ts";
import { Card } from "./card.ts";
import { button, element, fill } from "./dom.ts";
import type { View } from "./navigation.ts";

interface SignIn {
  readonly session: Session;
  readonly label: Wording;
  readonly request: () => Promise<Outcome<{ token: string }>>;
}

/** A view that needs a sign-in. It signs in when first shown, and gives way to a sign-in card when the session ends. */
export function signedInView({ session, label, request }: SignIn, createParts: () => View[]): View {
  const card = new Card((t) => t.signIn.title);
  const root = element("div", { className: "stack" }, card.element);
  let parts: View[] | undefined;

  const refreshParts = (): unknown => parts?.map((part) => part.refresh?.());
  const signIn = (): Promise<void> => card.attempt(request, { onSuccess: enter });

  function enter({ token }: { token: string }): void {
    session.token = token;
    const hadFocus = root.contains(document.activeElement);
    // Made anew, so that nothing of one user's is left for the next.
    parts = createParts();
    fill(root, ...parts.map((part) => part.element));
    if (hadFocus) root.querySelector("h2")?.focus();
    refreshParts();
  }

  session.onEnd = (reason) => {
    parts = [];
    fill(root, card.element);
    card.report(reason, signIn);
    card.rescueFocus();
  };
  card.show(element("div", { className: "actions" }, button(label, signIn, "primary")));

  return { element: root, refresh: () => (parts ? refreshParts() : signIn()) };
}
