import { money } from "../language/format.ts";
import { Card } from "../ui/card.ts";
import { button, element, fill } from "../ui/dom.ts";
import type { View } from "../ui/navigation.ts";
import {
  createSandboxPurchase,
  getBalance,
  isPaymentPending,
  listProducts,
  type Product,
  type Purchase,
  verifyCharge,
} from "./api.ts";

export function shopCard(): View {
  const balance = element("strong", {}, "…");
  const shelf = element("ul", { className: "shelf" });
  const card = new Card((t) => t.shop.title, element("p", { className: "balance" }, (t) => t.shop.balance, " ", balance));
  card.show(shelf);

  const loadBalance = (): Promise<void> =>
    card.attempt(getBalance, {
      onSuccess: ({ cans }) => {
        fill(balance, (t) => t.cans(cans));
      },
    });

  const load = (): Promise<void> =>
    card.attempt(listProducts, {
      onSuccess: (products) => {
        fill(shelf, ...products.map((product) => offer(product, card, loadBalance)));
        return loadBalance();
      },
    });

  // The shelf is filled once, because it holds the proofs of payments that are not yet credited.
  return { element: card.element, refresh: () => (shelf.hasChildNodes() ? loadBalance() : load()) };
}

function offer(product: Product, card: Card, onCredited: () => Promise<void>): HTMLElement {
  const price = element("span", { className: "hint" }, money(product));
  const action = button((t) => t.shop.buy, buy, "primary");
  const amount = element("strong", {}, (t) => t.cans(product.cans));
  action.ariaDescribedByElements = [amount, price];
  let uncredited: Purchase | undefined;

  /** While a proof is kept, the button sends it again instead of paying twice. */
  function keep(purchase: Purchase | undefined): void {
    uncredited = purchase;
    fill(action, (t) => (purchase ? t.shop.check : t.shop.buy));
    fill(price, money(product));
  }

  function buy(): Promise<void> {
    return uncredited ? verify(uncredited) : card.attempt(() => createSandboxPurchase(product), { onSuccess: verify });
  }

  function verify(purchase: Purchase): Promise<void> {
    return card.attempt(() => verifyCharge(purchase), {
      done: (charge) => (t) => (charge.isFirstCharged ? t.shop.paidFirst : t.shop.paid)(money(charge)(t)),
      onSuccess: () => {
        keep(undefined);
        return onCredited();
      },
      onProblem: (problem) => {
        keep(problem.action === "RETRY" ? purchase : undefined);
        if (isPaymentPending(problem.error)) fill(price, (t) => t.shop.underWay);
      },
    });
  }

  return element("li", {}, amount, price, action);
}
