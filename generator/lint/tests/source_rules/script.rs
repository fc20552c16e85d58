use crate::project::{CLIENT, FACADE, Project, SERVER, assert_each, assert_snapshot};

const TOUCHES_CODES: &str = r#"
    if (error.error_code === "AUTH_TOKEN_EXPIRED") signIn();
    if ('AUTH_TOKEN_EXPIRED' != result?.error?.error_code) go();
    const expired = `AUTH_TOKEN_EXPIRED`;
    const escaped = "AUTH_TOKEN_\u0045XPIRED";
    const gone = "CART_LOCKED";
    if (error.error_code === API_ERROR_CODE.AUTH_TOKEN_EXPIRED) signIn();
    if (kind === API_ERROR_CODE.AUTH_TOKEN_EXPIRED) signIn();
    if (error["error_code"] === wanted) go();
    if ((error as ErrorData).error_code! === "AUTH_TOKEN_EXPIERD") go();
    if (String(error.error_code).toLowerCase() === "auth_token_expired") go();
    if ((error?.error_code ?? "NONE") === wanted) go();
    if (error.error_code.startsWith("AUTH_")) signIn();
    if (/^AUTH_/.test(error.error_code)) signIn();
    if (RETRYABLE.includes(error.error_code)) retry();
    switch (error.error_code) { case wanted: go(); }
    const code = error.error_code; if (code === wanted) go();
    const { error: { error_code: code } } = result; if (code === wanted) go();
    let code; code = error.error_code; if (code === wanted) go();
    const matches = ({ error_code }) => error_code === wanted;
    function hasFailureErrorCode(failure, code) { return failure.error_code === code; }
    const handlers = { AUTH_TOKEN_EXPIRED: signIn };
    const handlers = { [API_ERROR_CODE.AUTH_TOKEN_EXPIRED]: signIn };
    if (/^AUTH_TOKEN_EXPIRED$/.test(text)) signIn();
    const error_code = `${source}_${cause}`;
    const error_code = `AUTH_${cause}`;
    enum Known { Expired = "AUTH_TOKEN_EXPIRED" }
    const code = `AUTH_TOKEN_${state}`;
    const code = "CART_" + what + "_EXCEEDED";
    const code = `${source}_TOKEN_EXPIRED`;
    error.error_code = "NETWORK_DOWN";
    const changed = { ...error, error_code: API_ERROR_CODE.SERVER_UNEXPECTED };
    const view = <When code="AUTH_TOKEN_EXPIRED" />;
    const view = <p>{error.error_code === wanted && <Retry />}</p>;
"#;

#[test]
fn feature_code_may_not_touch_codes() {
    assert_each(CLIENT, "tsx", &["raw-error-code"], TOUCHES_CODES);
}

#[test]
fn a_facade_may_touch_codes() {
    assert_each(FACADE, "tsx", &[], TOUCHES_CODES);
}

#[test]
fn ordinary_feature_code_passes() {
    let cases = r#"
        // if (error.error_code === "AUTH_TOKEN_EXPIRED") signIn();
        /** Sent as "AUTH_TOKEN_EXPIRED". */ const a = 1;
        if (isAuthTokenExpired(error) || error.error_action === "LOGIN_REQUIRED") signIn();
        const key = "AUTH_STORAGE_KEY", note = "got AUTH_TOKEN_EXPIRED from the server";
        const variable = `AUTH_${name}_SECRET`, other = "AUTH_" + name + "_URL", type = `${name}_EXPIRED`;
        console.error("failed", error.error_code, `${error.error_code} (${error.request_id})`);
        console.error("failed: " + error.error_code);
        track({ error_code: error.error_code, error_action: error.error_action });
        track({ error: { error_code: error.error_code } });
        const { error_code, error_action } = error; track({ error_code, error_action });
        function report(error_code) { track({ error_code }); }
        const view = <p title={error.error_code}>{error.error_code} <code>AUTH_TOKEN_EXPIRED</code> isn't (</p>;
        const labels = { error_code: "Error code", error_action: "Action" };
        const initial = { error_code: null, error_action: null };
        if (error.error_code !== undefined && typeof error.error_code === "string" && "error_code" in error) go();
        if (error.error_code === previous.error_code) skip();
        const key = API_ERROR_DEFINITION[error.error_code].messageKey; counts[error.error_code] += 1;
        type Expired = Extract<ErrorData, { error_code: "AUTH_TOKEN_EXPIRED" }>;
        interface Failure { ok: false; error: { error_code: string; error_action: string } }
        function show(error: ErrorData<"AUTH_TOKEN_EXPIRED">) { read<"AUTH_TOKEN_EXPIRED">(error); }
        export type ErrorCode = ErrorData["error_code"]; export type { ApiErrorCode } from "./api";
        export { ApiErrorCode, type getErrorCode } from "./api";
        export const ErrorCodeBadge = ({ error }) => error.error_code;
        export const ErrorCode = ({ error }) => <code>{error.error_code}</code>;
        export default function ErrorCode({ error }) { return error.error_code; }
        export function summary(errors) { return errors.map((error) => { return error.error_code; }).join(); }
        export function formatErrorCode(error) { return `#${error.error_code}`; }
        export enum ErrorCode { CameraBusy }
        const parsed = { ok: false, error: "The date is not valid." };
        if (picker.errorCode === "permission" || error.code === "ENOENT" || intent.resultCode === -1) go();
        if (error.message === "Network request failed") go();
        { const code = error.error_code; log(code); } if (code === 404) go();
        const code = error.error_code; keys.filter((code) => code === "Enter");
        const text = formatErrorMessage(error, en); if (text !== "" && text.length > 80 && !shown.has(text)) show(text);
        const placeholder = "Please sign in again.";
        log(response.result_code);
        class ApiFailure { constructor(data) { this.error_code = data.error_code; } }
    "#;
    assert_each(CLIENT, "tsx", &[], cases);
}

#[test]
fn generic_helpers_may_not_be_exported() {
    let cases = r#"
        export function getErrorCode(error) { return read(error); }
        export const getApiErrorCode = (error) => read(error);
        export async function hasApiErrorCode(error, code) {}
        export const ERROR_CODE = codes, unrelated = 1;
        export const { isErrorCode } = helpers;
        function hasFailureErrorCode() {} export { hasFailureErrorCode };
        export { API_ERROR_CODE as ERROR_CODES } from "@shop/contracts";
        export default function extractErrorCode() {}
        export const api = { getErrorCode() {} };
        export class Api { static getErrorCode() {} private hasErrorCode() {} }
        export enum ErrorCode { AuthTokenExpired }
        module.exports = { getErrorCode };
        exports.hasErrorCode = () => {};
        export * as ERROR_CODE from "./codes";
        export enum ErrorCode { Expired = API_ERROR_CODE.AUTH_TOKEN_EXPIRED }
        export class Api { getErrorCode = (error) => read(error); }
        export namespace Api { export function getErrorCode() {} }
        export const reasonOf = (error) => error.error_code;
        export const reasonOf = ({ error_code }) => error_code;
        export const reasonOf = function (error) { const code = error.error_code; return code; };
        export default function reasonOf(error) { if (isErrorData(error)) return error.error_code; return null; }
    "#;
    assert_each(CLIENT, "ts", &["generic-error-helper"], cases);
    assert_each(FACADE, "ts", &["generic-error-helper"], cases);
    let tests = "
        export { has as failedWith }; function has(e, code) { return isErrorData(e) && e.error_code === code; }
        export const isAmong = (e, ...codes) => codes.includes(e.error_code);
    ";
    assert_each(FACADE, "ts", &["generic-error-helper"], tests);
}

#[test]
fn a_facade_may_export_the_contract_and_predicates() {
    let cases = r#"
        export { API_ERROR_CODE, API_ERROR_DEFINITION, isErrorData, type ErrorData } from "@shop/contracts";
        export * from "@shop/contracts";
        const hasFailureErrorCode = (e, code) => e.error_code === code; export const isExpiredFailure = (e) => hasFailureErrorCode(e, API_ERROR_CODE.AUTH_TOKEN_EXPIRED);
        export const isSessionOver = (e) => SESSION_CODES.includes(e.error_code);
        export const isExpired = (e) => isErrorData(e) && e.error_code === API_ERROR_CODE.AUTH_TOKEN_EXPIRED;
    "#;
    assert_each(FACADE, "ts", &[], cases);
}

#[test]
fn no_branch_may_depend_on_a_message_or_a_legacy_code() {
    let cases = r#"
        if (formatErrorMessage(error, en) === expected) go();
        if (formatErrorMessage(error, en).toLowerCase().includes("sign in")) go();
        import { formatErrorMessage as text } from "./api"; if (/sign in/.test(text(error, en))) go();
        const text = api.formatErrorMessage(error, en); switch (text) { case "Nope": go(); }
        if (message === "Please sign in again.") go();
        if (toast.text == `다시 로그인해 주세요.`) go();
        if (message.includes("Please sign in again")) go();
        if (message.startsWith("Your cart holds at most")) go();
        const EXPIRED = "Please sign in again."; if (message === EXPIRED) go();
        if (/^Please sign in again/.test(message)) go();
        if (["Nope", "Please sign in again."].includes(message)) go();
        const text = await formatErrorMessage(error, en); if (text.replace(".", "") === expected) go();
        if (response.result_code && response.ok) readLegacy();
        if (response.result_code === -1) go();
        if (response.result_code !== undefined) readLegacy();
        if (!response.result_code) go();
        if (typeof response.result_code === "number") readLegacy();
        const result = "result_code" in body ? readLegacy(body) : read(body);
        if (Number(response.data.result_code) < 0) go();
        const { result_msg } = response; if (result_msg.includes("expired")) go();
        switch (response.result_code) { case 401: go(); }
    "#;
    assert_each(CLIENT, "js", &["message-branch"], cases);
    assert_each(FACADE, "js", &["message-branch"], cases);
}

#[test]
fn a_client_may_not_make_failures() {
    let cases = r#"
        const failure = { ok: false, error: { error_code: code } };
        const error = { error_code: "NETWORK_DOWN", error_action: "RETRY" };
        const body = '{"ok":false,"error":{"error_code":"NETWORK_DOWN"}}';
        import { buildFailure } from "@shop/contracts/mobile-app/testing";
    "#;
    assert_each(CLIENT, "ts", &["hand-built-error"], cases);
    assert_each(FACADE, "ts", &["hand-built-error"], cases);
}

#[test]
fn a_server_passes_descriptors_to_the_boundary() {
    let allowed = r#"
        return response_error(res, ERROR_CATALOG.CART_ITEM_LIMIT_EXCEEDED, { limit });
        res.json({ ok: true, data });
    "#;
    assert_each(SERVER, "ts", &[], allowed);
    let raw = r#"
        response_error(res, "AUTH_TOKEN_EXPIRED");
        response_error(res, "anything");
        response_error(res, ERROR_CODE.AUTH_TOKEN_EXPIRED);
        response_error(res, ERROR_CATALOG.AUTH_TOKEN_EXPIRED.code);
        response_error(res, `${source}_${cause}`);
        response_error(res, `AUTH_${cause}`);
        buildErrorData(error_code);
    "#;
    assert_each(SERVER, "ts", &["raw-error-code"], raw);
    let built = r#"
        res.json({ error: { error_code, error_action, error_context } });
        res.json({ error: { error_code: e.error_code, error_action: e.error_action, error_context: {} } });
        res.json({ ok: false, error });
        res.json({ error_code: code });
    "#;
    assert_each(SERVER, "ts", &["hand-built-error"], built);
}

#[test]
fn findings_say_how_to_mend() {
    let screen = r#"export function getErrorCode(result) {
  if (result.error.error_code === "CART_ITEM_LIMIT_EXCEEDED") return 1;
  if (result.error.error_code.startsWith(prefix)) return 2;
  if (result.message === "다시 로그인해 주세요.") return "CART_LOCKED";
  return { ok: false, error: { error_code: code } };
}
"#;
    assert_snapshot("client", &Project::new(CLIENT, &[("app/cart.ts", screen)]).rendered());
}
