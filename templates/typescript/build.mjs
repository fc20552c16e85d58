// Compiles src/ to dist/esm and dist/cjs. npm runs this on install and before it packs.
import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const folder = dirname(fileURLToPath(import.meta.url));

function findCompiler() {
  // npm gives a package that is installed from its folder no dependencies, so the app's compiler may have to do.
  const paths = [folder, process.env.INIT_CWD ?? folder];
  try {
    return join(dirname(createRequire(import.meta.url).resolve("typescript/package.json", { paths })), "bin/tsc");
  } catch {
    process.stderr.write(`TypeScript is not installed. Run \`npm install\` in ${folder} first.\n`);
    process.exit(1);
  }
}

const compiler = findCompiler();

function compile(...options) {
  const { status } = spawnSync(process.execPath, [compiler, "--project", folder, ...options], { stdio: "inherit" });
  if (status !== 0) process.exit(1);
}

rmSync(join(folder, "dist"), { recursive: true, force: true });
compile();
compile("--module", "commonjs", "--outDir", join(folder, "dist/cjs"), "--noCheck");
writeFileSync(join(folder, "dist/cjs/package.json"), '{ "type": "commonjs", "sideEffects": false }\n');
