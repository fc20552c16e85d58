// Crates as a user would have them: outside our workspace, with Cargo's default profile.
import { join } from "node:path";

import { type Files, read, root, scratch } from "./files.ts";
import { assertHas, type Job } from "./measure.ts";

export const FAULTBOOK = `faultbook = { path = ${JSON.stringify(join(root, "contracts-rs"))}, features = ["axum", "utoipa"] }`;

/** Kept between runs, so that dependencies which are not being timed are built once. */
export const KEPT_TARGET = join(root, "target/benchmark/cargo");

export function crate(name: string, dependencies: string[], files: Files): string {
  const manifest = [
    "[package]",
    `name = "${name}"`,
    'edition = "2024"',
    "[workspace]",
    "[dependencies]",
    ...dependencies,
  ];
  // Our lockfile pins the versions; Cargo drops what the crate does not use.
  return scratch({ "Cargo.toml": manifest.join("\n"), "Cargo.lock": read(root, "Cargo.lock"), ...files });
}

/** A `cargo build` that must compile the crate `name`, after `prepare` has made it stale. */
export function buildJob(name: string, cwd: string, target: string, prepare: () => void): Job {
  return {
    cwd,
    command: ["cargo", "build", "--color=never", "--target-dir", target],
    prepare,
    verify(output) {
      assertHas(output, `Compiling ${name} `);
    },
  };
}
