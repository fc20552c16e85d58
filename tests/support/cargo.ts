import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { root, scratch } from "./cli.ts";

/** Every scratch crate builds in one folder, so that their dependencies build once. */
export const cargoEnvironment = {
  ...process.env,
  CARGO_TARGET_DIR: resolve(root, process.env["CARGO_TARGET_DIR"] ?? "target", "scratch"),
  CARGO_INCREMENTAL: "0",
  CARGO_PROFILE_DEV_DEBUG: "false",
  CARGO_TERM_COLOR: "never",
};

/** A crate outside the workspace, which depends on `faultbook` without features, and on `dependencies`. */
export function scratchCrate(name: string, files: Record<string, string>, dependencies = ""): string {
  const manifest = `[package]
name = "${name}"
edition = "2024"

[dependencies]
faultbook = { path = ${JSON.stringify(join(root, "contracts-rs"))} }
${dependencies}
`;
  return scratch({ "Cargo.toml": manifest, "Cargo.lock": readFileSync(join(root, "Cargo.lock"), "utf8"), ...files });
}

/** Runs Cargo in `cwd` and returns both of its streams. Any other exit than `expected` throws. */
export function cargo(cwd: string, args: string[], expected = 0): string {
  const run = spawnSync("cargo", args, { cwd, env: cargoEnvironment, encoding: "utf8", maxBuffer: 1 << 30 });
  if (run.error) throw run.error;
  const output = run.stdout + run.stderr;
  if (run.status !== expected) {
    throw new Error(`cargo ${args.join(" ")} exited ${String(run.status)}\n${output.slice(-4000)}`);
  }
  return output;
}
