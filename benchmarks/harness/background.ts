import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

export interface Background {
  /** Waits for the next line of standard output that starts with `prefix`, and returns the rest of it. */
  lineAfter: (prefix: string) => Promise<string>;
  [Symbol.dispose]: () => void;
}

/** Starts a program that runs until it is disposed of. */
export function background([program = "", ...args]: string[], cwd?: string): Background {
  const child = spawn(program, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async lineAfter(prefix) {
      for (;;) {
        const line = await lines.next();
        assert.ok(!line.done, `${program} ended before it printed "${prefix}"`);
        if (line.value.startsWith(prefix)) return line.value.slice(prefix.length);
      }
    },
    [Symbol.dispose]: () => child.kill(),
  };
}
