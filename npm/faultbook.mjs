#!/usr/bin/env node
// Runs the binary in this platform's package. Nothing is downloaded, so no install script is needed.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import process from "node:process";

const COULD_NOT_RUN = 2;
const SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

const platformPackage = `faultbook-${process.platform}-${process.arch}`;

/** @returns {never} */
function fail(/** @type {string} */ message) {
  process.stderr.write(`error: ${message}\n`);
  process.exit(COULD_NOT_RUN);
}

/** @returns {string} */
function findBinary() {
  try {
    return createRequire(import.meta.url).resolve(platformPackage);
  } catch {
    fail(`the binary for this machine is missing; install the tarball of \`${platformPackage}\` beside that of \`faultbook\``);
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`\`${platformPackage}\` does not start: ${error.message}`));

// The binary finishes the write in hand before it stops, so this process must outlive it.
for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
child.on("exit", (status, signal) => {
  if (signal === null) process.exit(status);
  process.removeAllListeners(signal).kill(process.pid, signal);
});
