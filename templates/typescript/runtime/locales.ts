import { own } from "./objects.js";

/** What a device reports: one tag or several, best first, in a list or as an `Accept-Language` header. */
export type RequestedLocales = string | readonly string[] | null | undefined;

/** A tag, or a loaded locale. */
export type LocaleOption = string | { readonly tag: string };

type Table = Readonly<Record<string, string>>;

/** What the Unicode CLDR says about the catalog's languages, in lower case. */
export interface LocaleFacts {
  /** The usual name of a language: `iw` is `he`. */
  readonly synonyms: Table;
  /** The script of a language, and of each region that uses another: `zh-tw` is `hant`. */
  readonly scripts: Table;
  /** The region that a language most likely stands for: `pt` is `br`. */
  readonly regions: Table;
  /** The region whose texts another inherits: `es-mx` has `419`. */
  readonly parents: Table;
}

interface Subtags {
  readonly whole: string;
  readonly language: string;
  readonly script: string | undefined;
  /** The region and then its parents. The last is `""`, the language as a whole. */
  readonly regions: readonly string[];
}

/** How POSIX names a script, as in `sr_RS@latin`. */
const MODIFIERS: Table = { cyrillic: "cyrl", devanagari: "deva", latin: "latn" };

/** The closest option in the first requested language that has one; else in `defaultTag`'s; else the first. */
export function pickLocale<Option extends LocaleOption>(
  requested: RequestedLocales,
  options: readonly Option[],
  defaultTag: string,
  facts: LocaleFacts,
): Option | undefined {
  const given: unknown = options;
  if (!Array.isArray(given)) {
    throw new TypeError("matchLocale(requested, available) needs `available` to be an array of tags or locales.");
  }
  for (const tag of [...byPreference(requested), defaultTag]) {
    const wanted = subtags(tag, facts);
    let closest: Option | undefined;
    let least = Infinity;
    for (const option of options) {
      const far = distance(wanted, subtags(typeof option === "string" ? option : option.tag, facts), facts);
      if (far < least) [closest, least] = [option, far];
    }
    if (closest !== undefined) return closest;
  }
  return options[0];
}

/** The tags by their weights, as in `ko;q=0.8`, without those of weight 0. */
function byPreference(requested: RequestedLocales): string[] {
  const ranges = [requested].join().split(",");
  return ranges
    .map((tag, index) => ({ tag, index, weight: Number(/;\s*q\s*=\s*([\d.]+)/i.exec(tag)?.[1] ?? 1) }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight || a.index - b.index)
    .map(({ tag }) => tag);
}

function distance(wanted: Subtags, offered: Subtags, facts: LocaleFacts): number {
  if (wanted.language !== offered.language) return Infinity;
  const shared = wanted.regions.find((region) => offered.regions.includes(region)) ?? "";
  const isSpelledOut = `${wanted.whole}-`.startsWith(`${offered.whole}-`);
  // Each counts only where those before it are equal.
  const steps = [
    wanted.script === offered.script ? 0 : offered.script === undefined ? 1 : 2,
    wanted.regions.indexOf(shared),
    offered.regions.indexOf(shared),
    offered.regions[0] === own(facts.regions, offered.language) ? 0 : 1,
    isSpelledOut ? wanted.whole.length - offered.whole.length : 99,
  ];
  return steps.reduce((total, step) => total * 100 + step);
}

/** Reads BCP 47 (`zh-Hant-TW`), POSIX (`sr_RS.UTF-8@latin`), Java (`zh_TW_#Hant`) and Android (`b+sr+Latn`, `pt-rBR`). */
function subtags(tag: string, facts: LocaleFacts): Subtags {
  const written = tag.trim().toLowerCase();
  const whole = written.replace(/^b\+/, "").replace(/\+|_#?/g, "-").replace(/([.@;\s]|-[a-z]-).*/, "").replace(/-r(?=[a-z]{2}$)/, "-");
  const [name = "", ...rest] = whole.split("-");
  const language = own(facts.synonyms, name) ?? name;

  let region = rest.find((subtag) => /^([a-z]{2}|\d{3})$/.test(subtag)) ?? "";
  const script =
    rest.find((subtag) => /^[a-z]{4}$/.test(subtag)) ??
    own(MODIFIERS, /@([a-z]+)/.exec(written)?.[1] ?? "") ??
    own(facts.scripts, `${language}-${region}`) ??
    own(facts.scripts, language);
  const regions = [region];
  while (region !== "") {
    region = own(facts.parents, `${language}-${region}`) ?? "";
    regions.push(region);
  }
  return { whole, language, script, regions };
}
