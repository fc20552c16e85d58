import { join } from "node:path";
import { pathToFileURL } from "node:url";

import type { Page } from "playwright-core";

import { launchBrowser } from "../../tests/support/browser.ts";
import { read } from "../harness/files.ts";
import { generated, lastCode } from "../harness/jobs.ts";
import { assertHas, median } from "../harness/measure.ts";
import { type Benchmark, count, size, timed } from "../harness/report.ts";
import { type Api, cyclic, message, range, syntheticApi } from "../inputs/api.ts";
import { catalog } from "../inputs/catalog.ts";

const VISITS = 3;

const CATALOGS = [
  { errors: 300, locales: ["en", "ko"] },
  { errors: 3000, locales: ["en", "ko", "ja", "de", "fr"] },
  { errors: 30_000, locales: ["en", "ko"] },
];

/** Ways to look for the last error, by the name of their row. */
function searches(api: Api): Record<string, string> {
  const code = lastCode(api);
  const text = message({ ...cyclic(api.errors, api.errors.length - 1), context: [] }, "en");
  const log = (bytes: number): string =>
    range(bytes / 50)
      .map((line) => `12:00:00 INFO request ${10_000_000 + line * 7} was served in 3 ms`)
      .join(" ");
  return {
    search: code.toLowerCase().replaceAll("_", " "),
    "search with a typo": `${code}D`,
    "a message in a 100 kB log": `${log(100_000)} ${text} 1 2 3`,
    "a message in a 1 MB log": `${log(1_000_000)} ${text} 1 2 3`,
  };
}

/** Types `query`, if there is one, and gives the seconds until `expected` is laid out in the results. */
async function secondsToShow(page: Page, expected: string, query = ""): Promise<number> {
  const { milliseconds, shown } = await page.locator("#query").evaluate((field: HTMLInputElement, text) => {
    const started = text === "" ? 0 : performance.now();
    if (text !== "") {
      field.value = text;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    const shown = document.getElementById("results")?.innerText ?? "";
    return { milliseconds: performance.now() - started, shown };
  }, query);
  assertHas(shown, expected);
  return milliseconds / 1000;
}

export const docsPage: Benchmark = {
  name: "docs-page",
  method: "headless Chromium, from the navigation or the keystroke until the results are laid out.",
  async *rows() {
    const browser = await launchBrowser();
    try {
      for (const { errors, locales } of CATALOGS) {
        const api = syntheticApi(errors);
        const file = join(
          generated(catalog(api, { locales, sections: { targets: { docs: { out: "docs" } } } })),
          "docs/index.html",
        );
        const times = new Map<string, number[]>();
        const record = (name: string, seconds: number) => times.set(name, [...(times.get(name) ?? []), seconds]);
        for (let visit = 0; visit < VISITS; visit += 1) {
          const page = await browser.newPage();
          await page.goto(pathToFileURL(file).href);
          record("open", await secondsToShow(page, "ACCESS_POLICY_"));
          // A reader takes a moment to start typing, in which the page builds its index.
          await page.waitForTimeout(200);
          for (const [name, query] of Object.entries(searches(api))) {
            record(name, await secondsToShow(page, lastCode(api), query));
          }
          await page.close();
        }
        const input = `${count(errors)} errors, ${locales.length} locales, ${size(Buffer.byteLength(read(file)))}`;
        for (const [name, seconds] of times) yield timed(`The reference page: ${name}`, input, median(seconds));
      }
    } finally {
      await browser.close();
    }
  },
};
