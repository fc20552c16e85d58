// The texts that a paste is compared with: each way a message can read, each code, and the fallbacks.
/* global decode, lettersOf */

/**
 * @typedef {object} Wording
 * @property {"message" | "code" | "fallback"} kind
 * @property {string[]} texts The fixed texts, with a value between each two: `["Up to ", " a day."]`.
 * @property {string[]} parts The letters of each of those.
 * @property {number} length The number of letters.
 * @property {ApiError[]} errors
 */

/** Choices multiply. One that would give a message more readings than this is taken for a value. */
const MAX_READINGS = 256;
const VALUE = ["", ""];

/** @returns {string[][]} The fixed texts of each way that a message can read. */
function readingsOf(/** @type {Piece[]} */ pieces) {
  let readings = [[""]];
  for (const piece of pieces) {
    if (typeof piece === "string") {
      const text = decode(piece);
      for (const texts of readings) texts[texts.length - 1] += text;
      continue;
    }
    const choices = piece.branches?.flatMap(([, inner]) => readingsOf(inner));
    const endings = choices && choices.length * readings.length <= MAX_READINGS ? choices : [VALUE];
    readings = readings.flatMap((texts) => endings.map(([first, ...rest]) => [...texts.slice(0, -1), texts.at(-1) + first, ...rest]));
  }
  return readings;
}

/** @returns {Wording[]} Errors that read the same share one wording. */
export function indexWordings(/** @type {ApiError[]} */ errors, /** @type {Piece[][]} */ fallbacks) {
  /** @type {Map<string, Wording>} */
  const wordings = new Map();
  const wordingOf = (/** @type {Wording["kind"]} */ kind, /** @type {string[]} */ texts) => {
    const key = [kind, ...texts].join("\0");
    if (wordings.has(key)) return wordings.get(key);
    const parts = texts.map(lettersOf);
    const wording = { kind, texts, parts, length: parts.reduce((sum, part) => sum + part.length, 0), errors: [] };
    wordings.set(key, wording);
    return wording;
  };
  for (const texts of fallbacks.flatMap(readingsOf)) wordingOf("fallback", texts);
  for (const error of errors) {
    wordingOf("code", [error.code]).errors.push(error);
    for (const texts of Object.values(error.messages).flatMap(readingsOf)) wordingOf("message", texts).errors.push(error);
  }
  return [...wordings.values()].filter(({ length }) => length > 0);
}
