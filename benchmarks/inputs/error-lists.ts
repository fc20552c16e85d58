// What a team has before it has a catalog, in each form that `import` reads.
import { type Api, message, messageKey, SURFACES } from "./api.ts";
import { descriptors } from "./catalog.ts";

function json(api: Api): string {
  return JSON.stringify(descriptors(api.errors), null, 2);
}

function sheet(api: Api): string {
  const header = [
    "code",
    "source",
    "surfaces",
    "action",
    "messageKey",
    "messageArgContextKeys",
    "message.en",
    "message.ko",
  ];
  const rows = api.errors.map((error) => [
    ...[error.code, error.source, SURFACES.join(" "), error.action, messageKey(error), error.context.join(" ")],
    ...[message(error, "en"), message(error, "ko")],
  ]);
  return [header, ...rows].map((cells) => `${cells.join(",")}\n`).join("");
}

export const ERROR_LISTS = {
  "errors.csv": sheet,
  "errors.json": json,
  "errors.ts": (api: Api): string => `export const ERROR_CATALOG = ${json(api)} as const;\n`,
};
