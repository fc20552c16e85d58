import { setTimeout } from "node:timers/promises";

import { background } from "../harness/background.ts";
import { read, remove, scratch, write } from "../harness/files.ts";
import { generated, importJob, lastCode } from "../harness/jobs.ts";
import { assertHas, type Job, measure, median } from "../harness/measure.ts";
import { type Benchmark, count, timed } from "../harness/report.ts";
import { faultbook } from "../harness/tools.ts";
import { range, syntheticApi } from "../inputs/api.ts";
import { catalog } from "../inputs/catalog.ts";

const SAVES = 9;

export const watch: Benchmark = {
  name: "watch",
  method: "from the save of a locale file until every output is written.",
  async *rows() {
    for (const errors of [300, 3000]) {
      const cwd = scratch(catalog(syntheticApi(errors)));
      const texts = read(cwd, "locales/en.yaml");
      using watcher = background(faultbook("generate", "--watch"), cwd);
      await watcher.lineAfter("Watching");
      const seconds: number[] = [];
      for (const save of range(SAVES)) {
        await setTimeout(50);
        const started = performance.now();
        write(cwd, { "locales/en.yaml": texts.replace("Something went wrong", `Save ${save}`) });
        await watcher.lineAfter("wrote ");
        await watcher.lineAfter("Watching");
        seconds.push((performance.now() - started) / 1000);
        assertHas(read(cwd, "generated/typescript/src/locales/en.ts"), `Save ${save}`);
      }
      yield timed("`generate --watch`", `${count(errors)} errors`, median(seconds));
    }
  },
};

function printing(expected: string, cwd: string, ...args: string[]): Job {
  return {
    cwd,
    command: faultbook(...args),
    verify(output) {
      assertHas(output, expected);
    },
  };
}

export const smallCommands: Benchmark = {
  name: "commands",
  method: "the remaining commands. Only the CSV file has messages.",
  *rows() {
    const empty = scratch();
    const prepare = (): void => {
      remove(empty, "catalog");
    };
    yield timed("`init`", "", ...measure({ ...printing("catalog.yaml", empty, "init"), prepare }));
    yield timed("`schema`", "", ...measure(printing("messageArgContextKeys", empty, "schema")));
    for (const errors of [300, 3000]) {
      const api = syntheticApi(errors);
      const [cwd, input] = [generated(catalog(api)), `${count(errors)} errors`];
      yield timed("`generate`, with nothing to change", input, ...measure(printing("up to date", cwd, "generate")));
      yield timed("`explain CODE`", input, ...measure(printing("POST /operations/", cwd, "explain", lastCode(api))));
      for (const list of ["errors.csv", "errors.json", "errors.ts"] as const) {
        yield timed(`\`import ${list}\``, input, ...measure(importJob(api, list)));
      }
    }
  },
};
