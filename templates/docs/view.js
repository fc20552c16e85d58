// Draws the results and follows the keyboard.
// The catalog's text reaches the page only as text nodes and attribute values.
/* global document, addEventListener, setTimeout, IntersectionObserver, NO_FINDINGS, buildIndex, search, followAddress, keepEntry, showInAddress */

const PAGE_SIZE = 50;
const MAX_CODES_IN_NOTE = 3;
const NO_SURFACE = "none";
const HUES = [350, 30, 270, 160, 205, 310, 90];

const byId = (/** @type {string} */ id) => document.getElementById(id);
const [controls, query, results, more, notes, count] = ["controls", "query", "results", "more", "notes", "count"].map(byId);
const filters = { surface: byId("surface"), source: byId("source"), action: byId("action") };

const { terms, errors } = JSON.parse(byId("catalog").textContent);
const [sources, actions, routes] = [terms.sources, terms.actions, terms.routes].map((pairs) => new Map(pairs));
const hues = new Map([...actions.keys()].map((name, index) => [name, HUES[index % HUES.length]]));
const locales = [...new Set([terms.defaultLocale ?? [], terms.locales].flat())];
const languageNames = new Intl.DisplayNames("en", { type: "language" });

/** @type {Index | undefined} */
let index;
const indexed = () => (index ??= buildIndex(errors, terms));

/** @type {ApiError[]} */
let found = [];

function element(/** @type {string} */ tag, /** @type {object} */ properties, /** @type {unknown} */ children = []) {
  const node = Object.assign(document.createElement(tag), properties);
  for (const child of [children].flat(Infinity)) node.append(child);
  return node;
}

const code = (/** @type {string} */ text) => element("code", {}, text);
const aside = (/** @type {string} */ text) => element("span", { className: "aside" }, text);
const separated = (/** @type {unknown[]} */ items) => items.map((item, at) => (at > 0 ? [", ", item] : item));

function drawPieces(/** @type {Piece[]} */ pieces) {
  return pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    if (!piece.branches) return element("var", {}, piece.key);
    return piece.branches.map(([selector, inner]) => {
      const branch = element("span", { className: "branch", title: `${piece.key}: ${selector}` }, drawPieces(inner));
      branch.dataset.selector = selector;
      return branch;
    });
  });
}

function drawMessage(/** @type {ApiError} */ error, /** @type {string} */ locale) {
  const pieces = error.messages[locale];
  if (!pieces) return aside(`Not translated: shown in ${languageName(terms.defaultLocale)}.`);
  return element("div", { className: "message", lang: locale, dir: "auto" }, drawPieces(pieces));
}

function languageName(/** @type {string} */ tag) {
  try {
    return languageNames.of(tag);
  } catch {
    return tag;
  }
}

function drawFacts(/** @type {ApiError} */ error) {
  const senders = error.senders.map(([id, recovery]) =>
    element("li", {}, [code(routes.get(id)), " ", aside(id), recovery ? element("p", {}, recovery) : []]),
  );
  const facts = [
    ...locales.map((locale) => [languageName(locale), drawMessage(error, locale)]),
    ["What to do", actions.get(error.action) || code(error.action)],
    senders.length > 0 && ["Sent by", element("ul", {}, senders)],
    ["Shown in", error.surfaces.length > 0 ? separated(error.surfaces.map(code)) : "No client: server to server."],
    ["Source", [code(error.source), " ", aside(sources.get(error.source))]],
    error.context.length > 0 && ["Values", separated(error.context.map(([key, kind]) => [element("var", {}, key), " ", aside(kind)]))],
    error.sentAs && ["On the wire", error.sentAs],
    ["Message key", code(error.messageKey)],
    ["Link", element("a", { href: `#${error.code}` }, code(`#${error.code}`))],
  ];
  return element("dl", {}, facts.filter(Boolean).map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

function drawError(/** @type {ApiError} */ error) {
  const badge = element("span", { className: "badge" }, error.action);
  badge.style.setProperty("--hue", hues.get(error.action));
  const preview = locales.slice(0, 1).map((locale) => drawMessage(error, locale));
  const card = element("details", {}, element("summary", {}, [element("code", { className: "code" }, error.code), badge, preview]));
  card.addEventListener("toggle", () => { card.append(drawFacts(error)); }, { once: true });
  return card;
}

function drawMore() {
  const drawn = results.childElementCount;
  results.append(...found.slice(drawn, drawn + PAGE_SIZE).map(drawError));
  more.hidden = results.childElementCount === found.length;
}

function passesFilters(/** @type {ApiError} */ error) {
  const surface = filters.surface.value;
  const reaches = surface === NO_SURFACE ? error.surfaces.length === 0 : [...error.surfaces, ...error.clients].includes(surface);
  return (!surface || reaches) && ["source", "action"].every((field) => ["", error[field]].includes(filters[field].value));
}

/** What the paste is, if it is not one of the catalog's errors. */
function notesOn(/** @type {Findings} */ { retired, unknown, isFallback }) {
  const listed = unknown.slice(0, MAX_CODES_IN_NOTE).join(", ") + (unknown.length > MAX_CODES_IN_NOTE ? " and others" : "");
  return [
    ...retired.map((name) => `${name} is retired: the server no longer sends it.`),
    ...(unknown.length > 0 ? [`Not in this catalog: ${listed}.`] : []),
    ...(isFallback ? ["That is the fallback text, which an app shows for any error that it does not know: ask for the request id."] : []),
  ];
}

function describeExactness(/** @type {number} */ exact) {
  if (exact === 0) return "No exact match: closest first.";
  if (exact === found.length) return exact === 1 ? "Exact match." : "Exact matches.";
  return exact === 1 ? "The first is an exact match." : `The first ${exact} are exact matches.`;
}

function describeCount() {
  const total = `${errors.length.toLocaleString("en")} ${errors.length === 1 ? "error" : "errors"}.`;
  if (found.length === 0) return "No error matches.";
  return found.length === errors.length ? total : `${found.length.toLocaleString("en")} of ${total}`;
}

/** Draws what the controls ask for, and says which error it opened, if any. */
function draw() {
  const isSearch = query.value.trim() !== "";
  const findings = isSearch ? search(indexed(), query.value) : { ...NO_FINDINGS, errors };
  found = findings.errors.filter(passesFilters);
  const exact = found.filter((error) => findings.exact.has(error)).length;
  const hidden = findings.errors.length - found.length;
  const remarks = notesOn(findings);

  notes.textContent = remarks.join(" ");
  count.textContent = [
    found.length > 0 || remarks.length === 0 ? describeCount() : [],
    isSearch && found.length > 0 ? describeExactness(exact) : [],
    isSearch && hidden > 0 ? `The filters hide ${hidden.toLocaleString("en")}.` : [],
  ].flat().join(" ");
  results.replaceChildren();
  drawMore();
  document.documentElement.scrollTop = Math.min(document.documentElement.scrollTop, document.querySelector("header").offsetHeight);

  // An open error reads as the answer, so a guess stays closed beside a note or a hidden exact match.
  const isAnswer = exact > 0 || (isSearch && found.length > 0 && remarks.length === 0 && findings.exact.size === 0);
  if (!isAnswer) return undefined;
  results.firstElementChild.open = true;
  return { code: found[0].code, isExact: exact > 0 };
}

function update() {
  const opened = draw();
  showInAddress(opened?.code ?? "");
  if (opened?.isExact) keepEntry();
}

function moveFocus(/** @type {1 | -1} */ step) {
  const card = document.activeElement.closest("details");
  if (step > 0 && card === results.lastElementChild) drawMore();
  const next = step > 0 ? (card ? card.nextElementSibling : results.firstElementChild) : card?.previousElementSibling;
  if (next) next.firstElementChild.focus();
  else if (step < 0) query.focus();
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  // Arrows and Escape belong to an input method while it composes.
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "/" && target !== query) {
    query.focus();
    query.select();
  } else if (key === "Escape") {
    keepEntry();
    controls.reset();
    update();
    query.focus();
  } else if ((key === "ArrowDown" && target.matches("input, summary")) || (key === "Enter" && target === query)) {
    moveFocus(1);
  } else if (key === "ArrowUp" && target.matches("summary")) {
    moveFocus(-1);
  } else {
    return;
  }
  event.preventDefault();
});
// Replacing all of the text starts another search, and Back should return to this one.
query.addEventListener("beforeinput", () => { if (query.selectionEnd - query.selectionStart === query.value.length) keepEntry(); });
controls.addEventListener("input", update);
controls.addEventListener("submit", (event) => { event.preventDefault(); });
more.addEventListener("click", drawMore);
new IntersectionObserver((seen) => { if (seen.at(-1).isIntersecting) drawMore(); }, { rootMargin: "800px" }).observe(more);
addEventListener("beforeprint", () => { while (!more.hidden) drawMore(); });

followAddress((name) => {
  controls.reset();
  query.value = name;
  draw();
});
// Ready by the time of the first key, without holding up the first paint.
setTimeout(indexed, 50);
