import { execFileSync, spawnSync } from "node:child_process";
import { availableParallelism, cpus, totalmem, type } from "node:os";
import { join } from "node:path";

import { kept, peers, read, root, scratch } from "./files.ts";

const shared = join(root, "node_modules");
const arch = process.arch === "arm64" ? "aarch64" : process.arch;

export const node = process.execPath;
export const tsc = [node, join(shared, "typescript/bin/tsc")];
export const openapiTypescript = [node, join(shared, "openapi-typescript/bin/cli.js")];
export const tsp = [node, join(peers, "@typespec/compiler/cmd/tsp.js")];
/** The program itself: its npm launcher would add Node's start-up to each of its times. */
export const buf = join(peers, `@bufbuild/buf-${process.platform}-${arch}/bin/buf`);

/** Runs a command that is not being timed, and returns its standard output. */
export function run([program = "", ...args]: string[], cwd = root): string {
  return execFileSync(program, args, { cwd, encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });
}

const JAVA_TOOLS = {
  Smithy: { group: "software.amazon.smithy", artifacts: ["smithy-cli", "smithy-openapi", "smithy-aws-traits"], version: "1.72.1" },
  "OpenAPI Generator": { group: "org.openapitools", artifacts: ["openapi-generator-cli"], version: "7.27.0" },
};

/** The folder of a tool's jars, which Maven fetches on first use. */
export function jarsOf(tool: keyof typeof JAVA_TOOLS): string {
  const { group, artifacts, version } = JAVA_TOOLS[tool];
  const folder = join(kept, `${group}-${version}`);
  const coordinates = (artifact: string): string =>
    `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
  const dependencies = artifacts.map((artifact) => `<dependency>${coordinates(artifact)}</dependency>`).join("");
  const pom = `<project><modelVersion>4.0.0</modelVersion>${coordinates("benchmark")}<dependencies>${dependencies}</dependencies></project>`;
  run(["mvn", "--batch-mode", "--quiet", "dependency:copy-dependencies", `-DoutputDirectory=${folder}`], scratch({ "pom.xml": pom }));
  return folder;
}

/** Puts the compiler that CI uses for `language` on the PATH, and installs it if it is missing. */
export function useToolchain(language: string): void {
  process.env["PATH"] = run(["bash", "-euc", `source .ci/toolchains/${language} >&2; printf %s "$PATH"`]);
}

const built = new Set<string>();

/** The path of a release binary, which is brought up to date on first use. */
export function release(crate: string, binary: string, ...options: string[]): string {
  if (!built.has(binary)) {
    const args = ["build", "--release", "--package", crate, "--bin", binary, ...options];
    const { status } = spawnSync("cargo", args, { cwd: root, stdio: ["ignore", process.stderr, process.stderr] });
    if (status !== 0) throw new Error(`cannot build ${binary}`);
    built.add(binary);
  }
  return join(root, "target/release", binary);
}

export function faultbook(...args: string[]): string[] {
  return [release("faultbook-cli", "faultbook"), ...args];
}

/** The hardware and the versions, as a Markdown list. */
export function describeMachine(): string {
  const versions = (folder: string, names: string[]): string[] =>
    names.map((name) => `${name} ${(JSON.parse(read(folder, name, "package.json")) as { version: string }).version}`);
  const tools = [
    run(["rustc", "--version"]).split(" ", 2).join(" "),
    `Node ${process.versions.node}`,
    ...versions(shared, ["typescript", "esbuild", "openapi-typescript", "intl-messageformat", "ajv", "express", "fastify", "@nestjs/core"]),
    ...versions(peers, ["@typespec/compiler", "@bufbuild/buf", "valibot", "zod", "@octokit/openapi", "openapi-fetch", "http-errors", "@fastify/error"]),
    ...Object.entries(JAVA_TOOLS).map(([name, { version }]) => `${name} ${version}`),
  ];
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return [
    `- Machine: ${cpus()[0]?.model ?? process.arch}, ${availableParallelism()} cores, ${memory}, ${type()}.`,
    `- Tools: ${tools.join(", ")}.`,
  ].join("\n");
}
