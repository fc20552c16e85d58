import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";

import type { Browser, BrowserContextOptions, Page } from "playwright-core";

import { launchBrowser } from "./browser.ts";
import { faultbook, root } from "./cli.ts";

/** The target exactly as the manual gives it. */
const TARGET = /```yaml\n(.*?)```/s.exec(readFileSync(join(root, "docs/reference-pages.md"), "utf8"))?.[1] ?? "";

/** Generates the pages, and nothing else, for the catalog in `folder`, and gives the address of the HTML one. */
export function generatePage(folder: string): string {
  const path = join(folder, "catalog.yaml");
  writeFileSync(path, readFileSync(path, "utf8").replace(/^targets:.*/ms, "") + TARGET);
  faultbook(folder, ["generate"]);
  return pathToFileURL(join(folder, "generated/docs/index.html")).href;
}

/** A way to open pages during a file's tests. They fail if a page throws, logs or fetches anything. */
export function useBrowser(): (address: string, options?: BrowserContextOptions) => Promise<Page> {
  let browser: Browser;
  const faults: string[] = [];
  before(async () => {
    browser = await launchBrowser();
  });
  after(async () => {
    await browser.close();
    assert.deepEqual(faults, []);
  });
  return async (address, options = {}) => {
    const page = await browser.newPage(options);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => {
      if (!request.isNavigationRequest()) faults.push(`fetched ${request.url()}`);
    });
    await page.goto(address, { timeout: 120_000 });
    return page;
  };
}

/** What the page shows for a paste. */
export interface Answer {
  status: string;
  codes: string[];
  /** The codes that the status calls exact. */
  exact: string[];
  opened: string | undefined;
}

/** Pastes each text in turn, within the page, so that thousands take no round trips. */
export function answersTo(page: Page, pastes: string[]): Promise<Answer[]> {
  return page.getByRole("searchbox").evaluate(
    (field: HTMLInputElement, texts) =>
      texts.map((text) => {
        // As on a real paste. Setting the value would drop line breaks instead.
        field.value = text.replaceAll("\n", " ");
        field.dispatchEvent(new Event("input", { bubbles: true }));
        const status = document.querySelector("[role=status]")?.textContent.trim() ?? "";
        const codes = Array.from(document.querySelectorAll("summary .code"), (code) => code.textContent);
        const leading = /The first (?:is an|(\d+) are) exact/.exec(status);
        const exact = status.includes("Exact match") ? codes : codes.slice(0, leading ? Number(leading[1] ?? 1) : 0);
        return { status, codes, exact, opened: document.querySelector("[open] .code")?.textContent };
      }),
    pastes,
    { timeout: 0 },
  );
}
