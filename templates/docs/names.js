// Finds the names of errors in a paste, and the codes in it that the catalog does not have.

/**
 * @typedef {object} Names Everything in here is upper case.
 * @property {Map<string, ApiError[]>} errors By name. A retired code has none.
 * @property {Set<string>} beginnings The first words of each longer name: `API` and `API.ERROR`.
 * @property {Set<string>} vocabulary The catalog's other words that look like codes, such as `FIX_REQUEST`.
 * @property {string[]} sources
 *
 * @typedef {{ written: string, isCertain: boolean }} Mention It is uncertain if it may be an ordinary word or value.
 * @typedef {Mention & { errors: ApiError[] }} KnownMention
 * @typedef {{ start: number, end: number }} Span
 */

/** Other scripts make words of their own, since Korean and Japanese attach particles to a code. */
const WORD = /[A-Za-z\d]+(?:_+[A-Za-z\d]+)*|[^\P{L}A-Za-z]+/gu;
const DOTTED_KEY = /^[a-z][\w-]*(?:\.[\w-]+){2,}$/i;
/** What comes before a code in `error_code=…` and `"code": "…"`. */
const LABEL = /code[\\"'\s]*[:=][\\"'\s]*$/i;
const LABEL_LENGTH = 16;

/** The names by which an error is found exactly. */
function namesOf(/** @type {ApiError} */ error) {
  return [error.code, error.wireCode, error.messageKey].filter((name) => name !== undefined);
}

/** @returns {Span[]} */
function wordSpans(/** @type {string} */ text) {
  return Array.from(text.matchAll(WORD), (word) => ({ start: word.index, end: word.index + word[0].length }));
}

/** Adds `name`, less any punctuation around it, and gives the list of its errors. */
function addName(/** @type {Names} */ names, /** @type {string} */ name) {
  const text = name.normalize("NFKC").toUpperCase();
  const words = wordSpans(text);
  const beginnings = words.map(({ end }) => text.slice(words[0].start, end));
  const whole = beginnings.pop();
  for (const beginning of beginnings) names.beginnings.add(beginning);
  if (!names.errors.has(whole)) names.errors.set(whole, []);
  return names.errors.get(whole);
}

function codeLikeWords(/** @type {string} */ text) {
  if (!text.includes("_")) return [];
  return (text.toUpperCase().match(WORD) ?? []).filter((word) => word.includes("_"));
}

function vocabularyOf(/** @type {ApiError[]} */ errors, /** @type {Terms} */ terms, /** @type {Wording[]} */ wordings) {
  const inMessages = wordings.filter(({ kind }) => kind !== "code").flatMap(({ texts, errors }) =>
    // A message may quote its own code.
    texts.flatMap(codeLikeWords).filter((word) => !errors.some(({ code }) => code === word)));
  const ofErrors = new Set(errors.flatMap(({ surfaces, context }) => [...surfaces, ...context.map(([key]) => key)]));
  const ofTerms = [...terms.sources, ...terms.actions, ...terms.routes].map(([name]) => name);
  return new Set([...inMessages, ...[...ofErrors, ...ofTerms].flatMap(codeLikeWords)]);
}

/** @returns {Names} */
export function indexNames(/** @type {ApiError[]} */ errors, /** @type {Terms} */ terms, /** @type {Wording[]} */ wordings) {
  const sources = terms.sources.map(([name]) => name);
  const names = { errors: new Map(), beginnings: new Set(), vocabulary: vocabularyOf(errors, terms, wordings), sources };
  for (const error of errors) for (const name of namesOf(error)) addName(names, name).push(error);
  for (const code of terms.retired) addName(names, code);
  return names;
}

/** The index of the last word of the longest name that starts at word `first`. */
function endOfName(/** @type {Names} */ names, /** @type {string} */ paste, /** @type {Span[]} */ words, /** @type {number} */ first) {
  let longest;
  for (let last = first; last < words.length; last += 1) {
    const name = paste.slice(words[first].start, words[last].end).toUpperCase();
    if (names.errors.has(name)) longest = last;
    if (!names.beginnings.has(name)) break;
  }
  return longest;
}

/** Whether a sentence may have `written` by chance, as it may `expired` or `404`, but hardly the code `TIMEOUT`. */
function isPlainWord(/** @type {string} */ written, /** @type {ApiError[]} */ errors) {
  const isCodeInCapitals = /^[A-Z]+$/.test(written) && errors.every((error) => namesOf(error).includes(written));
  return /^(?:[\p{L}\s]+|\d+)$/u.test(written) && !isCodeInCapitals;
}

/** Whether `written` is only the start of a longer key, as `a.b` is in `a.b.c`. */
function goesOn(/** @type {string} */ written, /** @type {string} */ next) {
  return /[.-]/.test(written) && /^[.-][a-z\d]/.test(next);
}

/**
 * The names and the unknown codes in `paste`, each once, in the order of the paste.
 * @returns {{ known: KnownMention[], unknown: Mention[] }}
 */
export function findNames(/** @type {Names} */ names, /** @type {string} */ paste) {
  const [known, unknown] = [new Map(), new Map()];
  const note = (/** @type {Map<string, Mention>} */ mentions, /** @type {Mention} */ mention) => {
    const name = mention.written.toUpperCase();
    if (!mentions.get(name)?.isCertain) mentions.set(name, mention);
  };
  const words = wordSpans(paste);
  let next = 0;
  while (next < words.length) {
    const first = next;
    const last = endOfName(names, paste, words, first) ?? first;
    next = last + 1;
    const [start, end] = [words[first].start, words[last].end];
    const written = paste.slice(start, end);
    const name = written.toUpperCase();
    const errors = names.errors.get(name);
    if (!errors && (!name.includes("_") || names.vocabulary.has(name))) continue;

    const isAlone = first === 0 && next === words.length;
    const isMeantAsCode = isAlone || LABEL.test(paste.slice(Math.max(0, start - LABEL_LENGTH), start));
    if (errors) {
      const isOrdinary = isPlainWord(written, errors) || names.vocabulary.has(name);
      const isCertain = (isMeantAsCode || !isOrdinary) && !goesOn(written, paste.slice(end, end + 2));
      note(known, { written, errors, isCertain });
    } else {
      const isUpperCase = written === name && /^[A-Z]/.test(name);
      const hasSource = names.sources.some((source) => name.startsWith(`${source}_`));
      const isCertain = isMeantAsCode || (isUpperCase && hasSource);
      if (isCertain || isUpperCase || hasSource) note(unknown, { written, isCertain });
    }
  }
  const isUnknownKey = DOTTED_KEY.test(paste) && !names.errors.has(paste.toUpperCase());
  return { known: [...known.values()], unknown: isUnknownKey ? [{ written: paste, isCertain: true }] : [...unknown.values()] };
}
