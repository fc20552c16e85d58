// Faultbook's commands, each with the proof that it did its work.
import assert from "node:assert/strict";

import { type Api, cyclic, nextRelease } from "../inputs/api.ts";
import { catalog } from "../inputs/catalog.ts";
import { ERROR_LISTS } from "../inputs/error-lists.ts";
import { type Files, read, remove, scratch, under } from "./files.ts";
import { assertHas, type Job } from "./measure.ts";
import { faultbook, run } from "./tools.ts";

const ONE_FILE_OF_EACH_TARGET = [
  "errors.rs",
  "typescript/src/generated/errorContract.ts",
  "openapi.json",
  "docs/index.html",
];

export function lastCode(api: Api): string {
  return cyclic(api.errors, api.errors.length - 1).code;
}

/** A folder that holds `files` and what they generate. */
export function generated(files: Files): string {
  const folder = scratch(files);
  run(faultbook("generate"), folder);
  return folder;
}

export function generateJob(api: Api, files = catalog(api), ...options: string[]): Job {
  const cwd = scratch(files);
  return {
    cwd,
    command: faultbook("generate", "--deny-warnings", ...options),
    prepare() {
      remove(cwd, "generated");
    },
    verify() {
      for (const file of ONE_FILE_OF_EACH_TARGET) assertHas(read(cwd, "generated", file), lastCode(api));
    },
  };
}

export function checkJob(api: Api): Job {
  return {
    cwd: generated(catalog(api)),
    command: faultbook("check", "--deny-warnings"),
    verify(output) {
      assertHas(output.replaceAll(",", ""), `Checked ${api.errors.length} codes`);
    },
  };
}

export function diffJob(api: Api): Job {
  return {
    cwd: scratch({ ...catalog(nextRelease(api)), ...under("old", catalog(api)) }),
    command: faultbook("diff", "--against", "old/catalog.yaml"),
    status: 1,
    verify(output) {
      assertHas(output, cyclic(api.errors, 0).code, cyclic(api.errors, 50).code);
    },
  };
}

export function importJob(api: Api, list: keyof typeof ERROR_LISTS): Job {
  const cwd = scratch({ [list]: ERROR_LISTS[list](api) });
  return {
    cwd,
    command: faultbook("import", list, "--out", "imported"),
    prepare() {
      remove(cwd, "imported");
    },
    verify(output) {
      assertHas(output.replaceAll(",", ""), `Imported ${api.errors.length} codes`);
    },
  };
}

/** A `check` that must fail with exactly `expected` findings of `rule`. */
export function findingsJob(cwd: string, rule: string, expected: number, ...options: string[]): Job {
  return {
    cwd,
    command: faultbook("check", ...options),
    status: 1,
    verify(output) {
      const found = output.match(new RegExp(`^error\\[${rule}\\]|"rule": ?"${rule}"`, "gm"))?.length ?? 0;
      assert.equal(found, expected, `${found} findings of ${rule}, not ${expected}:\n${output.slice(0, 2000)}`);
    },
  };
}
