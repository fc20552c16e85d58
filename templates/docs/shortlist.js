// Narrows a catalog to the few wordings worth a close comparison, and a long paste to a passage for
// each. It counts shared fragments, which takes one pass over the catalog whatever the paste's size.

const SHORTLIST_LENGTH = 40;
/** The room that a passage has for a message's values. */
const ROOM_FOR_VALUES = 400;

const extendHash = (/** @type {number} */ hash, /** @type {number} */ letter) => Math.imul(hash ^ letter, 0x9e3779b1) + 1;
const clamp = (/** @type {number} */ number, /** @type {number} */ least, /** @type {number} */ most) => Math.min(Math.max(number, least), most);

/** The short runs of letters in a paste, as a hash table. A collision only makes a count too high. */
export class Fragments {
  #letters;
  /** The letters in a fragment. A longer paste holds more short ones by chance, so it takes longer ones. */
  #length;
  #shift;
  /** For each hash: 0 if the paste lacks it, or else the last round of counting that met it. */
  #rounds;
  #round = 1;
  /** The hash of the longest fragment at each place in the paste. */
  #slots;

  constructor(/** @type {string} */ letters) {
    this.#letters = letters;
    this.#length = clamp(Math.ceil(Math.log2(letters.length) / 2), 3, 8);
    const bits = clamp(Math.ceil(Math.log2(letters.length)) + 6, 14, 23);
    this.#shift = 32 - bits;
    this.#rounds = new Int32Array(2 ** bits);
    this.#slots = new Int32Array(letters.length);
    for (let start = 0; start < letters.length; start += 1) {
      const end = Math.min(start + this.#length, letters.length);
      for (let at = start, hash = 0; at < end; at += 1) {
        hash = extendHash(hash, letters.charCodeAt(at));
        this.#slots[start] = hash >>> this.#shift;
        this.#rounds[hash >>> this.#shift] = this.#round;
      }
    }
  }

  /** The slot of `text`'s letters from `start` to `end`, or -1 if the paste lacks them. */
  #find(/** @type {string} */ text, /** @type {number} */ start, /** @type {number} */ end) {
    let hash = 0;
    for (let at = start; at < end; at += 1) {
      hash = extendHash(hash, text.charCodeAt(at));
      if (this.#rounds[hash >>> this.#shift] === 0) return -1;
    }
    return hash >>> this.#shift;
  }

  /** Marks the fragments that `wording` shares with the paste, and rates it by how many they are. */
  #rate(/** @type {Wording} */ wording) {
    this.#round += 1;
    let all = 0;
    let shared = 0;
    let distinct = 0;
    for (const part of wording.parts) {
      const length = clamp(part.length, 1, this.#length);
      for (let start = 0; start + length <= part.length; start += 1) {
        all += 1;
        const slot = this.#find(part, start, start + length);
        if (slot < 0) continue;
        shared += 1;
        if (this.#rounds[slot] !== this.#round) distinct += 1;
        this.#rounds[slot] = this.#round;
      }
    }
    return distinct === 0 ? 0 : (distinct + this.#length) * Math.max(shared / all, distinct / this.#letters.length) ** 2;
  }

  /** The wordings that share the most with the paste. */
  shortlist(/** @type {Wording[]} */ wordings) {
    /** @type {{ wording: Wording, rating: number }[]} */
    const best = [];
    for (const wording of wordings) {
      const rating = this.#rate(wording);
      if (rating <= (best[SHORTLIST_LENGTH - 1]?.rating ?? 0)) continue;
      best.splice(best.findLastIndex((other) => other.rating >= rating) + 1, 0, { wording, rating });
      best.splice(SHORTLIST_LENGTH);
    }
    return best.map(({ wording }) => wording);
  }

  /** The stretch of the paste that has the most different fragments of `wording`. */
  passageFor(/** @type {Wording} */ wording) {
    const step = wording.length + ROOM_FOR_VALUES;
    if (this.#letters.length <= 2 * step) return this.#letters;
    // A text too short for a whole fragment is looked for as it is.
    const longest = wording.parts.reduce((a, b) => (b.length > a.length ? b : a));
    let best = { start: Math.max(0, this.#letters.indexOf(longest) - step), count: 0 };
    this.#rate(wording);
    const marked = this.#round;
    // The stretches overlap by half, so one of them has all of the message.
    for (let start = 0; start < this.#slots.length; start += step) {
      const seen = new Set();
      const end = Math.min(start + 2 * step, this.#slots.length);
      for (let at = start; at < end; at += 1) if (this.#rounds[this.#slots[at]] === marked) seen.add(this.#slots[at]);
      if (seen.size > best.count) best = { start, count: seen.size };
    }
    return this.#letters.slice(best.start, best.start + 2 * step);
  }
}
