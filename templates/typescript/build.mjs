// Compiles src/ to dist/esm and dist/cjs. npm runs this on install and before it packs.
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const folder = dirname(fileURLToPath(import.meta.url));
const { devDependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

// Where an app links to this folder, npm builds it without installing its devDependencies. `npm exec` needs none, and
// `--no-dry-run` keeps it from inheriting that option from `npm publish --dry-run`.
const TSC = `npm exec --yes --no-dry-run --package "typescript@${devDependencies.typescript}" -- tsc --project .`;

function compile(options = "") {
  const { status } = spawnSync(`${TSC} ${options}`, { cwd: folder, shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(1);
}

rmSync(join(folder, "dist"), { recursive: true, force: true });
compile();
compile("--module commonjs --outDir dist/cjs --noCheck");
writeFileSync(join(folder, "dist/cjs/package.json"), '{ "type": "commonjs", "sideEffects": false }\n');
