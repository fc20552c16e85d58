import { join } from "node:path";
import { pathToFileURL } from "node:url";

import type { Page } from "playwright-core";

import { launchBrowser } from "../../tests/support/browser.ts";
import { read } from "../harness/files.ts";
import { generated, lastCode } from "../harness/jobs.ts";
import { assertHas, median } from "../harness/measure.ts";
import { type Benchmark, count, size, timed } from "../harness/report.ts";
import { syntheticApi } from "../inputs/api.ts";
import { catalog } from "../inputs/catalog.ts";

const VISITS = 3;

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
      for (const errors of [300, 3000, 30_000]) {
        const api = syntheticApi(errors);
        const file = join(
          generated(catalog(api, { sections: { targets: { docs: { out: "docs" } } } })),
          "docs/index.html",
        );
        const code = lastCode(api);
        const visits: { open: number; search: number; typo: number }[] = [];
        while (visits.length < VISITS) {
          const page = await browser.newPage();
          await page.goto(pathToFileURL(file).href);
          const open = await secondsToShow(page, "ACCESS_POLICY_");
          // A reader takes a moment to start typing, in which the page builds its index.
          await page.waitForTimeout(200);
          const search = await secondsToShow(page, code, code.toLowerCase().replaceAll("_", " "));
          visits.push({ open, search, typo: await secondsToShow(page, code, `${code}D`) });
          await page.close();
        }
        const input = `${count(errors)} errors, ${size(Buffer.byteLength(read(file)))}`;
        yield timed("The reference page: open", input, median(visits.map((visit) => visit.open)));
        yield timed("The reference page: search", input, median(visits.map((visit) => visit.search)));
        yield timed("The reference page: search with a typo", input, median(visits.map((visit) => visit.typo)));
      }
    } finally {
      await browser.close();
    }
  },
};
