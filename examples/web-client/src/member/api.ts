// The facade of the members' surface. No other file imports its entry point.
import {
  type ApiData,
  type ApiOperationId,
  createApiBoundary,
  type DataOf,
  formatErrorMessage,
  type WireError,
} from "@faultbook/reference-contracts/mobile-app";
import en from "@faultbook/reference-contracts/mobile-app/locales/en";
import ko from "@faultbook/reference-contracts/mobile-app/locales/ko";

import { type ApiRequest, path, send } from "../api/http.ts";
import { type Outcome, outcomeOf, problemOf } from "../api/outcome.ts";
import { Session } from "../api/session.ts";
import type { Wording } from "../language/language.ts";

export {
  isContractSignatureRequired,
  isMemberAuthReviewLimitExceeded,
  isPaymentPending,
} from "@faultbook/reference-contracts/mobile-app";

export type Product = ApiData<"listProducts">[number];
export type Contract = ApiData<"getContract">;

/** What a checkout leaves the app with: the request that completes the charge. */
export interface Proof {
  readonly route: string;
  readonly body: unknown;
}

/** What the link in a signer's invitation carries. */
export interface Invitation {
  readonly contractId: string;
  readonly signerToken: string;
}

type Answer<Operation extends ApiOperationId> = Promise<Outcome<DataOf<Operation>>>;

/** The ways to pay, by the route that completes each. They all answer alike. */
export const PAYMENT_METHODS = {
  "/charge/verify": "Bootpay",
  "/charge/verify/hecto": "Hecto",
  "/charge/payverse/verify": "Payverse",
  "/charge/apple/verify": "App Store",
  "/charge/google": "Google Play",
};

type Completion = "verifyCharge" | "verifyHectoCharge" | "verifyPayverseCharge" | "verifyAppleCharge" | "completeGoogleCharge";

export const session = new Session();

const readAsMember = createApiBoundary({
  LOGIN_REQUIRED: (error) => {
    session.end(problemOf(error, describe));
  },
});

// A signer's session is not the member's sign-in, so its end is left to the contract's card.
const readAsSigner = createApiBoundary({ LOGIN_REQUIRED: "caller" });

function describe(error: WireError): Wording {
  return (t) => formatErrorMessage(error, { en, ko }[t.tag]);
}

async function call<Operation extends ApiOperationId>(request: ApiRequest, read = readAsMember): Answer<Operation> {
  const { status, body, requestId } = await send({ token: session.token, ...request });
  return outcomeOf(read<Operation>(status, body), requestId, describe);
}

export function createSandboxMember(): Answer<"createSandboxMember"> {
  return call<"createSandboxMember">({ method: "POST", path: "/sandbox/members" });
}

export function signInSandboxMember(memberId: string): Answer<"signInSandboxMember"> {
  return call<"signInSandboxMember">({ method: "POST", path: path`/sandbox/members/${memberId}/tokens` });
}

export function expireSandboxToken(): Answer<"expireSandboxToken"> {
  return call<"expireSandboxToken">({ method: "POST", path: "/sandbox/members/me/expire" });
}

export function getBalance(): Answer<"getBalance"> {
  return call<"getBalance">({ method: "GET", path: "/members/me" });
}

export function listProducts(): Answer<"listProducts"> {
  return call<"listProducts">({ method: "GET", path: "/products" });
}

/** Stands for the provider's checkout: the charge is created and paid for, but not yet credited. */
export function createSandboxPurchase(product: Product, route: string): Answer<"createSandboxPurchase"> {
  const body = { route, productId: product.id };
  return call<"createSandboxPurchase">({ method: "POST", path: "/sandbox/purchases", body });
}

export function completeCharge({ route, body }: Proof): Answer<Completion> {
  return call<Completion>({ method: "POST", path: route, body });
}

export function requestAuthReview(): Answer<"requestAuthReview"> {
  return call<"requestAuthReview">({ method: "POST", path: "/members/me/auth-reviews" });
}

export function getContract({ contractId, signerToken: token }: Invitation): Answer<"getContract"> {
  return call<"getContract">({ method: "GET", path: path`/contracts/${contractId}`, token }, readAsSigner);
}

export function completeContract(invitation: Invitation, signature: string): Answer<"completeContract"> {
  const { contractId, signerToken: token } = invitation;
  return call<"completeContract">(
    { method: "POST", path: path`/contracts/${contractId}/complete`, token, body: { signature } },
    readAsSigner,
  );
}
