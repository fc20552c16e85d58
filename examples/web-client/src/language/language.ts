import { type LocaleTag, matchLocale } from "@faultbook/reference-contracts";

import { en, type Texts } from "./en.ts";
import { ko } from "./ko.ts";

/** A text in whichever language is chosen. */
export type Wording = (texts: Texts) => string;

export const LANGUAGES: Readonly<Record<LocaleTag, Texts>> = { en, ko };

const wordings = new WeakMap<Element, Wording>();
let current = LANGUAGES[matchLocale(navigator.languages)];

export function currentLanguage(): Texts {
  return current;
}

/** A span whose text follows the language, so that a switch loses no input and no notice. */
export function worded(wording: Wording): HTMLElement {
  const span = document.createElement("span");
  span.textContent = wording(current);
  wordings.set(span, wording);
  return span;
}

export function setLanguage(texts: Texts): void {
  current = texts;
  document.documentElement.lang = texts.tag;
  for (const span of document.querySelectorAll("span")) {
    const wording = wordings.get(span);
    if (wording) span.textContent = wording(texts);
  }
}
