// What this browser remembers through a reload: whose it is, and what is paid for but not yet credited.
import { PAYMENT_METHODS, type Product, type Proof } from "./api.ts";

const MEMBER = "member";

export function rememberedMember(): string | null {
  return localStorage.getItem(MEMBER);
}

export function rememberMember(id: string): void {
  localStorage.setItem(MEMBER, id);
}

export function keptProof(product: Product): Proof | undefined {
  const kept: unknown = JSON.parse(localStorage.getItem(proofKey(product)) ?? "null");
  return isProof(kept) ? kept : undefined;
}

export function keepProof(product: Product, proof: Proof): void {
  localStorage.setItem(proofKey(product), JSON.stringify(proof));
}

/** Leaves a newer proof alone, which another tab may have kept while this one was being sent. */
export function dropProof(product: Product, sent: Proof): void {
  if (JSON.stringify(keptProof(product)) === JSON.stringify(sent)) localStorage.removeItem(proofKey(product));
}

function proofKey(product: Product): string {
  return JSON.stringify(["proof", rememberedMember(), product.id]);
}

function isProof(value: unknown): value is Proof {
  return value instanceof Object && "body" in value && "route" in value && typeof value.route === "string" && value.route in PAYMENT_METHODS;
}
