import assert from "node:assert/strict";

import { read, remove, scratch, under } from "../harness/files.ts";
import { checkJob, diffJob, generated, generateJob, importJob, lastCode } from "../harness/jobs.ts";
import { assertHas, type Job, measure } from "../harness/measure.ts";
import { atMost, type Benchmark, compared, count, faster, size, time } from "../harness/report.ts";
import { buf, openapiTypescript, run, tsp } from "../harness/tools.ts";
import { type Api, cyclic, nextRelease, pascalCase, syntheticApi } from "../inputs/api.ts";
import { catalog } from "../inputs/catalog.ts";
import { bufModule } from "../inputs/protobuf.ts";
import { typespecProject } from "../inputs/typespec.ts";

/** A peer that writes `output`, which must then name the last code and the last operation. */
function emitterJob(api: Api, cwd: string, command: string[], output: string): Job {
  return {
    cwd,
    command,
    prepare() {
      remove(cwd, output);
    },
    verify() {
      assertHas(read(cwd, output), lastCode(api), `/operations/${api.operations.length - 1}`);
    },
  };
}

export const generate: Benchmark = {
  name: "generate",
  method: "all four targets are written into an empty folder. openapi-typescript reads the document that we emit.",
  *rows() {
    for (const [errors, times] of [
      [300, 30],
      [3000, 15],
    ] as const) {
      const api = syntheticApi(errors);
      const command = [...openapiTypescript, "generated/openapi.json", "--output", "api.d.ts"];
      const [ours, peer] = measure(generateJob(api), emitterJob(api, generated(catalog(api)), command, "api.d.ts"));
      const what = `\`generate\`, ${count(errors)} errors`;
      yield compared(what, ours.seconds, "openapi-typescript", peer.seconds, time, faster(times));
      yield compared(
        `${what}: memory`,
        ours.peakBytes,
        "openapi-typescript",
        peer.peakBytes,
        size,
        atMost(1 / 3, "a third"),
      );
    }
  },
};

export const typespec: Benchmark = {
  name: "typespec",
  method: "a model for each error and a discriminated union for each operation, compiled to OpenAPI alone.",
  *rows() {
    for (const errors of [300, 3000]) {
      const api = syntheticApi(errors);
      const command = [...tsp, "compile", ".", "--warn-as-error"];
      const [ours, peer] = measure(
        generateJob(api),
        emitterJob(api, scratch(typespecProject(api)), command, "generated/openapi.json"),
      );
      yield compared(`\`generate\`, ${count(errors)} errors`, ours.seconds, "TypeSpec", peer.seconds, time, faster(50));
    }
  },
};

export const check: Benchmark = {
  name: "check",
  method:
    "the rules, and the drift of all four targets. buf applies its `STANDARD` rules to a message for each error, " +
    "with the descriptor as an option, and a `oneof` for each operation; it has no texts or outputs to check.",
  *rows() {
    const api = syntheticApi(3000);
    const files = bufModule(api);
    const cwd = scratch(files);
    // A clean lint prints nothing, so the proof is that it sees every file.
    assert.equal(run([buf, "ls-files"], cwd).trim().split("\n").length, Object.keys(files).length - 1);
    const verify = (output: string): void => {
      assert.equal(output, "");
    };
    const [ours, peer] = measure(checkJob(api), { cwd, command: [buf, "lint"], verify });
    yield compared("`check`, 3,000 errors", ours.seconds, "`buf lint`", peer.seconds, time, faster(4));
  },
};

export const diff: Benchmark = {
  name: "diff",
  method: "both tools read two versions from source. One code in a hundred is renamed, and another gains an argument.",
  *rows() {
    const api = syntheticApi(3000);
    const [ours, peer] = measure(diffJob(api), {
      cwd: scratch({ ...under("new", bufModule(nextRelease(api))), ...under("old", bufModule(api)) }),
      command: [buf, "breaking", "new", "--against", "old"],
      status: 100,
      verify(output) {
        assertHas(output, `"${pascalCase(cyclic(api.errors, 0).code)}" was deleted`);
      },
    });
    yield compared("`diff`, 3,000 errors", ours.seconds, "`buf breaking`", peer.seconds, time, faster(8));
  },
};

export const scaling: Benchmark = {
  name: "scaling",
  method: "the same jobs on ten times the input. `import` reads a CSV file with two languages.",
  *rows() {
    const [small, large] = [syntheticApi(3000), syntheticApi(30_000)];
    const jobs = {
      generate: generateJob,
      check: checkJob,
      diff: diffJob,
      import: (api: Api) => importJob(api, "errors.csv"),
    };
    for (const [command, job] of Object.entries(jobs)) {
      const [base, grown] = measure(job(small), job(large));
      const what = `\`${command}\`, 30,000 errors`;
      yield compared(what, grown.seconds, "3,000 errors", base.seconds, time, atMost(12));
      yield compared(`${what}: memory`, grown.peakBytes, "3,000 errors", base.peakBytes, size, atMost(12));
    }
  },
};
