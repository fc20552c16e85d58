import type { Outcome, Problem } from "../api/outcome.ts";
import { moment } from "../language/format.ts";
import { currentLanguage, type Wording } from "../language/language.ts";
import { Card } from "../ui/card.ts";
import { button, element } from "../ui/dom.ts";
import type { View } from "../ui/navigation.ts";
import { completeContract, type Contract, getContract, type Invitation, isContractSignatureRequired } from "./api.ts";

/** Stands for the employer, who sends the member a contract in their language. */
export type Invite = (locale: string) => Promise<Outcome<Invitation>>;

export function contractCard(invite: Invite): View {
  const card = new Card((t) => t.contract.title);

  function showClosed(): void {
    const hint = element("p", { className: "hint" }, (t) => t.contract.hint);
    card.show(element("div", { className: "row" }, hint, button((t) => t.contract.open, open)));
  }

  function open(): Promise<void> {
    return card.attempt(() => invite(currentLanguage().tag), { onSuccess: load });
  }

  function load(invitation: Invitation): Promise<void> {
    return card.attempt(() => getContract(invitation), {
      onSuccess: (contract) => {
        const deadline: Wording = (t) => t.contract.deadline(moment(contract.deadline)(t));
        card.show(paper(contract, deadline), signatureForm(invitation, contract));
      },
      onProblem: closeIfOver,
    });
  }

  function closeIfOver({ action }: Problem): void {
    if (action === "LOGIN_REQUIRED" || action === "CONTACT_SUPPORT") showClosed();
  }

  function signatureForm(invitation: Invitation, contract: Contract): HTMLElement {
    // Not `required`, so that a visitor can see the server refuse a blank signature.
    const field = element("input", { type: "text", autocomplete: "name" });
    const onsubmit = (event: Event): Promise<void> => {
      event.preventDefault();
      field.ariaInvalid = null;
      const signature = field.value;
      return card.attempt(() => completeContract(invitation, signature), {
        done: ({ alreadyCompleted }) => (t) => (alreadyCompleted ? t.contract.signedBefore : t.contract.signed),
        onSuccess: ({ completedAt, alreadyCompleted }) => {
          const when = moment(completedAt);
          // An earlier request stored its own name, which may not be this one.
          showSigned(contract, (t) => (alreadyCompleted ? t.contract.alreadySigned(when(t)) : t.contract.signedBy(signature, when(t))));
        },
        onProblem: (problem) => {
          closeIfOver(problem);
          if (isContractSignatureRequired(problem.error)) {
            field.ariaInvalid = "true";
            field.focus();
          }
        },
      });
    };
    return element(
      "form",
      { onsubmit },
      element("label", {}, (t) => t.contract.signature, field),
      element("button", { className: "primary" }, (t) => t.contract.sign),
    );
  }

  function showSigned(contract: Contract, footnote: Wording): void {
    card.show(
      paper(contract, footnote),
      element("div", { className: "actions" }, button((t) => t.contract.openAnother, open)),
    );
  }

  showClosed();
  return { element: card.element };
}

function paper({ title, body }: Contract, footnote: Wording): HTMLElement {
  return element(
    "article",
    {},
    element("h3", {}, title),
    element("p", {}, body),
    element("p", { className: "hint" }, footnote),
  );
}
