// Compares one wording with a paste. `parts` are the wording's fixed texts, with a value between each two.

/** Whether `text` is all of the wording and nothing else, with something for each value. */
export function isFilledIn(/** @type {string[]} */ parts, /** @type {string} */ text) {
  if (parts.length === 1) return text === parts[0];
  if (!text.startsWith(parts[0]) || !text.endsWith(parts.at(-1))) return false;
  let end = parts[0].length;
  for (const part of parts.slice(1, -1)) {
    const at = text.indexOf(part, end + 1);
    if (at < 0) return false;
    end = at + part.length;
  }
  return end < text.length - parts.at(-1).length;
}

/**
 * How many letters agree in the best-matching stretch of the wording and `text`, less one for each
 * letter in that stretch that is wrong, missing or extra. A value takes any letters for free.
 * "Up to {n} a day" and "it says up to 25 a da" agree in 7: UPTO and ADA.
 *
 * This is Smith and Waterman's local alignment.
 */
export function agreement(/** @type {string[]} */ parts, /** @type {string} */ text) {
  // `scores[n]` is that of the best stretch which ends at the current letter and after n of `text`.
  const scores = new Int32Array(text.length + 1);
  let best = 0;
  for (const part of parts) {
    for (let index = 0; index < part.length; index += 1) {
      const letter = part.charCodeAt(index);
      let diagonal = 0;
      for (let n = 1; n <= text.length; n += 1) {
        const paired = diagonal + (text.charCodeAt(n - 1) === letter ? 1 : -1);
        diagonal = scores[n];
        scores[n] = Math.max(0, paired, scores[n] - 1, scores[n - 1] - 1);
        best = Math.max(best, scores[n]);
      }
    }
    for (let n = 1; n <= text.length; n += 1) scores[n] = Math.max(scores[n], scores[n - 1]);
  }
  return best;
}
