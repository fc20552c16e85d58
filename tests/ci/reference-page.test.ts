import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import type { Browser, BrowserContextOptions, Page } from "playwright-core";

import { launchBrowser } from "../support/browser.ts";
import { faultbook, largeCatalog, root, scratch } from "../support/cli.ts";

const MARKUP = `</script><script>document.title = "ran"</script><img src=x onerror="document.title = 'ran'"> &amp;`;

/** The target exactly as the manual gives it. */
const target = /```yaml\n(.*?)```/s.exec(readFileSync(join(root, "docs/reference-pages.md"), "utf8"))?.[1] ?? "";

const small = scratch({
  "catalog.yaml": `
format: 1
name: ${JSON.stringify(MARKUP)}
version: 1.0.0
sources: { AUTH: Sign-in., CRON: Unused., MEMBER: Profiles. }
contextKeys: { limit: number }
retired: [AUTH_OLD]
errors:
  AUTH_EXPIRED: { source: AUTH, surfaces: [SHARED_API], action: LOGIN_REQUIRED, messageKey: expired }
  AUTH_MARKUP: { source: AUTH, surfaces: [ADMIN_WEB], action: RETRY, messageKey: markup }
  MEMBER_LIMIT: { source: MEMBER, surfaces: [MOBILE_APP], action: CONTACT_SUPPORT, messageKey: limit, messageArgContextKeys: [name, limit] }
  MEMBER_LIMIT_SYNC: { source: MEMBER, surfaces: [], action: RETRY, messageKey: sync }
operations:
  requestReview:
    route: POST /members/me/reviews
    surfaces: [MOBILE_APP]
    errors: [MEMBER_LIMIT]
    handles: { MEMBER_LIMIT: Hide the button. }
defaultLocale: en
locales: { en: en.json, ko: ko.json, ja: ja.json }
${target}`,
  "en.json": JSON.stringify({
    "api.error.fallback": "Something went wrong.",
    expired: "Please sign in again.",
    markup: MARKUP,
    limit: "{name} can't ask for more than {limit, plural, one {# review} other {# reviews}} a week.",
    sync: "A week.",
  }),
  "ko.json": JSON.stringify({ limit: "{name}님은 심사를 {limit}번까지 요청할 수 있어요." }),
  "ja.json": JSON.stringify({ limit: "{name}さんは審査を{limit}回まで申請できます。" }),
});

let browser: Browser;
const faults: string[] = [];

before(async () => {
  faultbook(small, ["generate"]);
  browser = await launchBrowser();
});

after(async () => {
  await browser.close();
  assert.deepEqual(faults, []);
});

async function open(folder: string, hash = "", options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage(options);
  const address = pathToFileURL(join(folder, "generated/docs/index.html")).href;
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => {
    if (!request.url().startsWith(address)) faults.push(`fetched ${request.url()}`);
  });
  await page.goto(address + hash, { timeout: 120_000 });
  return page;
}

function withOnlyDocs(folder: string): string {
  const path = join(folder, "catalog.yaml");
  writeFileSync(path, readFileSync(path, "utf8").replace(/^targets:.*/ms, target));
  faultbook(folder, ["generate"]);
  return folder;
}

const codes = (page: Page): Promise<string[]> => page.locator("summary .code").allTextContents();
const status = (page: Page): Promise<string> => page.getByRole("status").innerText();
const facts = (page: Page): Promise<string> => page.locator("details[open] dl").innerText();

async function find(page: Page, query: string): Promise<string[]> {
  await page.getByRole("searchbox").fill(query);
  return codes(page);
}

test("a code, a log line or a message with its values finds the error", async () => {
  const page = await open(small);
  for (const query of [
    "member_limit",
    `12:00 {"ok":false,"error":{"error_code":"MEMBER_LIMIT","error_source":"MEMBER"}}`,
    "Ada Lovelace can’t ask for more than 1 review a week.",
    "It says: “Bo can't ask for more than 1,000 reviews a week” (req_1)",
    "ask for more than 12 reviews",
    "홍길동님은 심사를 3번까지 요청할 수 있어요.",
    "심사를 3번까지 요청",
    "山田さんは審査を3回まで申請できます。",
    "審査を3回まで",
    "POST /members/me/reviews",
  ]) {
    assert.equal((await find(page, query))[0], "MEMBER_LIMIT", query);
  }
  for (const fact of ["님은 심사를", "offer a way to reach support", "POST /members/me/reviews", "Hide the button."]) {
    assert.ok((await facts(page)).includes(fact), fact);
  }
  assert.ok((await find(page, "more than 7 reviews a week")).includes("MEMBER_LIMIT"));
  for (const query of ["zebra crossing", "???"]) assert.deepEqual(await find(page, query), []);
  await find(page, "AUTH_OLD");
  assert.match(await status(page), /AUTH_OLD is retired/);
  await find(page, "something went wrong");
  assert.match(await status(page), /fallback text/);
});

test("markup in the catalog shows as text", async () => {
  const page = await open(small, "#AUTH_MARKUP");
  assert.equal(await page.locator("details[open] dd").first().innerText(), MARKUP);
  assert.equal(await page.getByRole("heading").innerText(), MARKUP);
  assert.equal(await page.title(), `${MARKUP}: errors`);
  assert.match(await facts(page), /Not translated: shown in English/);
});

test("filters combine, and a client's filter has the shared errors", async () => {
  const page = await open(small);
  assert.deepEqual(await page.locator("#source option").allTextContents(), ["All", "AUTH", "MEMBER"]);
  await page.getByLabel("Surface").selectOption("MOBILE_APP");
  assert.deepEqual(await codes(page), ["AUTH_EXPIRED", "MEMBER_LIMIT"]);
  await page.getByLabel("Source").selectOption("MEMBER");
  assert.deepEqual(await codes(page), ["MEMBER_LIMIT"]);
  await page.getByLabel("Surface").selectOption("Server to server");
  assert.deepEqual(await codes(page), ["MEMBER_LIMIT_SYNC"]);
  await page.getByLabel("Action").selectOption("FIX_REQUEST");
  assert.deepEqual(await find(page, "week"), []);
  assert.equal(await status(page), "No error matches. The filters hide 2.");
});

test("the keyboard reaches every error and its link", async () => {
  const page = await open(small);
  await page.getByRole("heading").click();
  for (const key of ["/", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("link", { name: "#AUTH_MARKUP" }).waitFor();
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByText("1 of 4 errors.").waitFor();
  assert.ok(page.url().endsWith("#AUTH_MARKUP"));
  await page.keyboard.press("Escape");
  assert.equal((await codes(page)).length, 4);
  await page.keyboard.type("sign in");
  assert.deepEqual(await codes(page), ["AUTH_EXPIRED"]);
});

test("the colours follow the system", async () => {
  const page = await open(small);
  const background = (): Promise<unknown> => page.evaluate("getComputedStyle(document.body).backgroundColor");
  assert.equal(await background(), "rgb(246, 247, 249)");
  await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await background(), "rgb(15, 18, 24)");
});

test("Spark's errors filter as one types, at phone width too", async () => {
  const folder = withOnlyDocs(largeCatalog("spark", "4.0.0"));
  const page = await open(folder, "", { viewport: { width: 360, height: 740 } });
  assert.equal(await status(page), "1,659 errors.");
  await page.getByRole("searchbox").focus();
  const counts: number[] = [];
  for (const keys of ["di", "vi", "de by zero"]) {
    await page.keyboard.type(keys);
    counts.push(Number.parseInt((await status(page)).replace(",", "")));
  }
  assert.deepEqual(counts, [...new Set(counts)].sort((a, b) => b - a));
  assert.equal((await codes(page))[0], "SPARK_DIVIDE_BY_ZERO");

  type Sample = { error: { error_code: string }; text: { en: string } };
  const samples = JSON.parse(readFileSync(join(folder, "samples.json"), "utf8")) as Sample[];
  for (const { error, text } of samples.filter((_, index) => index % 50 === 0)) {
    assert.ok((await find(page, text.en)).slice(0, 3).includes(error.error_code), text.en);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
  }
});

test("30,000 errors are drawn as they come into view", async () => {
  const page = await open(withOnlyDocs(largeCatalog("synthetic", "30000")));
  assert.equal(await status(page), "30,000 errors.");
  assert.equal((await codes(page)).length, 50);
  await page.locator("details").last().scrollIntoViewIfNeeded();
  await page.locator("details").nth(99).waitFor();
  const last = (await codes(page)).at(-1) ?? "";
  assert.equal((await find(page, last))[0], last);
});
