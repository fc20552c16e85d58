import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { faultbook, root, scratch, writeFiles } from "../support/cli.js";
import { bundle, generateFixture, runOnHermes, typeErrors } from "../support/typescript.js";

function run(cwd: string, command: string, ...args: string[]): string {
  const env = { ...process.env, npm_config_audit: "false", npm_config_fund: "false", npm_config_prefer_offline: "true" };
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, `${command} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

const IMPORTS = `
import { isErrorData } from "@shop/contracts";
import { formatErrorMessage, readApiResult } from "@shop/contracts/mobile-app";
import ko from "@shop/contracts/mobile-app/locales/ko";
import { buildFailure } from "@shop/contracts/mobile-app/testing";
`;
const REQUIRES = `
const { isErrorData } = require("@shop/contracts");
const { formatErrorMessage, readApiResult } = require("@shop/contracts/mobile-app");
const ko = require("@shop/contracts/mobile-app/locales/ko");
const { buildFailure } = require("@shop/contracts/mobile-app/testing");
`;
const USE = `
const result = readApiResult(200, JSON.stringify(buildFailure("ORDER_LIMIT_EXCEEDED", { limit: 1 })));
const shown = result.type === "failure" && isErrorData(result.error) && formatErrorMessage(result.error, ko);
`;
const SHOWN = "You can place 1 order.\n";

const APP = {
  "package.json": '{ "private": true, "name": "app" }',
  "app.mjs": `${IMPORTS}${USE}console.log(shown);`,
  "app.cjs": `${REQUIRES}${USE}console.log(shown);`,
};

const out = join(generateFixture("tests/fixtures/clients"), "contracts");
run(out, "npm", "install");
const tarball = join(out, run(out, "npm", "pack", "--silent").trim());
const app = scratch(APP);
run(app, "npm", "install", tarball, "jest@30", "metro@0.83");

test("building and packing leave no drift", () => {
  faultbook(join(out, ".."), ["check", "--deny-warnings"]);
});

test("the tarball passes publint and arethetypeswrong", () => {
  run(out, join(root, "node_modules/.bin/publint"), "run", tarball, "--strict");
  run(out, join(root, "node_modules/.bin/attw"), tarball, "--no-definitely-typed");
});

test("it runs under Node as ESM and as CommonJS", () => {
  for (const script of ["app.mjs", "app.cjs"]) assert.equal(run(app, "node", script), SHOWN);
});

test("it compiles under each module resolution, and an app's own declarations can name its types", () => {
  const source = `${IMPORTS}${USE}export { ko, result, shown };
    export const failure = buildFailure("AUTH_TOKEN_EXPIRED");
    export const order = readApiResult<"placeOrder">(200, "");
    export const data = order.type === "success" ? order.data : order;`;
  writeFiles(app, { "typed.mts": source, "typed.cts": source, "typed.ts": source });
  assert.deepEqual(typeErrors(app, ["typed.mts", "typed.cts"]), []);
  assert.deepEqual(typeErrors(app, ["typed.ts"], { module: "esnext", moduleResolution: "bundler" }), []);
  assert.deepEqual(typeErrors(app, ["typed.ts"], { module: "commonjs", moduleResolution: "node10" }), []);
});

test("it loads in Jest without a transform", () => {
  writeFiles(app, { "app.test.js": `${REQUIRES}${USE}test("shows", () => expect(shown + "\\n").toBe(${JSON.stringify(SHOWN)}));` });
  run(app, "npx", "jest", "--runInBand", "--no-cache", "--no-watchman");
});

for (const readsExports of [true, false]) {
  test(`Metro bundles it for Hermes, ${readsExports ? "with" : "without"} package exports`, () => {
    const config = {
      cacheStores: [],
      maxWorkers: 1,
      resolver: { unstable_enablePackageExports: readsExports, resolverMainFields: ["react-native", "browser", "main"], useWatchman: false },
    };
    writeFiles(app, {
      "metro.config.js": `module.exports = ${JSON.stringify(config)};`,
      "native.js": `${REQUIRES}${USE}print(shown);`,
    });
    run(app, "npx", "metro", "build", "native.js", "--platform", "ios", "--out", "native.bundle.js", "--minify", "false");
    assert.equal(runOnHermes(readFileSync(join(app, "native.bundle.js"), "utf8")), SHOWN);
  });
}

test("a mobile bundle from the tarball has nothing of the admin's", () => {
  const modules = ["", "/testing", "/locales/en", "/locales/ko"];
  const script = bundle(app, modules.map((path, i) => `import * as m${i} from "@shop/contracts/mobile-app${path}"; print(m${i});`).join(""));
  assert.match(script, /ORDER_LIMIT_EXCEEDED/);
  assert.doesNotMatch(script, /refund|relay|back office|환불/i);
});

test("a dry run builds a folder in which nothing is installed", () => {
  assert.match(run(join(generateFixture("tests/fixtures/clients"), "contracts"), "npm", "pack", "--dry-run", "--json"), /dist\/cjs\/index\.js/);
});

for (const mode of ["--no-install-links", "--install-links"]) {
  test(`a freshly generated folder installs with ${mode}`, () => {
    const fresh = join(generateFixture("tests/fixtures/clients"), "contracts");
    const user = scratch(APP);
    run(user, "npm", "install", mode, "--omit=dev", fresh);
    for (const script of ["app.mjs", "app.cjs"]) assert.equal(run(user, "node", script), SHOWN);
  });
}
