import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root } from "./support/cli.js";
import { bundle, generateFixture, loadClient, type WireError } from "./support/typescript.js";

const FIXTURE = "tests/fixtures/clients";
const out = join(generateFixture(FIXTURE), "contracts");
const mobile = loadClient(out, "mobile-app");
const [en, ko] = [mobile.locale("en"), mobile.locale("ko")];

const limitExceeded = mobile.buildFailure("ORDER_LIMIT_EXCEEDED", { limit: 3 }).error;
const failing = (changes: object) => JSON.stringify({ ok: false, error: { ...limitExceeded, ...changes } });
const withContext = (error: WireError, error_context: WireError["error_context"]) => ({ ...error, error_context });

test("a response is a success or a failure, as text or parsed", () => {
  assert.deepEqual(mobile.readApiResult(200, '{"ok":true,"data":null}'), { type: "success", data: null });
  assert.deepEqual(mobile.readApiResult(201, { ok: true, data: 0, added: 1 }), { type: "success", data: 0 });
  assert.deepEqual(mobile.readApiResult(200, `\uFEFF${failing({})}`), { type: "failure", error: limitExceeded });
});

test("a status outside 2xx never yields a code, and neither does a body that is no envelope", () => {
  for (const status of [0, 199, 300, 401, 502, NaN]) {
    assert.deepEqual(mobile.readApiResult(status, failing({})), { type: "transport", status });
  }
  const bodies = ["", "<html>", "null", "[]", '{"ok":true}', '{"ok":"true","data":1}', '{"ok":false}', undefined];
  for (const body of [...bodies, failing({ request_id: 7 }), "[".repeat(100_000)]) {
    assert.deepEqual(mobile.readApiResult(200, body), { type: "transport", status: 200 });
  }
});

test("what this build does not know exactly is unrecognized, and keeps its action and request id", () => {
  for (const changes of [
    { error_code: "ORDER_NEW" },
    { error_code: "constructor" },
    { error_code: "__proto__" },
    { error_code: "ORDER_REFUND_LOCKED", error_action: "FIX_REQUEST", error_context: {} },
    { error_action: "UPDATE_APP" },
    { error_source: "AUTH" },
    { error_context: { limit: 3, added: 1 } },
    { error_context: { limit: "3" } },
    { error_context: [] },
    { error_context: null },
    { request_id: "req_1" },
    { message: "added" },
  ]) {
    const sent = { ...limitExceeded, ...changes };
    const result = mobile.readApiResult(200, failing(changes));
    assert.equal(result.type, "unrecognized", JSON.stringify(changes));
    assert.deepEqual([result.error.error_action, result.error.request_id], [sent.error_action, sent.request_id]);
    assert.equal(mobile.isErrorData(sent), false);
    assert.doesNotMatch(mobile.formatErrorMessage(result.error, en), /[{}]|undefined/);
  }
  assert.equal(mobile.isErrorData({ ...mobile.buildFailure("AUTH_TOKEN_EXPIRED").error, error_context: [] }), false);
});

test("an older client sends the user to sign in for a newer code, and has its request id", () => {
  const added = "errors:\n  AUTH_DEVICE_REVOKED: { source: AUTH, surfaces: [MOBILE_APP], action: LOGIN_REQUIRED, messageKey: relay_refused }\n";
  const catalog = readFileSync(join(root, FIXTURE, "catalog.yaml"), "utf8").replace("errors:\n", added);
  const newer = loadClient(join(generateFixture(FIXTURE, { "catalog.yaml": catalog }), "contracts"));
  const sent = newer.buildFailure("AUTH_DEVICE_REVOKED", {}, "req_123e4567-e89b-42d3-a456-426614174000");

  const signIns: string[] = [];
  const read = mobile.createApiBoundary({ LOGIN_REQUIRED: (error) => signIns.push(error.request_id) });
  assert.deepEqual(read(200, JSON.stringify(sent)), { type: "handled", action: "LOGIN_REQUIRED", requestId: sent.error.request_id });
  assert.deepEqual(signIns, [sent.error.request_id]);
});

test("the boundary passes on all that no handler takes", () => {
  const read = mobile.createApiBoundary({ LOGIN_REQUIRED: "caller", RETRY: () => assert.fail("not a RETRY") });
  assert.equal(read(200, mobile.buildFailure("AUTH_TOKEN_EXPIRED")).type, "failure");
  assert.equal(read(200, failing({ error_action: "toString" })).type, "unrecognized");
  assert.equal(read(503, failing({ error_action: "RETRY" })).type, "transport");
  assert.equal(read(200, { ok: true, data: 1 }).type, "success");
});

test("a handler may be a method of a class", () => {
  class Session {
    expiredAt = "";
    LOGIN_REQUIRED(error: WireError) {
      this.expiredAt = error.request_id;
    }
  }
  const [session, sent] = [new Session(), mobile.buildFailure("AUTH_TOKEN_EXPIRED")];
  assert.equal(mobile.createApiBoundary(session as never)(200, sent).type, "handled");
  assert.equal(session.expiredAt, sent.error.request_id);
});

test("in plain JavaScript, a call that the types would refuse says what it needs", () => {
  const signIn = () => "signed in";
  for (const handlers of [undefined, {}, { handlers: { LOGIN_REQUIRED: signIn } }, { LOGIN_REQUIRED: "screen" }]) {
    assert.throws(() => mobile.createApiBoundary(handlers as never), /handlers\.LOGIN_REQUIRED to be a function or "caller"/);
  }
  assert.throws(() => mobile.createApiBoundary({ LOGIN_REQUIRED: signIn, RETRY: true as never }), /handlers\.RETRY/);
  for (const locale of [undefined, "ko", { en, ko }]) {
    assert.throws(() => mobile.formatErrorMessage(limitExceeded, locale as never), /needs a locale module/);
  }
  assert.throws(() => mobile.formatErrorMessage(mobile.readApiResult(200, failing({})) as never, en), /needs the `error`/);
  assert.throws(() => mobile.matchLocale(["en", "ko"], "ko_KR" as never), /`available` to be an array/);
});

test("what is no API error at all gives the fallback", () => {
  for (const error of [undefined, null, new Error("offline"), { ...limitExceeded, error_context: null }]) {
    assert.equal(mobile.formatErrorMessage(error as never, en), "Something went wrong.");
  }
});

test("a locale module serves as its default export does", () => {
  const { default: locale, ...named } = ko;
  assert.deepEqual(named, { pluralRule: undefined, ...locale });
});

test("values are shown as they are, zero and empty text too", () => {
  const show = (code: string, context: object) => mobile.formatErrorMessage(mobile.buildFailure(code, context).error, en);
  assert.equal(show("ORDER_ITEM_REPLACED", { title: "$& {substitute}", substitute: "$$" }), "$& {substitute} $$");
  assert.equal(show("ORDER_ITEM_REPLACED", { title: "", substitute: 0 }), " 0");
  assert.equal(show("ORDER_ITEM_REPLACED", { title: "Tea", substitute: 12345.5 }), "Tea 12345.5");
  assert.equal(show("ORDER_LIMIT_EXCEEDED", { limit: 0 }), "Ordering is closed.");
  assert.equal(show("ORDER_LIMIT_EXCEEDED", { limit: 1200 }), "You can place 1,200 orders.");
});

test("an unknown code or a missing value gives the surface's own fallback", () => {
  const admin = loadClient(out, "admin-web");
  for (const context of [{}, { limit: null }, { limit: "3" }, { limit: [3] }]) {
    assert.equal(mobile.formatErrorMessage(withContext(limitExceeded, context), ko), "문제가 생겼어요.");
  }
  assert.equal(admin.formatErrorMessage(limitExceeded, admin.locale("ko")), "The back office hit a snag.");
  assert.equal(loadClient(out).locale("en").fallback, "Something went wrong.");
  assert.equal(mobile.formatErrorMessage(withContext(limitExceeded, { limit: 2, added: 1 }), en), "You can place 2 orders.");
});

test("text without a translation follows the default locale's plural rule", () => {
  assert.equal(mobile.formatErrorMessage(withContext(limitExceeded, { limit: 1 }), ko), "You can place 1 order.");
});

test("a device's locale is matched among the catalog's tags, other tags or loaded locales", () => {
  assert.equal(mobile.matchLocale("ko_KR"), "ko");
  assert.equal(mobile.matchLocale("zh-TW", ["en", "zh", "zh-Hant"]), "zh-Hant");
  assert.equal(mobile.matchLocale(undefined), "en");
  assert.equal(mobile.matchLocale("fr", [ko, en]), en);
  assert.equal(mobile.matchLocale("fr", [ko]), ko);
});

test("an entry has the codes that reach it, and a predicate for each that it handles", () => {
  const offered = (surface: string) => {
    const client = loadClient(out, surface);
    const predicates = Object.keys(client).filter((name) => /^is(?!ErrorData$|ApiEnvelope$)/.test(name));
    return [Object.keys(client.API_ERROR_CODE).length, ...predicates];
  };
  assert.deepEqual(offered("mobile-app"), [3, "isOrderLimitExceeded"]);
  assert.deepEqual(offered("admin-web"), [2, "isOrderRefundLocked"]);
  assert.deepEqual(offered(""), [5, "isOrderLimitExceeded", "isOrderRefundLocked"]);
  assert.deepEqual(mobile.API_ERROR_DEFINITION["ORDER_LIMIT_EXCEEDED"], {
    code: "ORDER_LIMIT_EXCEEDED",
    source: "ORDER",
    surfaces: ["MOBILE_APP"],
    action: "CONTACT_SUPPORT",
    messageKey: "limit_exceeded",
    messageArgContextKeys: ["limit"],
  });
});

test("a predicate checks the whole error, not the code alone", () => {
  const { isOrderLimitExceeded } = mobile as unknown as { isOrderLimitExceeded: (error: unknown) => boolean };
  const others = [withContext(limitExceeded, {}), mobile.buildFailure("AUTH_TOKEN_EXPIRED").error, null];
  assert.deepEqual([limitExceeded, ...others].map(isOrderLimitExceeded), [true, false, false, false]);
});

test("buildFailure makes any code valid, and refuses what the server never sends", () => {
  for (const code of Object.keys(mobile.API_ERROR_CODE)) assert.ok(mobile.isApiEnvelope(mobile.buildFailure(code)), code);
  assert.throws(() => mobile.buildFailure("ORDER_REFUND_LOCKED"), /not a code of this entry point/);
  assert.throws(() => mobile.buildFailure("AUTH_TOKEN_EXPIRED", { secret: 1 }), /never sends/);
  assert.throws(() => mobile.buildFailure("ORDER_LIMIT_EXCEEDED", { limit: NaN }), /never sends/);
});

test("the mobile bundle has nothing of the admin's, and the guard alone brings no text", () => {
  const modules = ["index", "testing", "locales/en", "locales/ko"];
  const everything = bundle(out, modules.map((name, i) => `import * as m${i} from "./src/mobile-app/${name}"; console.log(m${i});`).join(""));
  assert.match(everything, /ORDER_LIMIT_EXCEEDED[^]*다시 로그인/);
  assert.doesNotMatch(everything, /refund|relay|back office|환불/i);

  const guard = bundle(out, 'import { isErrorData } from "./src/mobile-app/index"; console.log(isErrorData);');
  assert.equal(guard.split("ORDER_LIMIT_EXCEEDED").length, 2);
  assert.doesNotMatch(guard, /limit_exceeded|Intl|transport|hant/);
});
