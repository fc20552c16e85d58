import { Card } from "../ui/card.ts";
import { button, element } from "../ui/dom.ts";
import type { View } from "../ui/navigation.ts";
import { isMemberAuthReviewLimitExceeded, requestAuthReview } from "./api.ts";

export function reviewCard(): View {
  const card = new Card((t) => t.review.title);
  const ask = button(
    (t) => t.review.request,
    () =>
      card.attempt(requestAuthReview, {
        done: () => (t) => t.review.requested,
        onProblem: ({ error }) => {
          if (isMemberAuthReviewLimitExceeded(error)) card.show();
        },
      }),
  );
  card.show(element("div", { className: "row" }, element("p", { className: "hint" }, (t) => t.review.hint), ask));
  return { element: card.element };
}
