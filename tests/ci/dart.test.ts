import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { parse } from "yaml";

import { faultbook, largeCatalog, root, scratch, writeFiles } from "../support/cli.js";
import { blocksOf, page } from "../support/markdown.js";
import { randomWire } from "../support/random-wires.js";
import { loadClient } from "../support/typescript.js";
import { catalogFolder, textOf, WIRES } from "../support/wires.js";

const conformance = (name: string) => readFileSync(join(root, "tests/conformance", name), "utf8");
const envelope = (error: object) => ({ status: 200, text: JSON.stringify({ ok: false, error }) });

const packages: string[] = [];
const cases: { group: string; line: string; expected: unknown; key?: string | undefined }[] = [];

/** Generates the catalog's package, and gives a way to say what it must answer. Nothing if the rules refuse it. */
function generate(group: string, folder: string, exits = [0]) {
  const catalog = parse(readFileSync(join(folder, "catalog.yaml"), "utf8")) as object;
  const targets = { dart: { out: join(folder, "dart"), package: "api", surface: "MOBILE_APP" }, typescript: { out: join(folder, "ts") } };
  writeFiles(folder, { "catalog.yaml": JSON.stringify({ ...catalog, targets }, null, 1) });
  faultbook(folder, ["generate"], exits);
  if (!existsSync(join(folder, "dart"))) return undefined;
  writeFiles(folder, { "dart/answer.dart": conformance("dart/answer.dart") });
  const index = packages.push(join(folder, "dart")) - 1;
  return (question: object, expected: unknown, key?: string) => cases.push({ group, line: JSON.stringify([index, question]), expected, key });
}

/** A catalog whose one error, `TEST_IT`, has `message` in each of `tags`. */
function messageCatalog(tags: string[], message: string, more: object = {}, keys = ["n", "who"]): string {
  const catalog = {
    ...{ format: 1, name: "Test", version: "1.0.0", sources: { TEST: "Tests." }, contextKeys: { n: "number" } },
    errors: { TEST_IT: { source: "TEST", surfaces: ["MOBILE_APP"], action: "RETRY", messageKey: "it", messageArgContextKeys: keys } },
    defaultLocale: tags[0],
    locales: Object.fromEntries(tags.map((tag) => [tag, "texts.json"])),
    ...more,
  };
  return scratch({ "catalog.yaml": JSON.stringify(catalog), "texts.json": JSON.stringify({ "api.error.fallback": "fallback", it: message }) });
}

for (const wire of [...WIRES, ...Array.from({ length: 20 }, (_, round) => randomWire(`round ${round}`))]) {
  const [folder, isWritten] = [catalogFolder(wire), WIRES.includes(wire)];
  const expect = generate(isWritten ? "each wire's cases hold" : "random wires agree with TypeScript", folder, isWritten ? [0] : [0, 1]);
  if (!expect) continue;
  const client = loadClient(join(folder, "ts"));
  for (const response of wire.responses) {
    const { sends, status, headers, reads, shows } = response;
    if (isWritten) expect({ status, headers, text: textOf(response) }, reads, "reads");
    if (shows) expect({ status, headers, text: textOf(response) }, shows, "shows");
    if (!sends || !("code" in sends)) continue;
    const built = client.buildResponse(sends.code, sends.context, undefined, sends);
    expect(sends, built);
    expect({ ...built, text: textOf(built) }, client.readApiResult(built.status, textOf(built), built.headers), "reads");
  }
}

const AWKWARD = '*/ $x \\(y) \\#(z) """ \n\u2028\u202e 😀';
const messages = JSON.parse(conformance("messages.json")) as { message: string; locale: string; context: object; expected: string | null }[];
messages.push({ message: `${AWKWARD}''''''`, locale: "en", context: {}, expected: `${AWKWARD}'''` });
for (const message of new Set(messages.map((it) => it.message))) {
  const alike = messages.filter((it) => it.message === message);
  const expect = generate("the message cases hold", messageCatalog([...new Set(alike.map((it) => it.locale))], message));
  const error = { error_code: "TEST_IT", error_source: "TEST", error_action: "RETRY", request_id: "" };
  for (const { locale, context, expected } of alike) expect?.({ ...envelope({ ...error, error_context: context }), locale }, expected ?? "fallback", "shows");
}

const choices = JSON.parse(conformance("locales.json")) as { requested: string[]; available: string[]; default: string; expected: string }[];
const offerOf = (it: (typeof choices)[number]) => [...new Set([it.default, ...it.available])].join();
for (const offer of new Set(choices.map(offerOf))) {
  const expect = generate("the locale cases hold", messageCatalog(offer.split(","), "Any."));
  for (const { requested, expected } of choices.filter((it) => offerOf(it) === offer)) expect?.({ requested }, expected);
}

const spark = largeCatalog("spark", "4.0.0");
const expectOfSpark = generate("Spark's errors format to their texts", spark);
for (const { error, text } of JSON.parse(readFileSync(join(spark, "samples.json"), "utf8")) as { error: object; text: { en: string } }[]) {
  expectOfSpark?.(envelope(error), text.en, "shows");
}

const imports = packages.map((folder, index) => `import '${folder}/answer.dart' as p${index};`);
const list = `final packages = [${packages.map((_, index) => `p${index}.answer`).join()}];`;
const runner = scratch({ "runner.dart": conformance("dart/runner.dart"), "packages.dart": [...imports, list].join("\n") });
const input = cases.map(({ line }) => `${line}\n`).join("");
const answers = execFileSync("dart", [join(runner, "runner.dart")], { input, encoding: "utf8", maxBuffer: 1 << 30 }).split("\n");

for (const name of new Set(cases.map(({ group }) => group))) {
  test(name, (context) => {
    context.diagnostic(`${cases.filter(({ group }) => group === name).length} cases`);
    cases.forEach(({ group, line, expected, key }, index) => {
      const answer = JSON.parse(answers[index] ?? "") as Record<string, unknown>;
      if (group === name) assert.deepEqual(key ? answer[key] : answer, expected, `${line} gave ${JSON.stringify(answer)}`);
    });
  });
}

test("awkward names and the manual's sample pass `dart analyze`, and a missing handler does not", () => {
  const operations = { call: { route: "POST /", surfaces: ["MOBILE_APP"], errors: ["TEST_IT"], handles: { TEST_IT: `{@template a} ${AWKWARD}` } } };
  const keys = ["n", "class", "message", "num", "hashCode", "get", "tags?", "flag", "who?"];
  const folder = messageCatalog(["en"], "Any.", { wire: "problem", operations, contextKeys: { n: "number", tags: "strings", flag: "boolean" } }, keys);
  generate("", folder);
  const sample = blocksOf(page("docs/mobile.md"), "dart").map(({ text }) => text).join("");
  writeFiles(folder, {
    "dart/sample.dart": sample.replace("package:shop_errors/shop_errors", "lib/api").replace("OrderOutOfStock(:final available)", "TestIt(n: final available)"),
    "dart/missing.dart": "import 'lib/api.dart';\nfinal read = createApiBoundary();\n",
  });
  const { stdout, stderr } = spawnSync("dart", ["--suppress-analytics", "analyze", "--format=machine", join(folder, "dart")], { encoding: "utf8" });
  assert.match((stdout + stderr).trim(), /^ERROR\|\w+\|MISSING_REQUIRED_ARGUMENT\|[^\n]*missing\.dart[^\n]*$/);
});
