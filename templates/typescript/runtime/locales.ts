import { own } from "./objects.js";

/** What a device reports: one tag or several, best first, in a list or between commas. */
export type RequestedLocales = string | readonly string[] | null | undefined;

/** A tag, or a loaded locale. */
export type LocaleOption = string | { readonly tag: string };

interface Subtags {
  readonly whole: string;
  readonly language: string;
  readonly script: string | undefined;
  readonly region: string | undefined;
}

/** Other names that devices, Android above all, give a language. */
const SYNONYMS: Readonly<Record<string, string>> = { in: "id", iw: "he", ji: "yi", no: "nb", tl: "fil" };

/** Chinese is the one language whose script devices often leave to the region. */
const TRADITIONAL_CHINESE_REGIONS: readonly (string | undefined)[] = ["hk", "mo", "tw"];

/** The closest option in the first requested language that has one; else in `defaultTag`'s; else the first. */
export function pickLocale<Option extends LocaleOption>(
  requested: RequestedLocales,
  options: readonly Option[],
  defaultTag: string,
): Option | undefined {
  const given: unknown = options;
  if (!Array.isArray(given)) {
    throw new TypeError("matchLocale(requested, available) needs `available` to be an array of tags or locales.");
  }
  for (const tag of [requested, defaultTag].join().split(",")) {
    const closest = closestOption(subtags(tag), options);
    if (closest !== undefined) return closest;
  }
  return options[0];
}

function closestOption<Option extends LocaleOption>(wanted: Subtags, options: readonly Option[]): Option | undefined {
  let closest: Option | undefined;
  let best = -1;
  for (const option of options) {
    const score = closeness(wanted, subtags(typeof option === "string" ? option : option.tag));
    if (score > best) [closest, best] = [option, score];
  }
  return closest;
}

/** The script counts most, then the region, then how much of the wanted tag is spelled out. */
function closeness(wanted: Subtags, offered: Subtags): number {
  if (wanted.language !== offered.language) return -1;
  const spelled = `${wanted.whole}-`.startsWith(`${offered.whole}-`) ? offered.whole.length : 0;
  return agreement(wanted.script, offered.script) * 1000 + agreement(wanted.region, offered.region) * 100 + spelled;
}

function agreement(wanted: string | undefined, offered: string | undefined): number {
  if (wanted === offered) return 2;
  return offered === undefined ? 1 : 0;
}

/** Reads BCP 47 (`zh-Hant-TW`), POSIX (`ko_KR.UTF-8`) and Java (`zh_TW_#Hant`) spellings. */
function subtags(tag: string): Subtags {
  const whole = tag.trim().toLowerCase().replace(/_#?/g, "-").replace(/([.@;]|-[a-z]-).*/, "");
  const [language = "", ...rest] = whole.split("-");
  const region = rest.find((subtag) => /^([a-z]{2}|\d{3})$/.test(subtag));
  const chineseScript = TRADITIONAL_CHINESE_REGIONS.includes(region) ? "hant" : "hans";
  const script = rest.find((subtag) => /^[a-z]{4}$/.test(subtag)) ?? (language === "zh" ? chineseScript : undefined);
  return { whole, language: own(SYNONYMS, language) ?? language, script, region };
}
