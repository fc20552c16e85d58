import { money } from "../language/format.ts";
import { Card } from "../ui/card.ts";
import { button, element, fill } from "../ui/dom.ts";
import type { View } from "../ui/navigation.ts";
import {
  completeCharge,
  createSandboxPurchase,
  getBalance,
  isPaymentInReview,
  isPaymentPending,
  listProducts,
  PAYMENT_METHODS,
  type PaymentMethod,
  type Product,
  type Proof,
} from "./api.ts";
import { dropProof, keepProof, keptProof } from "./device.ts";

interface Shop {
  readonly card: Card;
  readonly method: HTMLSelectElement;
  readonly loadBalance: () => Promise<void>;
}

export function shopCard(): View {
  const balance = element("strong", {}, "…");
  const shelf = element("ul", { className: "shelf" });
  const methods = Object.entries(PAYMENT_METHODS).map(([value, { name }]) => element("option", { value }, name));
  const method = element("select", {}, ...methods);
  const card = new Card((t) => t.shop.title, element("p", { className: "balance" }, (t) => t.shop.balance, " ", balance));
  card.show(shelf, element("label", { className: "hint" }, (t) => t.shop.method, " ", method));

  const loadBalance = (): Promise<void> =>
    card.attempt(getBalance, {
      onSuccess: ({ cans }) => {
        fill(balance, (t) => t.cans(cans));
      },
    });

  async function stock(products: readonly Product[]): Promise<void> {
    const offers = products.map((product) => offer(product, { card, method, loadBalance }));
    fill(shelf, ...offers.map(({ item }) => item));
    await loadBalance();
    for (const { resume } of offers) await resume();
  }

  const refresh = (): Promise<void> => (shelf.hasChildNodes() ? loadBalance() : card.attempt(listProducts, { onSuccess: stock }));
  return { element: card.element, refresh };
}

function offer(product: Product, { card, method, loadBalance }: Shop): { item: HTMLElement; resume: () => Promise<void> } {
  const price = element("span", { className: "hint" });
  const action = button("", buy, "primary");
  const amount = element("strong", {}, (t) => t.cans(product.cans));
  action.ariaDescribedByElements = [amount, price];
  let isOffering = true;

  /** While a proof is kept, the button sends it again instead of paying twice. */
  function show(): void {
    isOffering = keptProof(product) === undefined;
    fill(action, (t) => (isOffering ? t.shop.buy : t.shop.check));
    fill(price, money(product));
  }

  async function buy(): Promise<void> {
    // Another tab may have kept or settled a proof since the button was drawn.
    if (keptProof(product)) return resume();
    if (!isOffering) return resume().then(loadBalance);
    const route = method.value as PaymentMethod;
    return card.attempt(() => createSandboxPurchase(product, route), {
      onSuccess: ({ body }) => {
        keepProof(product, { route, body });
        return complete({ route, body });
      },
    });
  }

  async function resume(): Promise<void> {
    const proof = keptProof(product);
    show();
    if (proof) await complete(proof);
  }

  function complete(proof: Proof): Promise<void> {
    return card.attempt(() => completeCharge(proof), {
      done: (charge) => (t) => (charge.isFirstCharged ? t.shop.paidFirst : t.shop.paid)(money(charge)(t)),
      onSuccess: () => {
        dropProof(product, proof);
        show();
        return loadBalance();
      },
      onProblem: ({ action, error }) => {
        // The server has refused it for good, or keeps it for review.
        if (action === "FIX_REQUEST" || isPaymentInReview(error)) dropProof(product, proof);
        show();
        if (isPaymentPending(error)) fill(price, (t) => t.shop.underWay);
      },
    });
  }

  show();
  return { item: element("li", {}, amount, price, action), resume };
}
