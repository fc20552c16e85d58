import { read, scratch, write } from "../harness/files.ts";
import { findingsJob, generated } from "../harness/jobs.ts";
import { measure } from "../harness/measure.ts";
import { type Benchmark, count, size, timed } from "../harness/report.ts";
import { syntheticApi } from "../inputs/api.ts";
import { catalog } from "../inputs/catalog.ts";
import { sourceTree } from "../inputs/sources.ts";

export const sourceRules: Benchmark = {
  name: "source-rules",
  method: "four TSX files to each Rust file, of about 100 lines each, with one fault planted in each language.",
  *rows() {
    for (const [errors, fileCount] of [
      [60, 50],
      [3000, 5000],
    ] as const) {
      const api = syntheticApi(errors);
      const sources = sourceTree(api, fileCount);
      const verify = { server: ["server"], clients: { MOBILE_APP: ["app"] } };
      const cwd = scratch({ ...catalog(api, { sections: { targets: undefined, verify } }), ...sources });
      const input = `${count(fileCount)} files, ${size(Object.values(sources).join("").length)}, ${count(errors)} errors`;
      yield timed("`check`: source rules", input, ...measure(findingsJob(cwd, "raw-error-code", 2)));
    }
  },
};

export const openapiDrift: Benchmark = {
  name: "openapi-drift",
  method: "the document that we emit, with one wrong action planted in its last schema.",
  *rows() {
    for (const errors of [60, 3300]) {
      for (const name of ["openapi.json", "openapi.yaml"]) {
        const api = syntheticApi(errors);
        const cwd = generated(catalog(api, { sections: { targets: { openapi: { out: name } } } }));
        const document = read(cwd, name).replace(/(.*)CONTACT_SUPPORT/s, "$1RETRY");
        write(cwd, {
          ...catalog(api, { sections: { targets: undefined, verify: { openapi: [name] } } }),
          [name]: document,
        });
        const input = `${size(document.length)} \`${name}\`, ${count(errors)} errors`;
        yield timed("`check`: `openapi-drift`", input, ...measure(findingsJob(cwd, "openapi-drift", 1)));
      }
    }
  },
};
