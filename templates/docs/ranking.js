// Ranks a catalog's texts by how well they agree with a paste, and says which the paste is exactly.
/* global fold, lettersOf, unspaced, wordsOf, Fragments, agreement, isFilledIn */

/**
 * @typedef {{ text: string, letters: string, punctuated: string, quotations: Set<string> }} Paste
 * @typedef {{ error: ApiError, own: string, all: string }} Keywords Folded texts; `all` adds where the error is sent.
 *
 * @typedef {object} Match
 * @property {ApiError[]} errors
 * @property {Wording} [wording]
 * @property {number} agreed The letters in which the paste and the catalog's text agree.
 * @property {number} ofPaste What share of the paste those are.
 * @property {number} ofText What share of the catalog's text those are.
 * @property {number} share The greater of the two.
 * @property {number} score
 * @property {boolean} [isLiteral] Whether the paste is the wording with its values, to the last comma.
 * @property {boolean} [isQuoted] Whether the wording stands between quotation marks.
 */

/** From this share of the paste or of the text on, agreement counts in full. */
export const CONVINCING_SHARE = 0.7;
/** About two words. A lower score is chance, unless the paste is short. */
const TELLING_SCORE = 9;
/** A text with fewer letters, such as `{a} or {b}`, is in almost any paste. */
const MIN_LETTERS = 4;
/** What a paste's words count for when an error has them, but not as a phrase of its own. */
const SCATTERED_SHARE = 0.75;
/** A message in quotation marks counts for more than the writer's own words around it. */
const QUOTED_WEIGHT = 3;
/** More words than this were not typed as keywords, and share some with any error. */
const MAX_KEYWORDS = 8;

/**
 * The one measure by which everything is ranked. It is the letters that agree, so a long message that
 * was cut off comes before a short one inside it. They count for less if they are little of both sides.
 * @returns {Match}
 */
function rate(/** @type {ApiError[]} */ errors, /** @type {number} */ agreed, /** @type {Paste} */ paste, textLength = Infinity) {
  const [ofPaste, ofText] = [agreed / paste.letters.length, agreed / textLength];
  const share = Math.max(ofPaste, ofText);
  return { errors, agreed, ofPaste, ofText, share, score: agreed * Math.min(1, share / CONVINCING_SHARE) };
}

function isBeyondChance(/** @type {Match} */ { agreed, ofPaste, ofText, share, score, isQuoted }, /** @type {Paste} */ paste) {
  if (agreed < MIN_LETTERS) return isQuoted || (ofText === 1 && ofPaste >= 0.5);
  return share === 1 || score >= Math.min(TELLING_SCORE, Math.log2(paste.letters.length) + 2);
}

/** @returns {Match[]} */
function byWording(/** @type {Wording[]} */ wordings, /** @type {Paste} */ paste) {
  const fragments = new Fragments(paste.letters);
  return fragments.shortlist(wordings).map((wording) => {
    const { errors, texts, parts, length } = wording;
    const isLiteral = isFilledIn(texts.map(unspaced), paste.punctuated);
    // A literal match needs no search, and its values may be longer than a passage.
    const agreed = isLiteral ? length : agreement(parts, fragments.passageFor(wording));
    const isQuoted = parts.length === 1 && paste.quotations.has(parts[0]);
    const match = rate(errors, agreed, paste, length);
    return { ...match, score: match.score * (isQuoted ? QUOTED_WEIGHT : 1), wording, isLiteral, isQuoted };
  });
}

/** @returns {Match} For a name that may be there as an ordinary word. */
function byName(/** @type {KnownMention} */ { written, errors }, /** @type {Paste} */ paste) {
  const { length } = lettersOf(written);
  return rate(errors, length, paste, length);
}

/** @returns {Match[]} The errors that have every word of the paste. */
function byAllWords(/** @type {Keywords[]} */ keywords, /** @type {Paste} */ paste) {
  const [words, phrase] = [wordsOf(paste.text), fold(paste.text)];
  return keywords
    .filter(({ all }) => words.every((word) => all.includes(word)))
    .map(({ error, own }) => rate([error], paste.letters.length * (own.includes(phrase) ? 1 : SCATTERED_SHARE), paste));
}

/** @returns {Match[]} The errors whose words are over half of the paste. */
function byMostWords(/** @type {Keywords[]} */ keywords, /** @type {Paste} */ paste) {
  const words = wordsOf(paste.text);
  if (words.length > MAX_KEYWORDS) return [];
  const lengths = words.map((word) => lettersOf(word).length);
  return keywords.flatMap(({ error, own }) => {
    const agreed = words.reduce((sum, word, at) => sum + (own.includes(word) ? lengths[at] : 0), 0);
    return agreed * 2 > paste.letters.length ? [rate([error], agreed * SCATTERED_SHARE, paste)] : [];
  });
}

/** @returns {Match[]} Best first. */
export function rank(/** @type {Index} */ index, /** @type {Paste} */ paste, /** @type {KnownMention[]} */ mentions) {
  const matches = [...byWording(index.wordings, paste), ...mentions.map((mention) => byName(mention, paste))]
    .filter((match) => isBeyondChance(match, paste))
    .concat(byAllWords(index.keywords, paste));
  return (matches.length > 0 ? matches : byMostWords(index.keywords, paste))
    .sort((a, b) => b.score - a.score || Boolean(b.isLiteral) - Boolean(a.isLiteral) || b.ofText - a.ofText);
}

/** Those of the best matches whose message the paste is: all of it, and no other message cut off. */
export function exactAmong(/** @type {Match[]} */ matches, /** @type {Paste} */ paste) {
  const leaders = matches.filter(({ score, wording }) => score === matches[0].score && wording && wording.kind !== "code");
  // Values can stand for anything, so the fixed text has to be much of the paste, or too long for chance.
  const literal = leaders.filter(({ isLiteral, ofPaste, score }) => isLiteral && (ofPaste >= 0.5 || score >= TELLING_SCORE));
  // "Please sign in." is over, but "Please sign in" may be the start of "Please sign in again."
  const finished = literal.filter(({ wording }) => /\p{Terminal_Punctuation}\s*$/u.test(wording.texts.at(-1)));
  if (finished.length > 0) return finished;
  if (literal.length === leaders.length) return literal;
  // Its punctuation may be lost, but then nothing marks the end of a value that comes last.
  const isOnlyReading = leaders.every(({ wording, ofPaste }) =>
    ofPaste >= CONVINCING_SHARE && isFilledIn(wording.parts, paste.letters) && wording.parts.at(-1) !== "");
  return isOnlyReading ? leaders : [];
}
