// The facade of the members' surface. No other file imports its entry point.
import {
  type ApiClient,
  type ApiClientOptions,
  type ApiData,
  type ApiOperationId,
  type ApiSchemas,
  type CallResult,
  createClient,
  formatErrorMessage,
  type WireError,
} from "@faultbook/reference-contracts/mobile-app";
import en from "@faultbook/reference-contracts/mobile-app/locales/en";
import ko from "@faultbook/reference-contracts/mobile-app/locales/ko";

import { type Outcome, outcomeOf, problemOf } from "../api/outcome.ts";
import { Session } from "../api/session.ts";
import type { Wording } from "../language/language.ts";

export {
  isContractSignatureRequired,
  isMemberAuthReviewLimitExceeded,
  isPaymentPending,
} from "@faultbook/reference-contracts/mobile-app";

export type Product = ApiData<"listProducts">[number];
export type PaymentMethod = ApiSchemas.CompletionRoute;
export type Contract = ApiData<"getContract">;

/** What a checkout leaves the app with: the request that completes the charge. */
export interface Proof {
  readonly route: PaymentMethod;
  readonly body: unknown;
}

/** What the link in a signer's invitation carries. */
export interface Invitation {
  readonly contractId: string;
  readonly signerToken: string;
}

type Answer<Operation extends ApiOperationId> = Promise<Outcome<ApiData<Operation>>>;

/** The ways to pay, as the sandbox names them, each with the operation that completes it. They all answer alike. */
export const PAYMENT_METHODS = {
  "/charge/verify": { name: "Bootpay", operation: "verifyCharge" },
  "/charge/verify/hecto": { name: "Hecto", operation: "verifyHectoCharge" },
  "/charge/payverse/verify": { name: "Payverse", operation: "verifyPayverseCharge" },
  "/charge/apple/verify": { name: "App Store", operation: "verifyAppleCharge" },
  "/charge/google": { name: "Google Play", operation: "completeGoogleCharge" },
} as const satisfies Record<PaymentMethod, { name: string; operation: ApiOperationId }>;

type Caller = Pick<ApiClientOptions, "headers" | "handlers">;

export const session = new Session();

const asMember: Caller = {
  headers: () => session.headers,
  handlers: {
    LOGIN_REQUIRED: (error) => {
      session.end(problemOf(error, describe));
    },
  },
};

/** A signer's session is not the member's sign-in, so its end is left to the contract's card. */
function asSigner({ signerToken }: Invitation): Caller {
  return { headers: { authorization: `Bearer ${signerToken}` }, handlers: { LOGIN_REQUIRED: "caller" } };
}

function describe(error: WireError): Wording {
  return (t) => formatErrorMessage(error, { en, ko }[t.tag]);
}

function call<Data>(send: (api: ApiClient) => Promise<CallResult<Data>>, caller = asMember): Promise<Outcome<Data>> {
  return outcomeOf((fetch) => send(createClient({ baseUrl: "", fetch, ...caller })), describe);
}

/** The server has stored the payment for an admin. Other errors that lead to support do not say that. */
export function isPaymentInReview(error?: WireError): boolean {
  return error?.error_code === "PAYMENT_IN_REVIEW";
}

export function createSandboxMember(): Answer<"createSandboxMember"> {
  return call((api) => api.createSandboxMember());
}

export function signInSandboxMember(memberId: string): Answer<"signInSandboxMember"> {
  return call((api) => api.signInSandboxMember({ path: { memberId } }));
}

export function expireSandboxToken(): Answer<"expireSandboxToken"> {
  return call((api) => api.expireSandboxToken());
}

export function getBalance(): Answer<"getBalance"> {
  return call((api) => api.getBalance());
}

export function listProducts(): Answer<"listProducts"> {
  return call((api) => api.listProducts());
}

/** Stands for the provider's checkout: the charge is created and paid for, but not yet credited. */
export function createSandboxPurchase(product: Product, route: PaymentMethod): Answer<"createSandboxPurchase"> {
  const body = { route, productId: product.id };
  return call((api) => api.createSandboxPurchase({ body }));
}

export function completeCharge({ route, body }: Proof): Answer<"verifyCharge"> {
  // The checkout made this body for this very method, and the device has only kept it.
  return call((api) => api[PAYMENT_METHODS[route].operation]({ body: body as never }));
}

export function requestAuthReview(): Answer<"requestAuthReview"> {
  return call((api) => api.requestAuthReview());
}

export function getContract(invitation: Invitation): Answer<"getContract"> {
  return call((api) => api.getContract({ path: { contractId: invitation.contractId } }), asSigner(invitation));
}

export function completeContract(invitation: Invitation, signature: string): Answer<"completeContract"> {
  const path = { contractId: invitation.contractId };
  return call((api) => api.completeContract({ path, body: { signature } }), asSigner(invitation));
}
