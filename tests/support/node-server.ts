import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { buildSync } from "esbuild";

import { root } from "./cli.js";
import { generateFixture, typeErrors } from "./typescript.js";

export const FRAMEWORKS = ["express", "fastify", "nestjs", "fetch"] as const;

const FIXTURE = "tests/fixtures/node";

/** Gives `folder` this repository's dependencies. */
export function withPackages(folder: string): string {
  symlinkSync(join(root, "node_modules"), join(folder, "node_modules"));
  return folder;
}

/** The shop of `tests/fixtures/node`, generated for `framework` on the preset `wire`. */
export function generateShop(framework: string, wire: string, files: Record<string, string> = {}): string {
  const problem = readFileSync(join(root, FIXTURE, "catalog.yaml"), "utf8").replace("framework: express", `framework: ${framework}`);
  const catalog = wire === "problem" ? problem : problem.replace(/^wire: problem\n|, status: \d+/gm, "");
  return withPackages(generateFixture(FIXTURE, { "catalog.yaml": catalog, "package.json": '{ "type": "module" }', ...files }));
}

/** Compiles `file` with what it imports from `folder`, and runs it. `alias` swaps one package for another. */
export async function loadServer<Module>(folder: string, file: string, alias: Record<string, string> = {}): Promise<Module> {
  const outfile = join(folder, `${[file, ...Object.values(alias)].join(".")}.mjs`);
  const tsconfigRaw = { compilerOptions: { experimentalDecorators: true } };
  buildSync({ entryPoints: [join(folder, file)], outfile, bundle: true, format: "esm", platform: "node", packages: "external", alias, tsconfigRaw });
  return (await import(pathToFileURL(outfile).href)) as Module;
}

/** What the compiler, at its strictest, says about a server's `files`. */
export function serverTypeErrors(folder: string, files: string[], options: object = {}): string[] {
  return typeErrors(folder, files, { target: "es2022", lib: ["es2022"], types: ["node"], typeRoots: [join(root, "node_modules/@types")], skipLibCheck: true, experimentalDecorators: true, ...options });
}
