import { moment, money } from "../language/format.ts";
import { element } from "../ui/dom.ts";
import type { View } from "../ui/navigation.ts";
import { type Charge, isPaymentAlreadyRefunded, listCharges, refundCharge } from "./api.ts";
import { badge, listCard } from "./list.ts";

const GATEWAYS: Record<Charge["gateway"], string> = {
  PG: "Bootpay / Hecto",
  PAYVERSE: "Payverse",
  APPLE_IAP: "App Store",
  GOOGLE_IAP: "Google Play",
};

export function chargesCard(): View {
  return listCard<Charge>({
    title: (t) => t.charges.title,
    empty: (t) => t.charges.empty,
    load: listCharges,
    summary: (charge) => [
      element("strong", {}, (t) => `${t.cans(charge.cans)} · ${money(charge)(t)}`),
      " ",
      badge((t) => t.charges.status[charge.paymentStatus], isPaid(charge) ? "success" : ""),
      " ",
      charge.isTest ? badge((t) => t.charges.test, "warning") : "",
    ],
    details: (charge) => [
      (t) => `${GATEWAYS[charge.gateway]} · ${moment(charge.createdAt)(t)}`,
      (t) => `${t.facts.chargeId} ${charge.id}`,
      (t) => `${t.facts.memberId} ${charge.memberId}`,
    ],
    commands: [
      {
        label: (t) => t.charges.refund,
        question: (t) => t.charges.question,
        done: (t) => t.charges.refunded,
        appliesTo: isPaid,
        request: refundCharge,
        isStale: isPaymentAlreadyRefunded,
      },
    ],
  });
}

function isPaid(charge: Charge): boolean {
  return charge.paymentStatus === "COMPLETE";
}
