// Prints Markdown on standard output, and its progress on standard error.
import { type Benchmark, COMPARED, type Row, type Section, table, tableLine, TIMED } from "./harness/report.ts";
import { describeMachine } from "./harness/tools.ts";
import { check, diff, generate, scaling, typespec } from "./targets/commands.ts";
import { guard, narrowing } from "./targets/client.ts";
import { failure, route } from "./targets/runtime.ts";
import { rustBuild } from "./targets/rust-build.ts";
import { server } from "./targets/server.ts";
import { docsPage } from "./wide/docs-page.ts";
import { LIMITED, limits } from "./wide/limits.ts";
import { messages } from "./wide/messages.ts";
import { serverBuild } from "./wide/server-build.ts";
import { shapes } from "./wide/shapes.ts";
import { openapiDrift, sourceRules } from "./wide/verify.ts";
import { smallCommands, watch } from "./wide/workflow.ts";

const SECTIONS: Section[] = [
  {
    name: "targets",
    title: "Beside the peers",
    columns: COMPARED,
    benchmarks: [generate, typespec, check, diff, scaling, rustBuild, failure, route, guard, narrowing, server],
  },
  {
    name: "wide",
    title: "Other features and inputs",
    columns: TIMED,
    benchmarks: [shapes, sourceRules, openapiDrift, watch, smallCommands, docsPage, messages, serverBuild],
  },
  { name: "limits", title: "At the limits", columns: LIMITED, benchmarks: [limits] },
];

const METHOD =
  "- Method: release builds. A command's figures are the medians of 7 to 21 runs of the whole process, taken in " +
  "turns with its peer's, and each run's result is checked. The synthetic API has a third as many operations as " +
  "errors, six errors to an operation, two clients and two locales.";

const USAGE = [
  "Usage: scripts/benchmark [NAME...]",
  "Needs Linux with hyperfine, GNU time, wrk and Chromium. Without a name, everything runs.",
  ...SECTIONS.map(({ name, benchmarks }) => `  ${name}: ${benchmarks.map((benchmark) => benchmark.name).join(" ")}`),
].join("\n");

/** One that fails is reported in its table, and the others still run. */
async function collect(benchmark: Benchmark): Promise<Row[]> {
  const rows: Row[] = [];
  const started = performance.now();
  try {
    for await (const row of benchmark.rows()) {
      console.error(tableLine(row));
      rows.push(row);
    }
  } catch (error) {
    console.error(error);
    rows.push([`\`${benchmark.name}\``, "**failed**"]);
    process.exitCode = 1;
  }
  console.error(`${benchmark.name} took ${Math.round((performance.now() - started) / 1000)} s`);
  return rows;
}

const names = process.argv.slice(2);
const known = SECTIONS.flatMap((section) => [section, ...section.benchmarks]).map(({ name }) => name);
if (!names.every((name) => known.includes(name))) {
  console.error(USAGE);
  process.exit(names.includes("--help") ? 0 : 2);
}

const parts = [`${describeMachine()}\n${METHOD}`];
for (const section of SECTIONS) {
  const isWhole = names.length === 0 || names.includes(section.name);
  const chosen = section.benchmarks.filter(({ name }) => isWhole || names.includes(name));
  if (chosen.length === 0) continue;
  const rows: Row[] = [];
  for (const benchmark of chosen) rows.push(...(await collect(benchmark)));
  const notes = chosen.map(({ name, method }) => `- \`${name}\`: ${method}`);
  parts.push(`## ${section.title}`, table(section.columns, rows), notes.join("\n"));
}
console.log(parts.join("\n\n"));
