import { readFileSync } from "node:fs";
import { join } from "node:path";

import { root } from "./cli.js";

export interface Block {
  language: string;
  /** The file that it stands for, from `title="..."` after the language. */
  title: string | undefined;
  text: string;
}

/** The fenced blocks of a Markdown text, all of them or those in `language`. */
export function blocksOf(markdown: string, language?: string): Block[] {
  const found = markdown.matchAll(/^```(\w+)(?: title="(.+)")?\n([^]*?)^```/gm);
  const blocks = Array.from(found, ([, language = "", title, text = ""]) => ({ language, title, text }));
  return blocks.filter((block) => language === undefined || block.language === language);
}

/** A page of the manual, such as `"docs/openapi.md"`. */
export function page(path: string): string {
  return readFileSync(join(root, path), "utf8");
}
