/** The styles of ICU's `{key, number, style}`. */
export type NumberStyle = "decimal" | "integer" | "percent";

/** The plural categories of the Unicode CLDR. */
export type PluralCategory = "zero" | "one" | "two" | "few" | "many" | "other";

/** What the CLDR's plural rules ask of a number, by the names that they use. */
export interface PluralOperands {
  /** The absolute value. */
  readonly n: number;
  /** Its integer part. */
  readonly i: number;
  /** How many fraction digits it shows. */
  readonly v: number;
  /** Those digits, as an integer. */
  readonly f: number;
}

/** One language's plural rule. */
export type PluralRule = (operands: PluralOperands) => PluralCategory;

/** How many fraction digits `Intl` shows, and takes into account for plurals. */
const FRACTION_DIGITS = 3;

const STYLES: Record<NumberStyle, Intl.NumberFormatOptions> = {
  decimal: {},
  integer: { maximumFractionDigits: 0 },
  percent: { style: "percent" },
};

/** Making a format costs far more than using one. */
const formats = /* @__PURE__ */ new Map<string, Intl.NumberFormat>();

/** The operands of `value` as it is shown. */
export function pluralOperands(value: number): PluralOperands {
  const n = Math.abs(round(value, FRACTION_DIGITS));
  const fraction = Number.isInteger(n) ? "" : (String(n).split(".")[1] ?? "");
  return { n, i: Math.trunc(n), v: fraction.length, f: Number(fraction) };
}

/** Prints `value` as the locale does or, where `Intl` cannot, in plain digits. */
export function formatNumber(value: number, style: NumberStyle, tag: string): string {
  return intlFormat(style, tag)?.format(value) ?? plainNumber(value, style);
}

/** Prints `value` in plain digits, as every server does. */
export function plainNumber(value: number, style: NumberStyle): string {
  if (style === "percent") return `${String(Math.round(round(value, 2) * 100))}%`;
  return String(round(value, style === "integer" ? 0 : FRACTION_DIGITS));
}

function intlFormat(style: NumberStyle, tag: string): Intl.NumberFormat | undefined {
  const key = `${style} ${tag}`;
  try {
    if (!formats.has(key)) formats.set(key, new Intl.NumberFormat(tag, STYLES[style]));
  } catch {
    // The engine has no `Intl.NumberFormat`, or refuses the tag.
  }
  return formats.get(key);
}

/** Rounds the decimal digits, half away from zero, as `Intl` does. `toFixed` would take 1.0005 down. */
function round(value: number, digits: number): number {
  if (Number.isInteger(value)) return value;
  const [mantissa = "", exponent] = Math.abs(value).toExponential().split("e");
  const shifted = Number(`${mantissa}e${String(Number(exponent) + digits)}`);
  return (Math.sign(value) * Math.round(shifted)) / 10 ** digits;
}
