// The stated limits of the other inputs: wires, recordings, documents, error lists and sheets.
import { type Files, write } from "../harness/files.ts";
import { type Api, cyclic, messageKey, range, syntheticApi } from "./api.ts";
import { catalog, mapping } from "./catalog.ts";
import { ERROR_LISTS } from "./error-lists.ts";
import { failureOn, har, ndjson, responses, writeRecording } from "./recordings.ts";

/** One input, and what a command must make of it. */
export interface Attempt {
  input: string;
  /** Writes the input into `folder`, and gives the command's arguments. */
  setUp: (folder: string) => string[];
  result: "read" | "refused";
  /** The command's exit status. */
  status: number;
  prints: RegExp;
}

type SetUp = Attempt["setUp"];

const MIB = 1 << 20;

const smallApi = (): Api => syntheticApi(30);

const accepted = (input: string, setUp: SetUp, prints: RegExp, status = 0): Attempt => ({ input, setUp, result: "read", status, prints });
const refused = (input: string, setUp: SetUp, prints: RegExp, status = 1): Attempt => ({ input, setUp, result: "refused", status, prints });

function command(files: () => Files, ...args: string[]): SetUp {
  return (folder) => {
    write(folder, files());
    return args;
  };
}

/** The mapping, its code and its context are three of the parts. */
function template(parts: number): SetUp {
  const failure = { code: "$code", context: "$context", ...mapping(range(parts - 3), (index) => [`key${index}`, "$action"]) };
  return command(() => catalog(syntheticApi(3000), { wire: { failure } }), "generate");
}

function recording(name: string, pieces: (api: Api) => Iterable<string>): SetUp {
  return (folder) => {
    const api = smallApi();
    write(folder, catalog(api, { wire: "problem" }));
    writeRecording(folder, name, pieces(api));
    return ["traffic", name];
  };
}

/** A declared failure, and then a success of `bytes` bytes with its line end, most of them small numbers. */
function longLine(bytes: number): SetUp {
  return recording("calls.ndjson", (api) => {
    const failure = failureOn(cyclic(api.operations, 0), cyclic(api.errors, 0));
    const line = JSON.stringify({ ...failure, status: 200, body: range(bytes / 2 - 100).fill(1) });
    return [...ndjson([failure]), line.padEnd(bytes - 1), "\n"];
  });
}

/** A declared failure, and then a success whose entry has `bytes` bytes, most of them one string. */
function longEntry(bytes: number): SetUp {
  return recording("session.har", (api) => {
    const failure = failureOn(cyclic(api.operations, 0), cyclic(api.errors, 0));
    const [start = "", first = "", second = "", end = ""] = har([failure, { ...failure, status: 200, body: "PADDING" }]);
    const padding = "x".repeat(bytes - (second.length - ",\n".length - "PADDING".length));
    return [start, first, second.replace("PADDING", padding), end];
  });
}

function unknownCodes(length: number): SetUp {
  return recording("calls.ndjson", (api) => {
    const others = syntheticApi(length + api.errors.length).errors.slice(api.errors.length);
    return ndjson(others.map((error) => failureOn(cyclic(api.operations, 0), error)));
  });
}

/** One operation, whose response is the schema `S0`, in at least `bytes` bytes. `generate` types it, and `check` verifies it. */
function document(name: "generate" | "check", schemas: () => object[], bytes = 0): SetUp {
  const content = { "application/json": { schema: { $ref: "#/components/schemas/S0" } } };
  const text = (): string =>
    JSON.stringify({
      openapi: "3.1.0",
      info: { title: "Large API", version: "1.0.0" },
      paths: { "/operations/0": { post: { operationId: "operation0", responses: { 200: { description: "Done.", content } } } } },
      components: { schemas: Object.fromEntries(schemas().map((schema, index) => [`S${index}`, schema])) },
    });
  const sections =
    name === "check" ? { targets: undefined, verify: { openapi: ["api.json"] } } : { targets: { typescript: { out: "out", openapi: "api.json" } } };
  return command(() => ({ ...catalog(smallApi(), { sections }), "api.json": text().padEnd(bytes) }), name);
}

const reference = (index: number): object => ({ $ref: `#/components/schemas/S${index}` });

/** Nearly 64 MiB of objects, each of which leads to two more. */
function schemaTree(): object[] {
  const length = 350_000;
  const child = (index: number): object => (index < length ? reference(index) : { type: "null" });
  return range(length).map((index) => ({
    type: "object",
    properties: { id: { type: "string" }, left: child(2 * index + 1), right: child(2 * index + 2) },
  }));
}

function schemaChain(depth: number): () => object[] {
  return () => [...range(depth).map((index) => ({ allOf: [reference(index + 1)] })), { type: "string" }];
}

function list(name: keyof typeof ERROR_LISTS, length: number): SetUp {
  return command(() => ({ [name]: ERROR_LISTS[name](syntheticApi(length)) }), "import", name, "--out", "out");
}

/** A translation of each of 50,000 messages, with a note that makes the sheet `bytes` long. */
function sheet(bytes: number): SetUp {
  const files = (): Files => {
    const api = syntheticApi(50_000);
    const rows = api.errors.map((error) => `\n${messageKey(error)},Changed ${error.context.map((key) => `{${key}}`).join(" ")},`.padEnd(1300, "x"));
    return { ...catalog(api), "ko.csv": `key,ko,note${rows.join("")}`.padEnd(bytes, "x") };
  };
  return command(files, "translations", "import", "ko.csv");
}

const WRITTEN = /outputs? up to date/;

export const INPUT_LIMITS: Record<string, Attempt[]> = {
  "Parts of a wire's template": [accepted("256, for 3,000 errors", template(256), WRITTEN), refused("257", template(257), /256/)],
  "A line of NDJSON": [
    accepted("16 MiB", longLine(16 * MIB), /Judged 2 responses/),
    refused("a byte more", longLine(16 * MIB + 1), /16 MiB/),
  ],
  "An entry of HAR": [
    accepted("128 MiB", longEntry(128 * MIB), /Judged 2 responses/),
    refused("a byte more", longEntry(128 * MIB + 1), /128 MiB/),
  ],
  "A recording: none": [
    accepted("a million entries of HAR", recording("session.har", (api) => har(responses(api, 1_000_000))), /Judged 1,?000,?000 responses/, 1),
  ],
  "Unknown codes that are named": [accepted("50,000 different ones", unknownCodes(50_000), /Judged 50,?000 responses/, 1)],
  "An OpenAPI document": [
    accepted("64 MiB", document("generate", schemaTree, 64 * MIB), WRITTEN),
    refused("a byte more", document("generate", schemaTree, 64 * MIB + 1), /64 MiB/),
  ],
  "Levels of a verified schema": [
    accepted("60 references, each in an `allOf`", document("check", schemaChain(60)), /^(?![^]*128 levels)[^]*openapi-drift/, 1),
    refused("100,000", document("check", schemaChain(100_000)), /128 levels/),
  ],
  "Codes in an imported list": [
    ...(["errors.csv", "errors.ts", "enum.ts", "ErrorCode.java", "ErrorCode.kt"] as const).map((name) =>
      accepted(`50,000 in \`${name}\``, list(name, 50_000), /Imported 50,?000 codes/),
    ),
    accepted("20,000 descriptors in one `errors.ts`", list("errors.ts", 20_000), /Imported 20,?000 codes/),
    refused("50,001", list("errors.csv", 50_001), /50,?000/),
  ],
  "A translator's sheet": [accepted("64 MiB", sheet(64 * MIB), /50,?000/), refused("a byte more", sheet(64 * MIB + 1), /64 MiB/, 2)],
};
