const MODULUS = 2_147_483_647;

/** Fixed, so that a failure comes again. `SEED` tries other cases. */
let seed = Number(process.env["SEED"] ?? 20_240_229);

function next(): number {
  return (seed = (seed * 48_271) % MODULUS);
}

/** From 0 up to 1. */
export function random(): number {
  return next() / MODULUS;
}

export function pick<Choice>(choices: readonly Choice[]): Choice {
  return choices[next() % choices.length] as Choice;
}
