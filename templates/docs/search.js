// Finds errors by what a support agent has at hand: a code, a log line, a few words, or a message
// with its values filled in. This file, and those that it uses, know nothing of the page.
/* global decode, fold, lettersOf, quotationsIn, unspaced, indexNames, findNames, indexWordings, CONVINCING_SHARE, rank, exactAmong */

/**
 * @typedef {string | { key: string, branches?: [string, Piece[]][] }} Piece
 * @typedef {{ code: string, wireCode?: string, sentAs?: string, source: string, action: string, surfaces: string[], messageKey: string,
 *   context: [string, string][], messages: Record<string, Piece[]>,
 *   senders: [string, string | null][] }} ApiError
 * @typedef {{ sources: [string, string][], actions: [string, string][], routes: [string, string][],
 *   retired: string[], fallbacks: Piece[][] }} Terms
 * @typedef {{ names: Names, wordings: Wording[], keywords: Keywords[] }} Index
 *
 * @typedef {object} Findings
 * @property {ApiError[]} errors Best first.
 * @property {Set<ApiError>} exact Those that the paste names, or whose message it is. They lead `errors`.
 * @property {string[]} retired The retired codes in the paste.
 * @property {string[]} unknown The codes in the paste that the catalog does not have.
 * @property {boolean} isFallback Whether the paste is best explained by a fallback text.
 */

const NEARLY_ALL = 0.8;

/** @type {Findings} */
export const NO_FINDINGS = { errors: [], exact: new Set(), retired: [], unknown: [], isFallback: false };

/** @returns {Index} */
export function buildIndex(/** @type {ApiError[]} */ errors, /** @type {Terms} */ terms) {
  const wordings = indexWordings(errors, terms.fallbacks);
  const texts = new Map(errors.map((error) => [error, [error.messageKey, error.action]]));
  for (const wording of wordings) for (const error of wording.errors) texts.get(error).push(...wording.texts);
  const operations = new Map(terms.routes.map(([id, route]) => [id, fold(`${route} ${id}`)]));
  const keywords = errors.map((error) => {
    const own = fold(texts.get(error).join("\n"));
    return { error, own, all: [own, error.source, ...error.surfaces, ...error.senders.map(([id]) => operations.get(id))].join("\n") };
  });
  return { names: indexNames(errors, terms, wordings), wordings, keywords };
}

/** @returns {Findings} For a paste that names errors, or retired codes. */
function findingsByName(/** @type {Index} */ index, /** @type {Paste} */ paste, /** @type {KnownMention[]} */ mentions) {
  const exact = new Set();
  // A name that several errors share adds none of them if another name singles one out.
  for (const { errors } of mentions.toSorted((a, b) => a.errors.length - b.errors.length)) {
    if (!errors.some((error) => exact.has(error))) for (const error of errors) exact.add(error);
  }
  // One code may be the start of others, and its typist on the way to one of those.
  const phrase = fold(paste.text);
  const longer = exact.size > 0 ? index.keywords.filter(({ own }) => own.includes(phrase)).map(({ error }) => error) : [];
  const retired = mentions.filter(({ errors }) => errors.length === 0).map(({ written }) => written.toUpperCase());
  return { ...NO_FINDINGS, errors: [...new Set([...exact, ...longer])], exact, retired };
}

/** Whether the paste has a fallback text, and no message explains it better. */
function hasFallback(/** @type {Match[]} */ matches) {
  const fallback = matches.find(({ wording, ofText }) => wording?.kind === "fallback" && ofText >= CONVINCING_SHARE);
  return fallback !== undefined && !matches.some(({ score, share }) => score > fallback.score && share >= NEARLY_ALL);
}

const errorsOf = (/** @type {Match[]} */ matches) => [...new Set(matches.flatMap(({ errors }) => errors))];

/** @returns {Findings} */
function findingsByRank(/** @type {Match[]} */ matches, /** @type {Paste} */ paste, /** @type {Mention[]} */ unknownCodes) {
  // What only may be a code is taken for a value if a message has more to show.
  const messageScore = matches.find(({ wording }) => wording?.kind === "message")?.score ?? 0;
  const unknown = unknownCodes.filter(({ written, isCertain }) => isCertain || written.length > messageScore).map(({ written }) => written);
  const isFallback = hasFallback(matches);
  if (isFallback || unknown.length > 0) {
    return { ...NO_FINDINGS, errors: errorsOf(matches.filter(({ share }) => share >= NEARLY_ALL)), unknown, isFallback };
  }
  const exact = exactAmong(matches, paste);
  if (exact.length > 0) {
    const asGood = matches.filter(({ score }) => score === exact[0].score);
    return { ...NO_FINDINGS, errors: errorsOf([...exact, ...asGood]), exact: new Set(errorsOf(exact)) };
  }
  const isListed = (/** @type {Match} */ { score, ofPaste }) => score >= matches[0].score * NEARLY_ALL || ofPaste >= CONVINCING_SHARE;
  return { ...NO_FINDINGS, errors: errorsOf(matches.filter(isListed)) };
}

/** @returns {Findings} */
export function search(/** @type {Index} */ index, /** @type {string} */ query) {
  const text = decode(query).trim();
  const paste = { text, letters: lettersOf(text), punctuated: unspaced(text), quotations: quotationsIn(text) };
  if (paste.letters === "") return NO_FINDINGS;
  const { known, unknown } = findNames(index.names, text);
  const certain = known.filter(({ isCertain }) => isCertain);
  return certain.length > 0 ? findingsByName(index, paste, certain) : findingsByRank(rank(index, paste, known), paste, unknown);
}
