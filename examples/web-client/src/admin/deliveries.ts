import { moment } from "../language/format.ts";
import { element } from "../ui/dom.ts";
import type { View } from "../ui/navigation.ts";
import { type Delivery, isJobNotInReview, listDeliveriesInReview, requeueDelivery } from "./api.ts";
import { listCard } from "./list.ts";

export function deliveriesCard(): View {
  return listCard<Delivery>({
    title: (t) => t.deliveries.title,
    empty: (t) => t.deliveries.empty,
    load: listDeliveriesInReview,
    summary: (delivery) => [
      element("span", { className: "badge failure" }, (t) => t.deliveries.attempts(delivery.attemptCount)),
      " ",
      delivery.lastError,
    ],
    detail: (delivery) => (t) => `${moment(delivery.updatedAt)(t)} · ${delivery.eventId}`,
    command: {
      label: (t) => t.deliveries.requeue,
      done: (t) => t.deliveries.requeued,
      request: requeueDelivery,
      isStale: isJobNotInReview,
    },
  });
}
