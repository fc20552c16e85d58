import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";

import { read, scratch } from "./files.ts";

/** A command to time, with the proof that it did its work. */
export interface Job {
  cwd: string;
  command: string[];
  /** The exit status that it must have; 0 by default. */
  status?: number;
  /** Runs before each run, untimed. */
  prepare?: () => void;
  /** Throws unless the run, which printed `output` on either stream, did the work. */
  verify: (output: string) => void;
}

export interface Cost {
  seconds: number;
  peakBytes: number;
}

/** A job has run often enough once it has reached both figures of any of these. */
const ENOUGH = [
  { runs: 21, seconds: 0 },
  { runs: 7, seconds: 1 },
  { runs: 3, seconds: 20 },
  { runs: 1, seconds: 40 },
];

/** Shows that each part works, with figures that are not fit to publish. */
export const ONCE = "--once";
const isOnce = process.argv.includes(ONCE);

const reports = scratch();

/** Times one run with hyperfine, since starting a process from Node takes as long as a small job. */
export function measureOnce(job: Job): Cost {
  job.prepare?.();
  const [memoryFile, timeFile] = [`${reports}/memory`, `${reports}/time.json`];
  const command = job.command.map((word) => JSON.stringify(word)).join(" ");
  const args = [
    ...["--format=%M", `--output=${memoryFile}`, "hyperfine", "--shell=none", "--runs=1", "--style=none"],
    ...["--ignore-failure", "--output=inherit", `--export-json=${timeFile}`, command],
  ];
  const { error, status, stdout, stderr } = spawnSync("time", args, {
    cwd: job.cwd,
    encoding: "utf8",
    maxBuffer: 1 << 29,
  });
  if (error) throw new Error("cannot run GNU time", { cause: error });
  assert.equal(status, 0, stderr);

  const output = stdout + stderr;
  const [result] = (JSON.parse(read(timeFile)) as { results: [{ mean: number; exit_codes: [number] }] }).results;
  const [exit] = result.exit_codes;
  assert.equal(exit, job.status ?? 0, `${command} exited with ${exit}:\n${output.slice(0, 2000)}`);
  job.verify(output);
  return { seconds: result.mean, peakBytes: 1024 * Number(read(memoryFile)) };
}

/** Each job's median cost. The jobs take turns, so that a busy moment falls on all of them. */
export function measure<const Jobs extends Job[]>(...jobs: Jobs): { [Index in keyof Jobs]: Cost } {
  const entries = jobs.map((job) => ({ job, runs: [] as Cost[] }));
  for (let due = entries; due.length > 0; due = due.filter(({ runs }) => !isEnough(runs))) {
    for (const { job, runs } of due) runs.push(measureOnce(job));
  }
  return entries.map(({ runs }) => ({
    seconds: median(runs.map((run) => run.seconds)),
    peakBytes: median(runs.map((run) => run.peakBytes)),
  })) as { [Index in keyof Jobs]: Cost };
}

function isEnough(costs: Cost[]): boolean {
  const spent = costs.reduce((sum, cost) => sum + cost.seconds, 0);
  return isOnce || ENOUGH.some(({ runs, seconds }) => costs.length >= runs && spent >= seconds);
}

/** Each probe's median figure over `rounds` turns, for work that is timed from within. */
export function sample<const Probes extends (() => number)[]>(
  rounds: number,
  ...probes: Probes
): { [Index in keyof Probes]: number } {
  const figures = Array.from({ length: isOnce ? 1 : rounds }, () => probes.map((probe) => probe()));
  return probes.map((_, index) => median(figures.flatMap((round) => round[index] ?? []))) as {
    [Index in keyof Probes]: number;
  };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

/** Like `assert.match`, without a large output in the message. */
export function assertHas(text: string, ...parts: string[]): void {
  for (const part of parts) assert.ok(text.includes(part), `expected ${part} in:\n${text.slice(0, 2000)}`);
}
