import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { IntlMessageFormat } from "intl-messageformat";

import { faultbook, root, scratch } from "./support/cli.js";
import { bundle, loadClient, runOnHermes } from "./support/typescript.js";

const CATEGORY = "{n, plural, zero {zero} one {one} two {two} few {few} many {many} other {other}}";

const WHOLE_NUMBERS = [...Array(125).keys(), 1000, 1001, 1011, 20_000, 1e6, 2e6, 1e6 + 1, 2 ** 53 - 1, -1, -2, -21];
const NUMBERS = [...WHOLE_NUMBERS, 0.1, 0.5, 1.1, 1.5, 2.01, 3.5, 11.21, 21.1, 1.0004, 1.0005, 0.9996, 1e-7, -1.5];

/** A catalog with a code `TEST_<key>` for each message, all of them in each of `tags`. */
function catalogOf(tags: string[], messages: Record<string, string>): string {
  const descriptor = (messageKey: string) => ({
    source: "TEST",
    surfaces: ["MOBILE_APP"],
    action: "RETRY",
    messageKey,
    messageArgContextKeys: ["n", "who"],
  });
  const catalog = {
    format: 1,
    name: "Messages",
    version: "1.0.0",
    sources: { TEST: "Tests." },
    contextKeys: { n: "number" },
    errors: Object.fromEntries(Object.keys(messages).map((key) => [`TEST_${key}`, descriptor(key)])),
    defaultLocale: tags[0],
    locales: Object.fromEntries(tags.map((tag) => [tag, "messages.json"])),
    rules: { "context-key-unused": "off" },
    targets: { typescript: { out: "out" } },
  };
  return scratch({
    "catalog.yaml": JSON.stringify(catalog, null, 1),
    "messages.json": JSON.stringify({ "api.error.fallback": "fallback", ...messages }),
  });
}

function generate(tags: string[], messages: Record<string, string>): string {
  const folder = catalogOf(tags, messages);
  faultbook(folder, ["generate"]);
  return join(folder, "out");
}

interface Case {
  tag: string;
  key: string;
  context: { n: number; who: string | number };
}

/** Formats each case on Hermes, after `Intl` is removed. */
function formatWithoutIntl(out: string, cases: Case[]): string[] {
  const tags = [...new Set(cases.map(({ tag }) => tag))];
  const script = `
    import { formatErrorMessage } from "./src/index";
    import { buildFailure } from "./src/testing";
    ${tags.map((tag, i) => `import locale${i} from "./src/locales/${tag}";`).join("\n")}
    const locales = { ${tags.map((tag, i) => `"${tag}": locale${i}`).join(", ")} };
    print(JSON.stringify(JSON.parse(${JSON.stringify(JSON.stringify(cases))}).map(({ tag, key, context }) =>
      formatErrorMessage(buildFailure("TEST_" + key, context).error, locales[tag]))));`;
  return JSON.parse(runOnHermes(`delete globalThis.Intl;${bundle(out, script)}`)) as string[];
}

const TAGS = ["en", "ko", "ru", "ar"];
const MESSAGES: Record<string, string> = {
  CATEGORY,
  COUNT: "{n, plural, =0 {none} =-1 {owed} one {# item} few {# few} other {# items}}",
  OFFSET: "{n, plural, offset:1 =1 {just {who}} one {{who} and # more} other {{who} and # others}}",
  NESTED: "{who, select, a {A {n, plural, one {{who, select, a {one} other {?}} #} other {#}}} 1 {first} other {}}!",
  NUMBER: "{n, number} {n, number, integer} {n, number, percent} {n}",
};
const out = generate(TAGS, MESSAGES);
const cases: Case[] = TAGS.flatMap((tag) =>
  Object.keys(MESSAGES).flatMap((key) =>
    NUMBERS.flatMap((n) => (key === "NESTED" ? ["a", 1, "b"] : ["Kim"]).map((who) => ({ tag, key, context: { n, who } }))),
  ),
);

function reference({ tag, key, context }: Case, formatters?: ConstructorParameters<typeof IntlMessageFormat>[3]) {
  return new IntlMessageFormat(MESSAGES[key] ?? "", tag, undefined, formatters).format(context);
}

test("plural, select and number agree with intl-messageformat", () => {
  const client = loadClient(out);
  for (const tag of TAGS) {
    const locale = client.locale(tag);
    for (const sample of cases.filter((sample) => sample.tag === tag)) {
      const { error } = client.buildFailure(`TEST_${sample.key}`, sample.context);
      assert.equal(client.formatErrorMessage(error, locale), reference(sample), JSON.stringify(sample));
    }
  }
});

test("without Intl, the same branch is chosen and numbers are plain digits", () => {
  const formatters = {
    getNumberFormat: (_: unknown, options?: object) => new Intl.NumberFormat("en", { ...options, useGrouping: false, signDisplay: "negative" }),
    getPluralRules: (tag?: Intl.LocalesArgument) => new Intl.PluralRules(tag),
    getDateTimeFormat: () => new Intl.DateTimeFormat(),
  };
  // Past 2^53, a percentage has no exact digits to agree on.
  const exact = cases.filter(({ key, context }) => key !== "NUMBER" || context.n < 1e13);
  assert.deepEqual(formatWithoutIntl(out, exact), exact.map((sample) => reference(sample, { formatters })));
});

test("every language has the plural rule that Intl has, or a finding", () => {
  const letters = Array.from("abcdefghijklmnopqrstuvwxyz");
  const pairs = letters.flatMap((first) => letters.map((second) => first + second));
  const names = [...pairs, ...pairs.flatMap((pair) => letters.map((third) => pair + third))];
  const known = Intl.PluralRules.supportedLocalesOf(names).filter((tag) => !tag.includes("-"));
  const candidates = [...known, "pt-PT", "pt-BR", "sr-Latn", "zh-Hant", "es-419", "RU-ua"];

  const report = faultbook(catalogOf(candidates, { CATEGORY }), ["check", "--format", "json"], [1]);
  const refused = new Set(Array.from(report.matchAll(/no plural rules are known for `(.+?)`/g), (match) => match[1]));
  const tags = candidates.filter((tag) => !refused.has(tag));
  assert.deepEqual([...refused], ["kw"]);

  const samples = tags.flatMap((tag) => NUMBERS.map((n) => ({ tag, key: "CATEGORY", context: { n, who: "" } })));
  const chosen = formatWithoutIntl(generate(tags, { CATEGORY }), samples);
  const rules = new Map(tags.map((tag) => [tag, new Intl.PluralRules(tag)]));
  const wrong = samples.filter(({ tag, context }, i) => rules.get(tag)?.select(context.n) !== chosen[i]);
  // The generator's data is from CLDR 49, which changed the rules of these two.
  const changed = Number(process.versions["cldr"]) < 49 ? ["gl", "vi"] : [];
  assert.deepEqual([...new Set(wrong.map(({ tag }) => tag))], changed);
});

/** The cases that every client's runtime must pass, grouped by the catalog that they need. */
function conformance<Sample>(name: string, catalog: (sample: Sample) => string): Sample[][] {
  const groups = new Map<string, Sample[]>();
  for (const sample of JSON.parse(readFileSync(join(root, "tests/conformance", name), "utf8")) as Sample[]) {
    groups.set(catalog(sample), [...(groups.get(catalog(sample)) ?? []), sample]);
  }
  return [...groups.values()];
}

test("messages are formatted as the shared cases say, where null is the fallback", () => {
  interface Sample { message: string; locale: string; context: Record<string, string | number>; expected: string | null }
  for (const samples of conformance<Sample>("messages.json", ({ locale }) => locale)) {
    const tag = samples[0]?.locale ?? "";
    const client = loadClient(generate([tag], Object.fromEntries(samples.map(({ message }, i) => [`M${i}`, message]))));
    const locale = client.locale(tag);
    for (const [i, sample] of samples.entries()) {
      const error = { ...client.buildFailure(`TEST_M${i}`).error, error_context: sample.context };
      assert.equal(client.formatErrorMessage(error, locale), sample.expected ?? locale.fallback, JSON.stringify(sample));
    }
  }
});

test("locales are matched as the shared cases say", () => {
  interface Sample { requested: string[]; available: string[]; default: string; expected: string }
  const tagsOf = (sample: Sample) => [...new Set([sample.default, ...sample.available])];
  for (const samples of conformance<Sample>("locales.json", (sample) => tagsOf(sample).join())) {
    const client = loadClient(generate(samples.slice(0, 1).flatMap(tagsOf), { ANY: "Any." }));
    for (const sample of samples) {
      assert.equal(client.matchLocale(sample.requested, sample.available), sample.expected, JSON.stringify(sample));
    }
  }
});

test("a language without known rules may still use exact branches", () => {
  const client = loadClient(generate(["tlh"], { EXACT: "{n, plural, =1 {wa''} other {law''}}" }));
  assert.equal(client.formatErrorMessage(client.buildFailure("TEST_EXACT", { n: 1 }).error, client.locale("tlh")), "wa'");
});

test("awkward text and selectors stay text", () => {
  const text = '*/ `$x` "# \\ \n\r\u2028 </script><!-- \u2068שם\u2069 😀 @ts-nocheck';
  const awkward = generate(["en"], { TEXT: `${text}$'{'x'}'`, SELECT: "{who, select, __proto__ {proto} other {other}}" });
  const samples = ["__proto__", "constructor"].map((who) => ({ tag: "en", key: "SELECT", context: { n: 1, who } }));
  const shown = formatWithoutIntl(awkward, [{ tag: "en", key: "TEXT", context: { n: 1, who: "" } }, ...samples]);
  assert.deepEqual(shown, [`${text}\${x}`, "proto", "other"]);
});

test("a number that was sent as text, to keep its digits, is shown as sent", () => {
  const client = loadClient(generate(["en"], { BIG: "{who, number}" }));
  const { error } = client.buildFailure("TEST_BIG", { who: "9007199254740993" });
  assert.equal(client.formatErrorMessage(error, client.locale("en")), "9007199254740993");
});
