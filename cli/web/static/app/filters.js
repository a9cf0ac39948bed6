// The form that narrows the ledger. Its values live in the address.

import { el } from "../dom.js";
import { go, link } from "./address.js";
import { empty, field, select, submitted } from "./parts.js";

const text = (name, value) =>
  el("input", { name, value, type: "search", autocorrect: "off", autocapitalize: "off" });
const date = (name, value) => el("input", { name, value, type: "date" });
const oneOf = (name, value, all) =>
  select(name, [["", "Any"], ...all.map((each) => [each, each])], value);

const PHONE = "(max-width: 640px)";
const FIGURES = [
  "hands",
  "dealer-faults",
  "player-faults",
  "all-faults",
  "gaps",
  "settled",
  "misdirected",
];

const FILTERS = {
  player: ["Player", text],
  dealer: ["Dealer", text],
  table: ["Table", text],
  site: ["Site", text],
  game: ["Game", (name, value, { game_titles: titles }) => select(name, [["", "Any"], ...Object.entries(titles)], value)],
  verdict: ["Verdict", (name, value) => oneOf(name, value, ["violation", "unverifiable", "clean"])],
  code: ["Finding", text],
  figure: ["Counted in", (name, value) => oneOf(name, value, FIGURES)],
  number: ["Hand number", text],
  without: ["Naming no", (name, value) => oneOf(name, value, ["dealer", "table", "site"])],
  since: ["From", date],
  until: ["To", date],
};

/** The filters that the address gives. */
export function filtersIn(query) {
  return Object.fromEntries(
    [...query].filter(([name, value]) => Object.hasOwn(FILTERS, name) && value),
  );
}

/** A form for the filters with these names, and for any other that is in force. */
export function filterForm(path, names, { query, session }) {
  const given = filtersIn(query);
  const shown = [...new Set([...names, ...Object.keys(given)])];
  const control = (name) => field(FILTERS[name][0], FILTERS[name][1](name, given[name], session));
  const form = el(
    "form.filters",
    { role: "search", onsubmit: submitted((typed) => go(link(path, Object.fromEntries(typed)))) },
    shown.map(control),
    el(
      "div.actions",
      el("button.action.primary", "Search"),
      Object.keys(given).length > 0 && el("a", { href: link(path) }, "Clear"),
    ),
  );
  // On a phone it would fill the first screen, and hide what the page is for.
  const open = Object.keys(given).length > 0 || !matchMedia(PHONE).matches;
  return el("details.narrowing.panel", { open }, el("summary", "Narrow it down"), form);
}

/** What to say where there are no hands to show. */
export function noHands(query) {
  if (Object.keys(filtersIn(query)).length) {
    return empty("No hand matches", "Check how each name is spelt, or try fewer filters.");
  }
  const start = el("a.action.primary", { href: link("audit") }, "Audit a file");
  return empty(
    "The ledger is empty",
    "Audit a hand history and import it, and its hands will be here.",
    start,
  );
}
