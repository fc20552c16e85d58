import { formatNumber, type NumberStyle, pluralOperands, type PluralRule } from "./numbers.js";
import { isObject, own } from "./objects.js";
import { isContextValue, type Values } from "./wire.js";

/** An ICU message, parsed when the package was generated. */
export type Message = string | readonly MessagePart[];

type Branches = Readonly<Record<string, Message>> & { readonly other: Message };

type MessagePart =
  | string
  | { readonly text: string }
  | { readonly number: string; readonly style?: NumberStyle; readonly offset?: number }
  | { readonly plural: string; readonly offset?: number; readonly branches: Branches }
  | { readonly select: string; readonly branches: Branches };

/** Messages that are written in one language. */
export interface Texts<Tag extends string = string> {
  /** The language, as a BCP 47 tag. */
  readonly tag: Tag;
  /** Left out where no message needs it. */
  readonly pluralRule?: PluralRule | undefined;
  /** By error code. */
  readonly messages: Readonly<Record<string, Message>>;
}

/** A `locales/<tag>` module, or its default export. */
export interface Locale<Tag extends string = string> extends Texts<Tag> {
  /** What to show for an error that cannot be put into words, and for a transport failure. */
  readonly fallback: string;
  /** The default locale's messages, for the codes that have no translation. */
  readonly untranslated?: Texts | undefined;
}

type NumberPrinter = (value: number, style: NumberStyle, tag: string) => string;

const NOTHING: Values = {};

/** The text for `error`. If that lacks a value it is the server's own, and for an unknown code the fallback. */
export function formatError(error: unknown, locale: Locale, print: NumberPrinter = formatNumber): string {
  if (!isObject(locale) || !isObject(locale.messages)) {
    throw new TypeError('formatErrorMessage(error, locale) needs a locale module: import one from ".../locales/<tag>".');
  }
  const { error_code: code, error_source: source, error_context: given, message: sent, error: inner } = isObject(error) ? error : NOTHING;
  if (code === undefined && isObject(inner)) {
    throw new TypeError("formatErrorMessage(error, locale) needs the `error` of a result or a response body.");
  }

  const context = isObject(given) ? given : NOTHING;
  // Every error of the catalog has a source, and a foreign code that is spelled like one has none.
  for (const texts of source === "" ? [] : [locale, locale.untranslated]) {
    const message = texts && typeof code === "string" ? own(texts.messages, code) : undefined;
    if (!texts || message === undefined) continue;
    return format(message, context, texts, print) ?? (typeof sent === "string" && sent !== "" ? sent : locale.fallback);
  }
  return locale.fallback;
}

function format(message: Message, context: Values, texts: Texts, print: NumberPrinter): string | undefined {
  if (typeof message === "string") return message;
  const parts = message.map((part) => formatPart(part, context, texts, print));
  return parts.includes(undefined) ? undefined : parts.join("");
}

function formatPart(part: MessagePart, context: Values, texts: Texts, print: NumberPrinter): string | undefined {
  if (typeof part === "string") return part;
  if ("text" in part) return textOf(context, part.text);
  if ("select" in part) {
    const text = textOf(context, part.select);
    return text === undefined ? undefined : format(own(part.branches, text) ?? part.branches.other, context, texts, print);
  }

  const value = own(context, "number" in part ? part.number : part.plural);
  // A key that the catalog does not narrow may hold a number too large to send as one.
  if ("number" in part && typeof value === "string") return value;
  if (typeof value !== "number" || !Number.isFinite(value)) return undefined;
  const count = value - (part.offset ?? 0);
  if ("number" in part) return print(count, part.style ?? "decimal", texts.tag);
  const category = texts.pluralRule?.(pluralOperands(count)) ?? "other";
  return format(part.branches[`=${String(value)}`] ?? part.branches[category] ?? part.branches.other, context, texts, print);
}

function textOf(context: Values, key: string): string | undefined {
  const value = own(context, key);
  if (isContextValue(value, "strings")) return (value as string[]).join(", ");
  return isContextValue(value) || typeof value === "boolean" ? String(value) : undefined;
}
