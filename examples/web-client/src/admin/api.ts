// The facade of the admins' surface. No other file imports its entry point.
import {
  type ApiData,
  type ApiOperationId,
  createApiBoundary,
  type DataOf,
  formatErrorMessage,
  type WireError,
} from "@faultbook/reference-contracts/admin-web";
import en from "@faultbook/reference-contracts/admin-web/locales/en";
import ko from "@faultbook/reference-contracts/admin-web/locales/ko";

import { type ApiRequest, path, send } from "../api/http.ts";
import { type Outcome, outcomeOf, problemOf } from "../api/outcome.ts";
import { Session } from "../api/session.ts";
import type { Wording } from "../language/language.ts";

export { isJobNotInReview, isPaymentAlreadyRefunded } from "@faultbook/reference-contracts/admin-web";

export type Charge = ApiData<"listCharges">[number];
export type Promotion = ApiData<"listPromotions">[number];
export type Job = ApiData<"listJobsInReview">[number];
export type Queue = "payments" | "outbox";

type Answer<Operation extends ApiOperationId> = Promise<Outcome<DataOf<Operation>>>;

export const session = new Session();

const read = createApiBoundary({
  LOGIN_REQUIRED: (error) => {
    session.end(problemOf(error, describe));
  },
});

function describe(error: WireError): Wording {
  return (t) => formatErrorMessage(error, { en, ko }[t.tag]);
}

async function call<Operation extends ApiOperationId>(request: ApiRequest): Answer<Operation> {
  const { status, body, requestId } = await send({ token: session.token, ...request });
  return outcomeOf(read<Operation>(status, body), requestId, describe);
}

export function createSandboxAdmin(): Answer<"createSandboxAdmin"> {
  return call<"createSandboxAdmin">({ method: "POST", path: "/sandbox/admins" });
}

export function sendSandboxContract(locale: string): Answer<"createSandboxPromotion"> {
  return call<"createSandboxPromotion">({ method: "POST", path: path`/sandbox/promotions?locale=${locale}` });
}

export function setSandboxProviders(mode: "accept" | "unavailable"): Answer<"setSandboxProviders"> {
  return call<"setSandboxProviders">({ method: "PUT", path: "/sandbox/providers", body: { mode } });
}

export function setSandboxReceiver(mode: "accept" | "refuse"): Answer<"setSandboxReceiver"> {
  return call<"setSandboxReceiver">({ method: "PUT", path: "/sandbox/receiver", body: { mode } });
}

export function listCharges(): Answer<"listCharges"> {
  return call<"listCharges">({ method: "GET", path: "/admin/charges" });
}

export function refundCharge(charge: Charge): Answer<"refundCharge"> {
  return call<"refundCharge">({ method: "POST", path: path`/admin/charges/${charge.id}/refund` });
}

export function listPromotions(): Answer<"listPromotions"> {
  return call<"listPromotions">({ method: "GET", path: "/promotions" });
}

export function listJobsInReview(queue: Queue): Answer<"listJobsInReview"> {
  return call<"listJobsInReview">({ method: "GET", path: path`/admin/queues/${queue}/review` });
}

export function requeueJob(queue: Queue, job: Job): Answer<"requeueJob"> {
  return call<"requeueJob">({ method: "POST", path: path`/admin/queues/${queue}/jobs/${job.id}/requeue` });
}

export function resolveJob(queue: Queue, job: Job): Answer<"resolveJob"> {
  return call<"resolveJob">({ method: "POST", path: path`/admin/queues/${queue}/jobs/${job.id}/resolve` });
}
