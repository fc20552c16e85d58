import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join, relative } from "node:path";
import { runInThisContext } from "node:vm";

import { buildSync } from "esbuild";
import ts from "typescript";

import type { ResponseHeaders } from "../../templates/typescript/runtime/headers.js";
import type { LocaleOption, RequestedLocales } from "../../templates/typescript/runtime/locales.js";
import type { Locale } from "../../templates/typescript/runtime/messages.js";
import type { HandledResult, Result } from "../../templates/typescript/runtime/result.js";
import type { ResponseExtras } from "../../templates/typescript/runtime/samples.js";
import type { FailureEnvelope, WireError } from "../../templates/typescript/runtime/wire.js";
import type { WireResponse } from "../../templates/typescript/runtime/write.js";
import { faultbook, root, scratch, writeFiles } from "./cli.js";

export type { Locale, WireError };

/** An entry point of any generated package, without the types that depend on its catalog. */
export interface Entry {
  API_ERROR_CODE: Record<string, string>;
  API_ERROR_DEFINITION: Record<string, unknown>;
  isErrorData: (value: unknown) => boolean;
  isApiEnvelope: (value: unknown) => boolean;
  readApiResult: (status: number, body: unknown, headers?: ResponseHeaders) => Result<unknown, WireError>;
  createApiBoundary: (
    handlers: Record<string, "caller" | ((error: WireError) => void)>,
  ) => (status: number, body: unknown) => Result<unknown, WireError> | HandledResult;
  formatErrorMessage: (error: WireError, locale: Locale) => string;
  matchLocale: (requested: RequestedLocales, available?: LocaleOption[]) => LocaleOption | undefined;
}

interface Testing {
  buildFailure: (code: string, context?: object, requestId?: string) => FailureEnvelope<WireError>;
  buildResponse: (code: string, context?: object, requestId?: string, extras?: ResponseExtras) => WireResponse;
}

/** A scratch copy of `fixture`, a folder given from the repository's root, after `faultbook generate`. */
export function generateFixture(fixture: string, changedFiles: Record<string, string> = {}): string {
  const folder = scratch();
  cpSync(join(root, fixture), folder, { recursive: true });
  writeFiles(folder, changedFiles);
  faultbook(folder, ["generate"]);
  return folder;
}

/** The package in `out` as `surface`, such as `"mobile-app"`, sees it. Without one, its root entry. */
export function loadClient(out: string, surface = "") {
  const load = (module: string) => evaluate(join(out, "src", surface, `${module}.ts`));
  return {
    ...(load("index") as Entry),
    ...(load("testing") as Testing),
    locale: (tag: string) => load(`locales/${tag}`) as Locale & { default: Locale },
  };
}

function evaluate(source: string): unknown {
  const { outputFiles } = buildSync({ entryPoints: [source], bundle: true, globalName: "exported", write: false });
  return runInThisContext(`(() => { ${outputFiles.map((file) => file.text).join("")} return exported; })()`);
}

/** `source` and its imports, which resolve from `folder`, as one minified script. */
export function bundle(folder: string, source: string): string {
  const stdin = { contents: source, resolveDir: folder, loader: "ts" } as const;
  const { outputFiles } = buildSync({ stdin, bundle: true, minify: true, charset: "utf8", target: "es2019", write: false });
  return outputFiles.map((file) => file.text).join("");
}

/** What `script` prints on Hermes, React Native's engine. */
export function runOnHermes(script: string): string {
  const folder = scratch({ "script.js": script });
  const platform = process.platform === "darwin" ? "osx-bin" : "linux64-bin";
  const hermes = join(root, "node_modules/hermes-engine-cli", platform, "hermes");
  return execFileSync(hermes, ["-w", join(folder, "script.js")], { encoding: "utf8", maxBuffer: 1 << 30 });
}

const STRICTEST = {
  target: "es2020",
  lib: ["es2020"],
  module: "nodenext",
  types: [],
  strict: true,
  declaration: true,
  emitDeclarationOnly: true,
  erasableSyntaxOnly: true,
  exactOptionalPropertyTypes: true,
  isolatedModules: true,
  noPropertyAccessFromIndexSignature: true,
  noUncheckedIndexedAccess: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  skipDefaultLibCheck: true,
};

/** What the compiler, at its strictest, says about `files` in `folder`. `options` are as in a tsconfig. */
export function typeErrors(folder: string, files: string[], options: object = {}): string[] {
  const converted = ts.convertCompilerOptionsFromJson({ ...STRICTEST, ...options }, folder);
  const program = ts.createProgram(
    files.map((file) => join(folder, file)),
    converted.options,
  );
  return [...converted.errors, ...ts.getPreEmitDiagnostics(program)].map(({ file, start, code, messageText }) => {
    const line = file ? file.getLineAndCharacterOfPosition(start ?? 0).line + 1 : 0;
    const text = ts.flattenDiagnosticMessageText(messageText, "\n").slice(0, 2000);
    return `${relative(folder, file?.fileName ?? folder)}:${line}: TS${code} ${text}`;
  });
}

/** Every source of the package in `out`, for {@link typeErrors}. */
export function sourcesOf(folder: string, out: string): string[] {
  return ts.sys.readDirectory(join(folder, out, "src"), [".ts"]).map((file) => relative(folder, file));
}

/** Declares `same<A, B>(true)`, which compiles only if each type is assignable to the other and neither is loose. */
export const SAME = `
type Same<A, B> = 0 extends 1 & (A | B) ? false : [A, B] extends [B, A] ? true : false;
declare function same<A, B>(proof: Same<A, B>): void;
`;
