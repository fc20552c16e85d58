// The forms in which a paste and the catalog are compared. The page's scripts share one module, so
// each names what it takes from the others in a `global` comment.

/** @type {Record<string, string>} */
const ENTITIES = { amp: "&", apos: "'", gt: ">", lt: "<", nbsp: " ", quot: '"' };

const character = (/** @type {number} */ point) => (point <= 0x10ffff ? String.fromCodePoint(point) : " ");

export function decodePercents(/** @type {string} */ text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Undoes what JSON, URLs, HTML, Markdown and terminal colours do to a text on its way to a ticket. */
export function decode(/** @type {string} */ text) {
  return text
    .replace(/(?<!\\)\\+u([\da-fA-F]{4})/g, (_, hex) => character(Number.parseInt(hex, 16)))
    .replace(/\\[nrt]|(?:\p{Cc}|\\e|\\x1b|\\033)\[[\d;]*m/gu, " ")
    .replace(/(?:%[\da-f]{2})+/gi, decodePercents)
    .replace(/&#(x[\da-f]+|\d+);/gi, (_, number) => character(Number(`0${number}`)))
    .replace(/&(amp|apos|gt|lt|nbsp|quot);/g, (_, name) => ENTITIES[name])
    .replace(/\\(?=_)|\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC");
}

/** Without case and accents. Hangul is taken apart, so a syllable matches while it is being typed. */
export function fold(/** @type {string} */ text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toUpperCase();
}

/** The distinct words of a text. A code or a dotted key is one word. */
export function wordsOf(/** @type {string} */ text) {
  return [...new Set(fold(text).match(/[\p{L}\p{M}\p{N}](?:[\p{L}\p{M}\p{N}_]|\.(?=[A-Z]))*/gu))];
}

/** Letters, digits and punctuation. */
export function unspaced(/** @type {string} */ text) {
  return fold(text).replace(/\s+/g, "");
}

/**
 * Letters and digits, which survive a trip through chat and screenshots. A Han character says as
 * much as several letters, so it is written twice: lengths then compare across languages.
 */
export function lettersOf(/** @type {string} */ text) {
  return fold(text).replace(/[^\p{L}\p{M}\p{N}]+/gu, "").replace(/\p{Script=Han}/gu, "$&$&");
}

/** The letters of each passage between quotation marks. */
export function quotationsIn(/** @type {string} */ text) {
  const passages = new Set(text.split(/\p{Quotation_Mark}/u).slice(1, -1));
  return new Set([...passages].map(lettersOf));
}
