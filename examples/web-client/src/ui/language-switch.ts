import { currentLanguage, LANGUAGES, setLanguage } from "../language/language.ts";
import { element } from "./dom.ts";

export function languageSwitch(): HTMLElement {
  setLanguage(currentLanguage());
  const options = Object.values(LANGUAGES).map((texts) => {
    const onchange = (): void => {
      setLanguage(texts);
    };
    const radio = element("input", { type: "radio", name: "language", checked: texts === currentLanguage(), onchange });
    return element("label", { lang: texts.tag }, radio, texts.name);
  });
  return element("div", { className: "switch", role: "radiogroup", ariaLabel: "Language / 언어" }, ...options);
}
