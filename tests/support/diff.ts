import { faultbook } from "./cli.js";

export interface Change {
  kind: string;
  code: string | null;
  surfaces: string[];
  breaks: string[];
}

export interface Diff {
  verdict: string;
  cutover: boolean;
  changes: Change[];
}

/** What `faultbook diff` says of the step from the catalog in one folder to that in another. */
export function diff(oldFolder: string, newFolder: string): Diff {
  return JSON.parse(faultbook(newFolder, ["diff", "--against", oldFolder, "--format", "json"], [0, 1])) as Diff;
}
