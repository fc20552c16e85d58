import assert from "node:assert/strict";

import { appWithPackage, bundle, ENTRY } from "../harness/client.ts";
import { write } from "../harness/files.ts";
import { type Benchmark, timed } from "../harness/report.ts";
import { node, run } from "../harness/tools.ts";
import { errorData, syntheticApi } from "../inputs/api.ts";
import { pluralMessage, plurals } from "../inputs/shapes.ts";

/** Prints, for each way to treat an error, the seconds per call and what the calls gave. */
const PROGRAM = `import { IntlMessageFormat } from "intl-messageformat";
import { formatErrorMessage, readApiResult } from "${ENTRY}";
import en from "${ENTRY}/locales/en";
import samples from "./samples.json";

function time(inputs, work) {
  const results = inputs.map(work);
  const started = performance.now();
  let calls = 0;
  for (; performance.now() - started < 500; calls += inputs.length) inputs.forEach(work);
  return { seconds: (performance.now() - started) / 1000 / calls, results };
}

const parsed = samples.map(({ error, text }) => ({ error, format: new IntlMessageFormat(text, "en") }));
const bodies = samples.map(({ error }) => JSON.stringify({ ok: false, error }));
console.log(JSON.stringify({
  ours: time(samples, ({ error }) => formatErrorMessage(error, en)),
  peer: time(parsed, ({ error, format }) => format.format(error.error_context)),
  reading: time(bodies, (body) => readApiResult(200, body).type),
}));
`;

type Timings = Record<"ours" | "peer" | "reading", { seconds: number; results: string[] }>;

export const messages: Benchmark = {
  name: "messages",
  method: "one call, in Node. Each message has one to three plurals, and intl-messageformat has parsed it beforehand.",
  *rows() {
    const api = syntheticApi(3000);
    const app = appWithPackage(plurals(api));
    const samples = api.errors
      .filter((error) => error.context.length > 0)
      .map((error) => ({ error: errorData(error), text: pluralMessage(error) }));
    write(app, { "samples.json": JSON.stringify(samples) });
    write(app, { "program.cjs": bundle(app, PROGRAM) });

    const { ours, peer, reading } = JSON.parse(run([node, "program.cjs"], app)) as Timings;
    assert.deepEqual(ours.results, peer.results);
    assert.deepEqual(new Set(reading.results), new Set(["failure"]));
    yield timed("`formatErrorMessage`", "3,000 codes", ours.seconds);
    yield timed("The same text by intl-messageformat", "3,000 codes", peer.seconds);
    yield timed("`readApiResult` of a failure", "3,000 codes", reading.seconds);
  },
};
