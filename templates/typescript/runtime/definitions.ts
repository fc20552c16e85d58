import type { Contract } from "./wire.js";

/** What a descriptor says beyond what the guards need. */
type Display = readonly [messageKey: string, ...surfaces: string[]];

/** Each of the contract's codes, under its own name. */
export function codesOf(contract: Contract): unknown {
  return Object.fromEntries(Object.keys(contract.errors).map((code) => [code, code]));
}

/** Each of the contract's codes, with its whole descriptor. */
export function definitionsOf(contract: Contract, displays: Readonly<Record<string, Display>>): unknown {
  return Object.fromEntries(
    Object.entries(contract.errors).map(([code, [source, action, ...keys]]) => {
      const messageArgContextKeys = keys.map((key) => key.replace("?", ""));
      const [messageKey, ...surfaces] = displays[code] ?? [];
      return [code, { code, source, surfaces, action, messageKey, messageArgContextKeys }];
    }),
  );
}
