import assert from "node:assert/strict";

import { background } from "../harness/background.ts";
import { assertHas, sample } from "../harness/measure.ts";
import { atLeast, type Benchmark, compared, faster, rate, time } from "../harness/report.ts";
import { release, run } from "../harness/tools.ts";

export const failure: Benchmark = {
  name: "failure",
  method: "from an error with one argument to the envelope's bytes, with a new request id. Both use uuid's `fast-rng`.",
  *rows() {
    const program = release("faultbook-benchmarks", "failure");
    const [ours, peer] = sample(
      5,
      () => Number(run([program, "faultbook"])),
      () => Number(run([program, "json"])),
    );
    yield compared("Building and serializing a failure", ours, "`json!` with `Uuid::new_v4`", peer, time, faster(2));
  },
};

function requestsPerSecond(url: string): number {
  const report = run(["wrk", "--threads=1", "--connections=64", "--duration=1s", url]);
  assert.doesNotMatch(report, /Non-2xx|Socket errors/);
  return Number(/Requests\/sec:\s*(\S+)/.exec(report)?.[1]);
}

export const route: Benchmark = {
  name: "route",
  method:
    "wrk, with 64 connections on loopback, against a server of one thread that has no log subscriber. The bodies are equally long.",
  async *rows() {
    using server = background([release("faultbook-benchmarks", "routes")]);
    const [failing, fixed] = [await server.lineAfter("failing "), await server.lineAfter("fixed ")];
    const [answer, fixedAnswer] = [await fetch(failing), await fetch(fixed)];
    const body = await answer.text();
    assertHas(body, '"ok":false', answer.headers.get("x-request-id") ?? "a request id");
    assert.equal(body.length, (await fixedAnswer.text()).length);

    const [ours, peer] = sample(
      7,
      () => requestsPerSecond(failing),
      () => requestsPerSecond(fixed),
    );
    yield compared("A failing axum route, with the layer", ours, "fixed bytes, no layer", peer, rate, atLeast(0.85));
  },
};
