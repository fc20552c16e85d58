import { scratch } from "../harness/files.ts";
import { findingsJob, generateJob } from "../harness/jobs.ts";
import { measure } from "../harness/measure.ts";
import { type Benchmark, count, timed } from "../harness/report.ts";
import { syntheticApi } from "../inputs/api.ts";
import { misspelled, SHAPES } from "../inputs/shapes.ts";

export const shapes: Benchmark = {
  name: "shapes",
  method: "the synthetic API in other layouts, and with a mistake for every error.",
  *rows() {
    for (const errors of [300, 3000]) {
      const api = syntheticApi(errors);
      for (const [shape, layOut] of Object.entries(SHAPES)) {
        const files = layOut(api);
        const name = "catalog.json" in files ? "catalog.json" : "catalog.yaml";
        yield timed(
          "`generate`",
          `${count(errors)} errors, ${shape}`,
          ...measure(generateJob(api, files, "--catalog", name)),
        );
      }
      const broken = scratch(misspelled(api));
      for (const format of ["human", "json"]) {
        const [cost] = measure(findingsJob(broken, "reference-unknown", errors, "--format", format));
        yield timed(`\`check --format ${format}\``, `${count(errors)} misspelled codes`, cost);
      }
    }
  },
};
