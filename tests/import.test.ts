import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { format } from "node:util";

import { faultbook, scratch } from "./support/cli.ts";

const ACTIONS = ["RETRY", "FIX_REQUEST", "CONTACT_SUPPORT"];
const SURFACES = [["SHARED_API"], ["ADMIN_WEB"], ["ADMIN_WEB", "MOBILE_APP"]];
const KEYS = ["name", "limit", "day"];
/** By the number of values. */
const TEXTS = {
  en: [`It's {} late: "#1"`, "'%s' isn't 100%% free", "%s: l'%s\n''", "%s%s {} %s'"],
  ko: ["늦었어요", "‘%s’은(는) 쓸 수 없어요", "%s님, %s번", "%s}%s{%s"],
};

interface Descriptor {
  code: string;
  messageKey: string;
  messageArgContextKeys: string[];
}

interface Contract {
  API_ERROR_DEFINITION: Record<string, Descriptor>;
  formatErrorMessage: (error: object, locale: unknown) => string;
}

function entries(source: string): string {
  const lines = Array.from({ length: 20 }, (_, n) => {
    const rest = { surfaces: SURFACES[Math.floor(n / 7)], action: ACTIONS[n % 3], messageArgContextKeys: KEYS.slice(0, n % 4) };
    const code = `${source}_CAUSE_${n}`;
    return `${code}: { code: "${code}", source, messageKey: \`\${source}.cause${n}\`, ...${JSON.stringify(rest)} },`;
  });
  return `const source = "${source}";\nexport const ${source} = {\n${lines.join("\n")}\n} as const;\n`;
}

test("300 entries in 15 files generate the descriptors and texts that went in", async () => {
  const sources = Array.from({ length: 15 }, (_, n) => `DOMAIN${String.fromCharCode(65 + n)}`);
  const messages = (texts: string[]): string => {
    const causes = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`cause${n}`, texts[n % 4]]));
    return JSON.stringify(Object.fromEntries(sources.map((source) => [source, causes])));
  };
  const folder = scratch({
    "package.json": `{ "type": "module" }`,
    "registry.ts": `${sources.map((source) => `import { ${source} } from "./entries/${source}.js";`).join("\n")}
      export const ERROR_CATALOG = { ...${sources.join(", ...")} } as const satisfies Record<string, object>;`,
    ...Object.fromEntries(sources.map((source) => [`entries/${source}.ts`, entries(source)])),
    "en.json": messages(TEXTS.en),
    "ko.json": messages(TEXTS.ko),
  });
  faultbook(folder, "import registry.ts --out catalog --messages en=en.json --messages ko=ko.json --deny-warnings".split(" "));
  faultbook(folder, ["generate", "--deny-warnings"]);
  assert.equal(readdirSync(join(folder, "catalog/entries")).length, 15);

  const load = async <Module>(path: string): Promise<Module> => (await import(pathToFileURL(join(folder, path)).href)) as Module;
  const { ERROR_CATALOG } = await load<{ ERROR_CATALOG: Record<string, Descriptor> }>("registry.ts");
  const contract = await load<Contract>("catalog/generated/typescript/src/index.ts");
  assert.equal(Object.keys(ERROR_CATALOG).length, 300);
  assert.deepEqual(contract.API_ERROR_DEFINITION, ERROR_CATALOG);

  for (const [tag, texts] of Object.entries(TEXTS)) {
    const locale = await load<{ default: unknown }>(`catalog/generated/typescript/src/locales/${tag}.ts`);
    for (const { code, messageArgContextKeys: keys } of Object.values(ERROR_CATALOG)) {
      const context = Object.fromEntries(keys.map((key) => [key, `<${key}>`]));
      const shown = contract.formatErrorMessage({ error_code: code, error_context: context }, locale.default);
      assert.equal(shown, format(texts[keys.length], ...Object.values(context)));
    }
  }
});
