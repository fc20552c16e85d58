import { moment, money } from "../language/format.ts";
import { element } from "../ui/dom.ts";
import type { View } from "../ui/navigation.ts";
import { type Charge, isPaymentAlreadyRefunded, listCharges, refundCharge } from "./api.ts";
import { listCard } from "./list.ts";

export function chargesCard(): View {
  return listCard<Charge>({
    title: (t) => t.charges.title,
    empty: (t) => t.charges.empty,
    load: listCharges,
    summary: (charge) => [
      element("strong", {}, (t) => `${t.cans(charge.cans)} · ${money(charge)(t)}`),
      " ",
      badge(charge),
    ],
    detail: (charge) => (t) => `${moment(charge.createdAt)(t)} · ${charge.id}`,
    command: {
      label: (t) => t.charges.refund,
      done: (t) => t.charges.refunded,
      appliesTo: isPaid,
      request: refundCharge,
      isStale: isPaymentAlreadyRefunded,
    },
  });
}

function badge(charge: Charge): HTMLElement {
  const className = isPaid(charge) ? "badge success" : "badge";
  return element("span", { className }, (t) => t.charges.status[charge.paymentStatus]);
}

function isPaid(charge: Charge): boolean {
  return charge.paymentStatus === "COMPLETE";
}
