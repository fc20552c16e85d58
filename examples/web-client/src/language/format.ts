import type { Wording } from "./language.ts";

export function money({ price, currencyCode }: { price: number; currencyCode: string }): Wording {
  return (t) => price.toLocaleString(t.tag, { style: "currency", currency: currencyCode });
}

export function moment(timestamp: string): Wording {
  return (t) => new Date(timestamp).toLocaleString(t.tag, { dateStyle: "medium", timeStyle: "medium" });
}
