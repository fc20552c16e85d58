import assert from "node:assert/strict";
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test, type TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";

import { buildFailure } from "@faultbook/reference-contracts/mobile-app/testing";
import { buildSync } from "esbuild";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";

import { launchBrowser } from "../support/browser.js";
import { faultbook, root, scratch } from "../support/cli.js";

const CLIENT = "examples/web-client";

let client: string;
let server: ChildProcess | undefined;
let origin: string;
let browser: Browser | undefined;

/** The folders as a fresh clone has them, with nothing installed. */
function checkOut(...paths: string[]): string {
  const clone = scratch();
  const filter = (path: string) => !["node_modules", "dist"].includes(basename(path));
  for (const path of paths) cpSync(join(root, path), join(clone, path), { recursive: true, filter });
  return clone;
}

/** Does what the documented command does, except that the server is the one already built. */
before(async () => {
  assert.ok(readFileSync(join(root, "docs/web-client.md"), "utf8").includes(`\nnpm start --prefix ${CLIENT}\n`));
  const clone = checkOut(CLIENT, "generated/typescript");
  client = join(clone, CLIENT);
  const env = { ...process.env, npm_config_prefer_offline: "true" };
  execFileSync("npm", ["run", "prestart", "--prefix", CLIENT], { cwd: clone, env, encoding: "utf8", stdio: "pipe" });

  const start = /"start": "cargo run -p reference-server -- (.+)"/.exec(readFileSync(join(client, "package.json"), "utf8"));
  assert.ok(start?.[1]);
  const binary = resolve(root, process.env["CARGO_TARGET_DIR"] ?? "target", "debug/reference-server");
  // With reconciliation off, only a webhook can apply a promotion.
  const args = [...start[1].split(" "), "--listen", "127.0.0.1:0", "--reconcile-seconds", "0"];
  const started = spawn(binary, args, { cwd: client, env: { RUST_LOG: "error" }, stdio: ["ignore", "pipe", "inherit"] });
  server = started;
  for await (const line of createInterface(started.stdout)) {
    origin = line.replace("listening on ", "");
    break;
  }
  assert.ok(origin, "the server did not start");
  browser = await launchBrowser();
});

after(async () => {
  await browser?.close();
  if (server?.kill()) await once(server, "exit");
});

/** A new visitor's page. An uncaught exception in it fails the test. */
async function visit(t: TestContext, options: BrowserContextOptions = {}, script?: string): Promise<Page> {
  assert.ok(browser);
  const page = await browser.newPage({ locale: "en-US", baseURL: origin, ...options });
  const exceptions: Error[] = [];
  page.on("pageerror", (error) => exceptions.push(error));
  t.after(async () => {
    await page.close();
    assert.deepEqual(exceptions, []);
  });
  if (script !== undefined) {
    await page.route("/main.js", (route) => route.fulfill({ body: script, contentType: "text/javascript" }));
  }
  await page.goto("/");
  await page.locator(".shelf li").first().waitFor();
  return page;
}

const card = (page: Page, title: string) =>
  page.locator("section").filter({ has: page.getByRole("heading", { name: title, exact: true }) });
const press = (scope: Page | Locator, name: string) => scope.getByRole("button", { name, exact: true }).first().click();
const sees = (scope: Page | Locator, text: string) => scope.getByText(text).filter({ visible: true }).first().waitFor();
const hasFocus = (locator: Locator) => locator.evaluate((element) => element === document.activeElement);

/** Presses a button and gives the server's answer to the request at `path`. */
async function answerTo(page: Page, name: string, path: RegExp, scope: Page | Locator = page) {
  const [response] = await Promise.all([page.waitForResponse(path), press(scope, name)]);
  const requestId = await response.headerValue("x-request-id");
  assert.ok(requestId);
  return { requestId, body: await response.text(), sent: response.request().postData() };
}

async function useSandbox(page: Page, control: string, confirmation: string): Promise<void> {
  await press(card(page, "Sandbox"), control);
  await sees(card(page, "Sandbox"), confirmation);
}

/** Waits for a text, and then until no card has a request under way. */
async function settles(page: Page, text: string): Promise<void> {
  await sees(page, text);
  await page.waitForFunction(() => document.querySelector('[aria-disabled="true"]') === null);
}

/** The addresses of the requests from now on that match `path`. */
function requestsTo(page: Page, path: RegExp): string[] {
  const urls: string[] = [];
  page.on("request", (request) => path.test(request.url()) && urls.push(request.url()));
  return urls;
}

/** A double click with a quick server: all that the first click starts is over before the second. */
async function doubleClick(target: Locator, between: () => Promise<void>): Promise<void> {
  const { mouse } = target.page();
  await target.click();
  await between();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

async function buyDuringOutage(t: TestContext, page: Page): Promise<void> {
  t.after(() => api("PUT", "/sandbox/providers", "", { mode: "accept" }));
  await useSandbox(page, "Take down", "The providers are down.");
  await press(page, "Buy");
  await settles(page, "Check payment");
}

/** Calls the server without the page, and gives the `data` of a success. */
async function api(method: string, path: string, token: string, body: unknown = {}): Promise<Record<string, string>> {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const response = await fetch(origin + path, { method, headers, body: JSON.stringify(body) });
  return ((await response.json()) as { data: Record<string, string> }).data;
}

async function newMember(): Promise<string> {
  const { token } = await api("POST", "/sandbox/members", "");
  assert.ok(token);
  return token;
}

async function assertNotice(scope: Locator, message: string, action: string, requestId: string): Promise<void> {
  const notice = scope.getByRole("status");
  await sees(notice, message);
  assert.equal(await notice.locator("code").innerText(), action);
  assert.equal(await notice.locator("samp").innerText(), requestId);
}

/** The page, bundled with the package of a catalog that does not have `code` yet. */
function scriptFromBefore(code: string): string {
  const clone = checkOut("catalog", "examples/reference-server/openapi.json");
  const entries = join(clone, "catalog/entries/auth.yaml");
  writeFileSync(entries, readFileSync(entries, "utf8").replaceAll(code, "AUTH_TOKEN_REVOKED"));
  faultbook(clone, ["generate"]);
  const alias = { "@faultbook/reference-contracts": join(clone, "generated/typescript/src") };
  const entryPoints = [join(client, "src/main.ts")];
  const { outputFiles } = buildSync({ entryPoints, bundle: true, format: "esm", alias, write: false });
  return outputFiles.map((file) => file.text).join("");
}

test("a purchase is credited once, however fast the button is pressed", async (t) => {
  const page = await visit(t);
  await sees(page, "Your balance 0 cans");
  const purchases = requestsTo(page, /sandbox\/purchases/);
  const verified = page.waitForResponse(/charge\/verify/);
  const buy = page.getByRole("button", { name: "Buy" }).nth(1);
  await buy.evaluate((button: HTMLElement) => {
    button.click();
    button.click();
  });
  await sees(page, "Your balance 100 cans");
  await sees(page, "You paid $9.99. Thank you for your first purchase!");
  assert.equal(await card(page, "Cans").locator("samp").innerText(), await (await verified).headerValue("x-request-id"));

  await doubleClick(buy, () => settles(page, "Your balance 200 cans"));
  await buy.focus();
  await page.keyboard.down("Enter");
  await settles(page, "Your balance 300 cans");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await settles(page, "Your balance 300 cans");
  assert.equal(purchases.length, 3);
});

test("a double click on Check payment does not pay again", async (t) => {
  const page = await visit(t);
  const purchases = requestsTo(page, /sandbox\/purchases/);
  await buyDuringOutage(t, page);
  await useSandbox(page, "Bring back", "The providers are back.");
  await doubleClick(page.getByRole("button", { name: "Check payment" }), () => settles(page, "You paid ₩5,500."));
  await settles(page, "Your balance 50 cans");
  assert.equal(purchases.length, 1);
});

test("a paid proof that has not reached the server outlasts a reload and an expired sign-in", async (t) => {
  const page = await visit(t);
  const purchases = requestsTo(page, /sandbox\/purchases/);
  await page.route(/charge\/verify/, (route) => route.abort());
  await press(page, "Buy");
  await sees(page, "Check payment");
  await page.reload();
  await settles(page, "The service did not answer.");
  await page.unroute(/charge\/verify/);

  await useSandbox(page, "Expire now", "find the sign-in expired");
  await press(page, "Check payment");
  await press(page, "Sign in as the member");
  await settles(page, "Your balance 50 cans");
  await page.reload();
  await settles(page, "Your balance 50 cans");
  assert.deepEqual([purchases.length, await page.getByRole("button", { name: "Buy" }).count()], [1, 3]);
});

test("a proof that met an outage is still there after a reload", async (t) => {
  const page = await visit(t);
  await buyDuringOutage(t, page);
  await page.reload();
  await settles(page, "We could not confirm your payment.");
  await useSandbox(page, "Bring back", "The providers are back.");
  await press(page, "Check payment");
  await sees(page, "Your balance 50 cans");
});

test("of the errors that lead to support, only a review ends a kept proof", async (t) => {
  const page = await visit(t);
  await settles(page, "Your balance 0 cans");
  for (const [pressed, code, offered] of [
    ["Buy", "PAYMENT_PROVIDER_NOT_CONFIGURED", 2],
    ["Check payment", "SERVER_UNEXPECTED", 2],
    ["Check payment", "PAYMENT_IN_REVIEW", 3],
  ] as const) {
    const json = buildFailure(code);
    await page.route(/charge\/verify/, (route) => route.fulfill({ json }), { times: 1 });
    await Promise.all([page.waitForResponse(/charge\/verify/), press(page, pressed)]);
    await settles(page, json.error.error_action);
    assert.equal(await page.getByRole("button", { name: "Buy" }).count(), offered, code);
  }
});

test("the answer to one proof leaves a newer one that another tab has kept", async (t) => {
  const page = await visit(t);
  await settles(page, "Your balance 0 cans");
  const newer = JSON.stringify({ route: "/charge/verify", body: { chargeId: "newer", receiptId: "newer" } });
  await page.route(/charge\/verify/, async (route) => {
    await page.evaluate((proof) => {
      for (const key of Object.keys(localStorage)) if (key.includes("proof")) localStorage.setItem(key, proof);
    }, newer);
    await route.continue();
  });
  await press(page, "Buy");
  await settles(page, "Your balance 50 cans");
  assert.equal(await page.getByRole("button", { name: "Check payment" }).count(), 1);
});

test("each of the five ways to pay credits, and the admin can tell the charges apart", async (t) => {
  const page = await visit(t);
  const completions = requestsTo(page, /\/charge\//);
  const methods = ["Bootpay", "Hecto", "Payverse", "App Store", "Google Play"];
  for (const [n, label] of methods.entries()) {
    await settles(page, `Your balance ${50 * n} cans`);
    await page.getByLabel("Pay with").selectOption({ label });
    await press(page, "Buy");
  }
  await sees(page, "Your balance 250 cans");
  assert.equal(new Set(completions).size, 5);

  await page.getByRole("link", { name: "Admin" }).click();
  const member = await page.evaluate(() => localStorage.getItem("member"));
  const rows = card(page, "Charges").getByRole("listitem").filter({ hasText: `Member ${member ?? ""}` });
  await rows.nth(4).waitFor();
  const texts = (await rows.allInnerTexts()).reverse();
  assert.equal(new Set(texts).size, 5);
  for (const [n, method] of methods.entries()) assert.ok(texts[n]?.includes(method), texts[n]);
});

test("a failure is in the device's language, with its argument, and follows a switch", async (t) => {
  const page = await visit(t, { locale: "ko-KR", permissions: ["clipboard-read", "clipboard-write"] });
  assert.equal(await page.locator("html").getAttribute("lang"), "ko");
  for (let allowed = 0; allowed < 3; allowed++) await answerTo(page, "심사 요청", /auth-reviews/);
  const { requestId } = await answerTo(page, "심사 요청", /auth-reviews/);
  await assertNotice(card(page, "인증 심사"), "인증 심사는 3번까지 요청할 수 있어요.", "CONTACT_SUPPORT", requestId);

  await page.getByRole("radio", { name: "English" }).check();
  const review = card(page, "Identity review");
  await assertNotice(review, "You can ask for 3 identity reviews at most.", "CONTACT_SUPPORT", requestId);
  assert.equal(await page.locator("html").getAttribute("lang"), "en");
  assert.deepEqual(await review.getByRole("button").allInnerTexts(), ["Copy request id"]);
  await press(review, "Copy request id");
  await sees(review, "Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), requestId);
});

test("an expired sign-in leads to the sign-in card, and back", async (t) => {
  const page = await visit(t);
  await sees(page, "Your balance 0 cans");
  await useSandbox(page, "Expire now", "find the sign-in expired");
  const { requestId } = await answerTo(page, "Buy", /purchases/);
  await assertNotice(card(page, "Sign in"), "Your sign-in has expired.", "LOGIN_REQUIRED", requestId);
  assert.equal(await card(page, "Cans").count(), 0);
  assert.ok(await hasFocus(page.getByRole("heading", { name: "Sign in" })));

  await press(page, "Sign in as the member");
  await press(page, "Buy");
  await sees(page, "Your balance 50 cans");
});

test("a code that is newer than the page is handled by its action", async (t) => {
  const script = scriptFromBefore("AUTH_TOKEN_EXPIRED");
  assert.doesNotMatch(script, /AUTH_TOKEN_EXPIRED/);
  const page = await visit(t, {}, script);
  await sees(page, "Your balance 0 cans");
  await useSandbox(page, "Expire now", "find the sign-in expired");
  const { requestId, body } = await answerTo(page, "Buy", /purchases/);
  assert.match(body, /AUTH_TOKEN_EXPIRED/);
  await assertNotice(card(page, "Sign in"), "Something went wrong.", "LOGIN_REQUIRED", requestId);
});

test("an action that is newer than the page leads to support", async (t) => {
  const page = await visit(t);
  const error = { ...buildFailure("SERVER_UNEXPECTED").error, error_code: "SERVER_APP_TOO_OLD", error_action: "UPDATE_APP" };
  await page.route(/auth-reviews/, (route) => route.fulfill({ json: { ok: false, error } }));
  await press(page, "Ask for a review");
  await assertNotice(card(page, "Identity review"), "Something went wrong.", "CONTACT_SUPPORT", error.request_id);
});

test("a payment that could not be confirmed is sent again with the same proof", async (t) => {
  const page = await visit(t);
  await useSandbox(page, "Take down", "The providers are down.");
  const failed = await answerTo(page, "Buy", /charge\/verify/);
  await useSandbox(page, "Bring back", "The providers are back.");
  await assertNotice(card(page, "Cans"), "We could not confirm your payment.", "RETRY", failed.requestId);

  await page.route(/charge\/verify/, (route) => route.abort(), { times: 1 });
  await press(page, "Try again");
  await sees(page, "The service did not answer.");

  await page.route(/charge\/verify/, (route) => route.fulfill({ json: buildFailure("PAYMENT_PENDING") }), { times: 1 });
  await press(page, "Try again");
  await sees(page, "Payment under way");

  const credited = await answerTo(page, "Check payment", /charge\/verify/);
  assert.equal(credited.sent, failed.sent);
  await sees(page, "Your balance 50 cans");
});

test("signing asks for a name, keeps it through a switch and shows it as text, at phone width", async (t) => {
  const page = await visit(t, { viewport: { width: 320, height: 640 } });
  await press(page, "Open a contract");
  const { requestId } = await answerTo(page, "Sign", /complete/);
  await assertNotice(card(page, "Contract"), "Please add your signature.", "FIX_REQUEST", requestId);
  const field = page.getByRole("textbox");
  assert.ok(await hasFocus(field));
  assert.equal(await field.getAttribute("aria-invalid"), "true");

  for (const invisible of ["\u3164", "\u200b"]) {
    await field.fill(invisible);
    assert.match((await answerTo(page, "Sign", /complete/)).body, /CONTRACT_SIGNATURE_REQUIRED/);
    await settles(page, "Please add your signature.");
  }

  const name = `<b>김하늘</b> & $& ${"o".repeat(80)}`;
  await field.fill(name);
  await page.getByRole("radio", { name: "한국어" }).check();
  await field.press("Enter");
  await sees(page, "계약을 체결했어요.");
  await sees(page, `${name} 님이`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("a contract is in the reader's language", async (t) => {
  const page = await visit(t, { locale: "ko-KR" });
  await press(page, "계약서 열기");
  await sees(page, "연차 사용촉진 안내");
  assert.doesNotMatch(await page.getByRole("article").innerText(), /[a-z]{3}/i);
});

test("after a lost answer, a corrected name is not shown as the signature, and the admin sees it signed", async (t) => {
  const page = await visit(t);
  const { body } = await answerTo(page, "Open a contract", /sandbox\/promotions/);
  await page.route(/complete$/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.getByRole("textbox").fill("Ada Lovelase");
  await press(page, "Sign");
  await settles(page, "The service did not answer.");
  await page.getByRole("textbox").fill("Ada Lovelace");
  await press(page, "Sign");
  await sees(page.getByRole("article"), "Already signed");
  assert.doesNotMatch(await card(page, "Contract").innerText(), /Ada/);

  await page.getByRole("link", { name: "Admin" }).click();
  const { contractId } = (JSON.parse(body) as { data: { contractId: string } }).data;
  const signed = card(page, "Contracts").getByRole("listitem").filter({ hasText: contractId }).getByText("Signed");
  while ((await signed.count()) === 0) await press(card(page, "Contracts"), "Reload");
});

test("the end of a signer's session closes the contract and leaves the member signed in", async (t) => {
  const page = await visit(t);
  const expired = buildFailure("AUTH_SIGNER_SESSION_EXPIRED");
  await page.route(/complete$/, (route) => route.fulfill({ json: expired }));
  await press(page, "Open a contract");
  await press(page, "Sign");
  await assertNotice(card(page, "Contract"), "Your signing session has ended.", "LOGIN_REQUIRED", expired.error.request_id);
  await sees(page, "Open a contract");
  await press(page, "Buy");
  await sees(page, "Your balance 50 cans");
});

test("a refund takes the cans back, and a second admin's stale list reloads", async (t) => {
  const [page, other] = [await visit(t), await visit(t)];
  await press(page, "Buy");
  await sees(page, "Your balance 50 cans");
  const newest = (admin: Page) => card(admin, "Charges").getByRole("listitem").first();
  for (const admin of [page, other]) {
    await admin.getByRole("link", { name: "Admin" }).click();
    await sees(newest(admin), "Paid");
  }

  await press(newest(page), "Refund");
  await press(page.getByRole("dialog"), "Refund");
  await sees(page, "The charge is refunded.");
  await sees(newest(page), "Refunded");
  await page.getByRole("link", { name: "Member" }).click();
  await sees(page, "Your balance 0 cans");

  await press(newest(other), "Refund");
  const { requestId } = await answerTo(other, "Refund", /refund$/, other.getByRole("dialog"));
  await sees(newest(other), "Refunded");
  await assertNotice(card(other, "Charges"), "This payment has already been refunded.", "FIX_REQUEST", requestId);
});

test("a double click on Refund in a scrolled list asks about that charge, and the list stays where it is", async (t) => {
  const token = await newMember();
  for (let n = 0; n < 12; n++) {
    const { body } = await api("POST", "/sandbox/purchases", token, { route: "/charge/verify" });
    await api("POST", "/charge/verify", token, body);
  }
  const page = await visit(t);
  const refunds = requestsTo(page, /refund$/);
  await page.getByRole("link", { name: "Admin" }).click();
  const list = card(page, "Charges").getByRole("list");
  const row = list.getByRole("listitem").nth(9);
  const chargeId = /Charge (\S+)/.exec(await row.innerText())?.[1];
  assert.ok(chargeId);
  const dialog = page.getByRole("dialog");

  await doubleClick(row.getByRole("button"), () => sees(dialog, chargeId));
  await press(dialog, "Cancel");
  await dialog.waitFor({ state: "detached" });
  assert.deepEqual(refunds, []);

  const scrolled = await list.evaluate((element) => element.scrollTop);
  assert.ok(scrolled > 0);
  await press(row, "Refund");
  await doubleClick(dialog.getByRole("button", { name: "Refund" }), () => settles(page, "The charge is refunded."));
  await sees(row, "Refunded");
  assert.deepEqual(refunds, [`${origin}/admin/charges/${chargeId}/refund`]);
  assert.deepEqual([await list.evaluate((element) => element.scrollTop), await dialog.count()], [scrolled, 0]);
});

test("an admin sees a payment that is in review, and closes it", async (t) => {
  const route = "/charge/google";
  const { body } = await api("POST", "/sandbox/purchases", await newMember(), { route });
  await api("POST", route, await newMember(), body);
  const page = await visit(t);
  await page.getByRole("link", { name: "Admin" }).click();
  const payments = card(page, "Payments in review");
  while ((await payments.getByRole("listitem").count()) === 0) await press(payments, "Reload");
  await settles(page, "the payment is for another order or buyer");
  await sees(payments, "Provider Google");
  await press(payments, "Close");
  await press(page.getByRole("dialog"), "Close");
  await sees(payments, "Nothing is waiting.");
});

test("a refused webhook is requeued, and its promotion is applied", { timeout: 120_000 }, async (t) => {
  const page = await visit(t);
  await useSandbox(page, "Refuse", "Webhooks are refused.");
  const { body } = await answerTo(page, "Open a contract", /sandbox\/promotions/);
  const { data } = JSON.parse(body) as { data: Record<"promotionId" | "contractId" | "adminToken", string> };
  const { promotionId, contractId, adminToken } = data;
  const promotion = async () => {
    const headers = { authorization: `Bearer ${adminToken}` };
    return (await page.request.get(`/promotions/${promotionId}`, { headers })).text();
  };
  await page.getByRole("textbox").fill("Ada");
  await press(page, "Sign");
  await sees(page, "The contract is signed.");

  await page.getByRole("link", { name: "Admin" }).click();
  const webhooks = card(page, "Webhooks in review");
  const rows = webhooks.getByRole("listitem");
  // The contract has two events: that it awaits its signer, and that it is complete.
  while ((await rows.count()) < 2) await press(webhooks, "Reload");
  for (const type of ["signer_waiting", "contract.completed"]) await sees(rows.filter({ hasText: contractId }), type);
  assert.match(await promotion(), /"status":"awaiting_signature"/);

  await useSandbox(page, "Accept", "Webhooks are accepted.");
  for (let left = await rows.count(); left > 0; left--) {
    await press(webhooks, "Requeue");
    await rows.nth(left - 1).waitFor({ state: "detached" });
    await sees(webhooks, "It is back in the queue.");
  }
  while (!(await promotion()).includes('"status":"applied"')) await setTimeout(50);
});

test("Swagger UI names each error, says how to sign in, and offers bodies that work", async (t) => {
  const page = await visit(t, { viewport: { width: 1280, height: 1600 } });
  await page.goto("/docs/");
  await page.locator(".auth-wrapper").getByRole("button", { name: "Authorize" }).click();
  const tokens = { "/sandbox/members": await newMember(), "/sandbox/admins": "sandbox-admin-token", SIGN_API_KEY: "sandbox-sign-api-key" };
  for (const [source, token] of Object.entries(tokens)) {
    const scheme = page.locator(".auth-container").filter({ hasText: source });
    await scheme.getByRole("textbox").fill(token);
    await scheme.getByRole("button", { name: "Apply credentials" }).click();
  }
  await press(page, "Close");

  for (const id of ["createCharge", "createAppleCharge", "createSandboxPurchase", "sendPromotion", "sendContract"]) {
    const operation = page.locator(`.opblock[id$="-${id}"]`);
    await operation.locator(".opblock-summary-control").click();
    await operation.getByRole("button", { name: "Try it out" }).click();
    const [response] = await Promise.all([page.waitForResponse((it) => it.request().method() === "POST"), press(operation, "Execute")]);
    assert.match(await response.text(), /^\{"ok":true/, id);
  }

  const documented = page.locator('.opblock[id$="-createCharge"] .responses-table:not(.live-responses-table)');
  await sees(documented, "Take the user to sign-in.");
  await documented.getByRole("tab", { name: "Schema" }).click();
  await press(documented, "Expand all");
  for (const text of ["Failure", "PAYMENT_PRODUCT_UNKNOWN", "This product is not on sale."]) await sees(documented, text);
});

test("the bundle has no code that only servers exchange", () => {
  const script = readFileSync(join(client, "dist/main.js"), "utf8");
  assert.match(script, /CONTRACT_SIGNATURE_REQUIRED/);
  assert.doesNotMatch(script, /CONTRACT_REQUEST_CONFLICT/);
});
