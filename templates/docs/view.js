// Draws the results and follows the keyboard. It is appended to search.js, in one module.
// The catalog's text reaches the page only as text nodes and attribute values.
/* global document, location, addEventListener, setTimeout, IntersectionObserver, buildIndex, codesIn, isOneOf, search */

const PAGE_SIZE = 50;
const NO_SURFACE = "none";
const HUES = [350, 30, 270, 160, 205, 310, 90];

const byId = (/** @type {string} */ id) => document.getElementById(id);
const [controls, query, results, more, status] = ["controls", "query", "results", "more", "status"].map(byId);
const filters = { surface: byId("surface"), source: byId("source"), action: byId("action") };

const { terms, errors } = JSON.parse(byId("catalog").textContent);
const [sources, actions, routes] = [terms.sources, terms.actions, terms.routes].map((pairs) => new Map(pairs));
const hues = new Map([...actions.keys()].map((name, index) => [name, HUES[index % HUES.length]]));
const locales = [...new Set([terms.defaultLocale ?? [], terms.locales].flat())];
const languageNames = new Intl.DisplayNames("en", { type: "language" });

/** @type {Indexed[] | undefined} */
let index;
const indexed = () => (index ??= buildIndex(errors, routes));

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

function describe(/** @type {number} */ hidden, /** @type {boolean} */ approximate) {
  const count = (/** @type {number} */ number) => number.toLocaleString("en");
  const total = `${count(errors.length)} ${errors.length === 1 ? "error" : "errors"}`;
  const codes = codesIn(query.value);
  return [
    ...terms.retired.filter((name) => codes.has(name)).map((name) => `${name} is retired: the server no longer sends it.`),
    ...(isOneOf(terms.fallbacks, query.value) ? ["That is the fallback text, which an app shows for any error that it does not know: ask for the request id."] : []),
    found.length === 0 ? "No error matches."
      : approximate ? `No exact match. Closest: ${count(found.length)} of ${total}.`
      : found.length === errors.length ? `${total}.`
      : `${count(found.length)} of ${total}.`,
    ...(hidden > 0 && query.value ? [`The filters hide ${count(hidden)}.`] : []),
  ].join(" ");
}

function update() {
  const isSearch = query.value.trim() !== "";
  const matches = isSearch ? search(indexed(), query.value) : { errors, approximate: false };
  found = matches.errors.filter(passesFilters);
  status.textContent = describe(matches.errors.length - found.length, matches.approximate);
  results.replaceChildren();
  drawMore();
  if (isSearch && found.length > 0) results.firstElementChild.open = true;
  document.documentElement.scrollTop = Math.min(document.documentElement.scrollTop, document.querySelector("header").offsetHeight);
}

function followLink() {
  controls.reset();
  query.value = location.hash.slice(1);
  update();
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
  // Arrows and Escape belong to an input method while it composes, and to a list that scrolls.
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || target.matches("select, ul")) return;
  if (key === "/" && target !== query) {
    query.focus();
    query.select();
  } else if (key === "Escape") {
    controls.reset();
    update();
    query.focus();
  } else if (key === "ArrowDown" || (key === "Enter" && target === query)) {
    if (!target.matches("input, summary")) return;
    moveFocus(1);
  } else if (key === "ArrowUp" && target.matches("summary")) {
    moveFocus(-1);
  } else {
    return;
  }
  event.preventDefault();
});
controls.addEventListener("input", update);
controls.addEventListener("submit", (event) => { event.preventDefault(); });
more.addEventListener("click", drawMore);
addEventListener("hashchange", followLink);
new IntersectionObserver((seen) => { if (seen.at(-1).isIntersecting) drawMore(); }, { rootMargin: "800px" }).observe(more);

followLink();
// Ready by the time of the first key, without holding up the first paint.
setTimeout(indexed, 50);
