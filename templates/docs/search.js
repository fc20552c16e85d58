// Finds errors by what a support agent has at hand: a code, a log line, a few words, or a message
// with its values filled in. This file knows nothing of the page.

/**
 * @typedef {string | { key: string, branches?: [string, Piece[]][] }} Piece
 * @typedef {{ code: string, source: string, action: string, surfaces: string[], messageKey: string,
 *   context: [string, string][], messages: Record<string, Piece[]>,
 *   senders: [string, string | null][] }} ApiError
 * @typedef {string | Pattern[]} Step A fixed text, or a choice between patterns.
 * @typedef {Step[]} Pattern
 * @typedef {{ error: ApiError, code: string, patterns: Pattern[], text: string }} Indexed
 */

/** A message with less fixed text than this, such as `{a} or {b}`, would match almost any paste. */
const MIN_FIXED_TEXT = 4;
/** Each word costs a pass over every error. */
const MAX_WORDS = 24;

/** Case, punctuation and line breaks do not survive a trip through chat and screenshots. */
function normalize(/** @type {string} */ text) {
  return text.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
}

/** @returns {Pattern} */
function toPattern(/** @type {Piece[]} */ pieces) {
  return pieces.map((piece) =>
    typeof piece === "string" ? normalize(piece) : (piece.branches ?? []).map(([, inner]) => toPattern(inner)),
  ).filter((step) => step.length > 0);
}

/**
 * Looks for the pattern's fixed texts in `pasted`, in order, with anything between them.
 * @returns {{ end: number, fixed: number } | undefined} Where the match ends and how much it explains.
 */
function follow(/** @type {Pattern} */ pattern, /** @type {string} */ pasted, start = 0) {
  let end = start;
  let fixed = 0;
  for (const step of pattern) {
    if (typeof step === "string") {
      const at = pasted.indexOf(step, end);
      if (at < 0) return undefined;
      end = at + step.length;
      fixed += step.length;
    } else {
      // The branch that ends first leaves the most for the steps after it.
      const found = step.flatMap((branch) => follow(branch, pasted, end) ?? []);
      if (found.length === 0) return undefined;
      end = Math.min(...found.map((match) => match.end));
      fixed += Math.max(...found.map((match) => match.fixed));
    }
  }
  return { end, fixed };
}

/** The entries whose score is at least `share` of the best, best first. */
function leaders(/** @type {Indexed[]} */ entries, /** @type {number[]} */ scores, /** @type {number} */ share) {
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return entries
    .flatMap((entry, index) => (scores[index] > 0 && scores[index] >= best * share ? [{ entry, score: scores[index] }] : []))
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}

/** Errors with a whole message inside `pasted`, and whether one accounts for half of it. */
function byMessage(/** @type {Indexed[]} */ entries, /** @type {string} */ pasted) {
  const scores = entries.map(({ patterns }) => {
    const fixed = Math.max(0, ...patterns.map((pattern) => follow(pattern, pasted)?.fixed ?? 0));
    return fixed >= MIN_FIXED_TEXT ? fixed : 0;
  });
  return { whole: leaders(entries, scores, 0.5), isConvincing: scores.some((fixed) => fixed * 2 >= pasted.length) };
}

/** Errors that have most of the rarer words. A word that no error has is taken for a value. */
function byLikeness(/** @type {Indexed[]} */ entries, /** @type {string[]} */ words) {
  const scores = entries.map(() => 0);
  let known = 0;
  for (const word of words) {
    const has = entries.map(({ text }) => text.includes(word));
    const count = has.filter(Boolean).length;
    if (count === 0) continue;
    known += 1;
    const weight = word.length * Math.log(1 + entries.length / count);
    has.forEach((found, index) => { if (found) scores[index] += weight; });
  }
  return known * 3 > words.length ? leaders(entries, scores, 0.8) : [];
}

/** Every word-like run of `text` that could be a code. */
export function codesIn(/** @type {string} */ text) {
  return new Set([text.trim().toUpperCase(), ...(text.match(/\w+/g) ?? [])]);
}

/** Whether `query` is one of `messages`, which have no values. */
export function isOneOf(/** @type {Piece[][]} */ messages, /** @type {string} */ query) {
  const pasted = normalize(query);
  return pasted !== "" && messages.some((pieces) => normalize(pieces.join("")) === pasted);
}

/** @returns {Indexed[]} */
export function buildIndex(/** @type {ApiError[]} */ errors, /** @type {Map<string, string>} */ routes) {
  const operations = new Map([...routes].map(([id, route]) => [id, normalize(`${id} ${route}`)]));
  return errors.map((error) => {
    const code = normalize(error.code);
    const patterns = Object.values(error.messages).map(toPattern);
    const senders = error.senders.map(([id]) => operations.get(id));
    const text = [code, normalize(error.messageKey), patterns, senders].flat(Infinity).join(" ");
    return { error, code, patterns, text };
  });
}

/** The errors for `query`, best first. `approximate` says that none of them holds all of it. */
export function search(/** @type {Indexed[]} */ entries, /** @type {string} */ query) {
  const pasted = normalize(query);
  if (pasted === "") return { errors: [], approximate: false };
  const codes = codesIn(query);
  // Chinese, Japanese and Thai have no spaces to split at.
  const segments = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(pasted)];
  const words = [...new Set(segments.filter((it) => it.isWordLike).map((it) => it.segment))].slice(0, MAX_WORDS);
  const withAllWords = entries.filter(({ text }) => words.every((word) => text.includes(word)));
  const named = entries.filter(({ error }) => codes.has(error.code));
  const { whole, isConvincing } = byMessage(entries, pasted);
  const exact = new Set([
    ...named,
    ...withAllWords.filter(({ code }) => code.includes(pasted)),
    ...whole,
    ...withAllWords.filter(({ text }) => text.includes(pasted)),
    ...withAllWords,
  ]);
  // A short message such as "Not found" may also be a piece of a longer one that was cut off.
  const isSettled = isConvincing || named.length + withAllWords.length > 0;
  const found = new Set([...exact, ...(isSettled ? [] : byLikeness(entries, words))]);
  return { errors: [...found].map(({ error }) => error), approximate: exact.size === 0 };
}
