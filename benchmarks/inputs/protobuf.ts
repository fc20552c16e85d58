import type { Files } from "../harness/files.ts";
import {
  ACTIONS,
  type Api,
  type ApiError,
  bySource,
  messageKey,
  type Operation,
  pascalCase,
  SOURCES,
  SURFACES,
} from "./api.ts";

const CONFIG = "version: v2\nlint:\n  use: [STANDARD]\nbreaking:\n  use: [FILE]\n";
const FOLDER = "acme/api/v1";

function file(imports: string[], definitions: string[]): string {
  const header = ['syntax = "proto3";', "package acme.api.v1;", ...imports.map((path) => `import "${path}";`)];
  return [...header, ...definitions].join("\n");
}

function enumeration(name: string, values: string[]): string {
  const lines = ["UNSPECIFIED", ...values].map((value, number) => `  ${name.toUpperCase()}_${value} = ${number};\n`);
  return `enum ${name} {\n${lines.join("")}}\n`;
}

const DESCRIPTOR = `message ErrorDescriptor {
  Source source = 1;
  Action action = 2;
  repeated Surface surfaces = 3;
  string message_key = 4;
}

extend google.protobuf.MessageOptions {
  ErrorDescriptor error = 50000;
}
`;

function errorMessage(error: ApiError): string {
  return `message ${pascalCase(error.code)} {
  option (error) = {
    source: SOURCE_${error.source}
    action: ACTION_${error.action}
    surfaces: [${SURFACES.map((surface) => `SURFACE_${surface}`).join(", ")}]
    message_key: "${messageKey(error)}"
  };
${error.context.map((key, index) => `  string ${key} = ${index + 1};\n`).join("")}}
`;
}

function operationMessages({ id, errors }: Operation): string {
  return `message ${pascalCase(id)}Request {}

message ${pascalCase(id)}Response {
  string request_id = 1;
  oneof error {
${errors.map(({ code }, index) => `    ${pascalCase(code)} ${code.toLowerCase()} = ${index + 2};\n`).join("")}  }
}
`;
}

/** A buf module with a file for each source, which buf can compile side by side. */
export function bufModule(api: Api): Files {
  const common = `${FOLDER}/descriptor.proto`;
  const sources = Object.fromEntries(
    bySource(api).map(([source, errors]) => [
      `${FOLDER}/${source.toLowerCase()}.proto`,
      file([common], errors.map(errorMessage)),
    ]),
  );
  const methods = api.operations
    .map(({ id }) => pascalCase(id))
    .map((name) => `  rpc ${name}(${name}Request) returns (${name}Response);\n`);
  return {
    "buf.yaml": CONFIG,
    [common]: file(
      ["google/protobuf/descriptor.proto"],
      [enumeration("Source", SOURCES), enumeration("Action", ACTIONS), enumeration("Surface", SURFACES), DESCRIPTOR],
    ),
    ...sources,
    [`${FOLDER}/service.proto`]: file(Object.keys(sources), [
      `service LargeService {\n${methods.join("")}}\n`,
      ...api.operations.map(operationMessages),
    ]),
  };
}
