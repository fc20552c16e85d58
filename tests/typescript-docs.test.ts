import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root, writeFiles } from "./support/cli.js";
import { blocksOf, page } from "./support/markdown.js";
import { generateFixture, typeErrors } from "./support/typescript.js";

const FIXTURE = "tests/fixtures/clients";
const manual = page("docs/typescript.md");

const blocks = (markdown: string, language: string) => blocksOf(markdown, language).map(({ text }) => text);

/** Compiles `samples` beside the package's sources, then runs `main` among them. */
function compileAndRun(folder: string, samples: Record<string, string>, main: string): void {
  const paths = { "@shop/contracts/*": ["./contracts/src/*/index.ts", "./contracts/src/*.ts"] };
  writeFiles(folder, {
    ...samples,
    "main.ts": main,
    "package.json": '{ "type": "module" }',
    "tsconfig.json": JSON.stringify({ compilerOptions: { paths } }),
  });
  const environment = { lib: ["es2022", "dom"], types: ["node"], typeRoots: [join(root, "node_modules/@types")] };
  const options = { ...environment, target: "es2022", skipLibCheck: true, baseUrl: folder, paths };
  assert.deepEqual(typeErrors(folder, Object.keys(samples), options), []);
  execFileSync(join(root, "node_modules/.bin/tsx"), ["main.ts"], { cwd: folder });
}

test("the manual's samples compile and run", () => {
  const [target = "?"] = blocks(manual, "yaml");
  assert.ok(readFileSync(join(root, FIXTURE, "catalog.yaml"), "utf8").includes(target));

  const samples = Object.fromEntries(blocks(manual, "ts").map((code) => [code.slice(3, code.indexOf("\n")), code]));
  assert.equal(Object.keys(samples).length, 4);
  compileAndRun(generateFixture(FIXTURE), samples, Object.keys(samples).map((name) => `import "./${name}";`).join(""));
});

test("the samples in the package's README compile and run", () => {
  const folder = generateFixture(FIXTURE);
  const [reading = "", testing = ""] = blocks(readFileSync(join(folder, "contracts/README.md"), "utf8"), "ts");
  const main = `
    import assert from "node:assert/strict";
    import { outcomeOf } from "./reading.ts";
    import { response } from "./testing.ts";
    assert.equal(await outcomeOf(response), undefined);
    assert.equal(await outcomeOf(new Response("", { status: 502 })), "Something went wrong.");`;
  compileAndRun(folder, { "reading.ts": reading, "testing.ts": testing }, main);
});
