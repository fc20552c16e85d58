// Packs the launcher, and a binary as its platform's package: `node npm/pack.mjs BINARY FOLDER [PLATFORM]`.

import { execSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";

const PLATFORMS = ["darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64", "win32-x64"];

const root = join(import.meta.dirname, "..");
const [binary, out, platform = `${process.platform}-${process.arch}`] = process.argv.slice(2);
if (binary === undefined || out === undefined || !PLATFORMS.includes(platform)) {
  process.stderr.write(`usage: node npm/pack.mjs BINARY FOLDER [${PLATFORMS.join("|")}]\n`);
  process.exit(2);
}

const workspace = readFileSync(join(root, "Cargo.toml"), "utf8");
const [version, license] = ["version", "license"].map((key) => new RegExp(`^${key} = "(.+)"`, "m").exec(workspace)?.[1]);

/** Packs `program` and the licences under `manifest`, into `destination`. */
function pack(/** @type {object} */ manifest, /** @type {string} */ program, /** @type {string} */ destination) {
  mkdirSync(destination, { recursive: true });
  const folder = mkdtempSync(join(destination, "pack-"));
  for (const file of [program, join(root, "LICENSE-MIT"), join(root, "LICENSE-APACHE")]) copyFileSync(file, join(folder, basename(file)));
  chmodSync(join(folder, basename(program)), 0o755);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ ...manifest, version, license }, null, 2));
  const tarball = execSync("npm pack --silent", { cwd: folder, encoding: "utf8" }).trim();
  renameSync(join(folder, tarball), join(destination, tarball));
  rmSync(folder, { recursive: true });
  process.stdout.write(`${join(destination, tarball)}\n`);
}

const each = (/** @type {unknown} */ value) => Object.fromEntries(PLATFORMS.map((name) => [`faultbook-${name}`, value]));
const launcher = {
  name: "faultbook",
  description: "One YAML catalog of API errors in; server types, client contracts and OpenAPI out.",
  bin: { faultbook: "faultbook.mjs" },
  engines: { node: ">=20" },
  // npm would look an optional dependency up by name, and these names are on no registry.
  peerDependencies: each(version),
  peerDependenciesMeta: each({ optional: true }),
};
const [os, cpu] = platform.split("-");
pack(launcher, join(root, "npm/faultbook.mjs"), out);
pack({ name: `faultbook-${platform}`, description: `Faultbook's binary for ${platform}.`, os: [os], cpu: [cpu], main: basename(binary) }, binary, out);
