// Compiles src/ to dist/esm and dist/cjs. npm runs this on install and before it packs.
import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const folder = dirname(fileURLToPath(import.meta.url));

function succeed({ status }) {
  if (status !== 0) process.exit(1);
}

function findTypeScript() {
  try {
    return dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
  } catch {
    // npm builds a package that an app installs from its folder without installing what the build needs.
    const install = "npm install --prefix . --include=dev --ignore-scripts --no-save --no-dry-run --no-audit --no-fund";
    succeed(spawnSync(install, { cwd: folder, shell: true, stdio: ["ignore", "ignore", "inherit"] }));
    return join(folder, "node_modules/typescript");
  }
}

const compiler = join(findTypeScript(), "bin/tsc");

function compile(...options) {
  succeed(spawnSync(process.execPath, [compiler, "--project", folder, ...options], { stdio: "inherit" }));
}

rmSync(join(folder, "dist"), { recursive: true, force: true });
compile();
compile("--module", "commonjs", "--outDir", join(folder, "dist/cjs"), "--noCheck");
writeFileSync(join(folder, "dist/cjs/package.json"), '{ "type": "commonjs", "sideEffects": false }\n');
