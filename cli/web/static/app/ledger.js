// Searches the ledger.

import { el, plural } from "../dom.js";
import { badge } from "../replayer/finding.js";
import { go, link } from "./address.js";
import { call } from "./api.js";
import { filterForm, filtersIn, noHands } from "./filters.js";
import { attempt, field, heading, moment, outcome, page, sum, submitted } from "./parts.js";
import { table, tableName } from "./parts.js";

const PAGE = 50;
const COLUMNS = [
  ["Hand", opening],
  ["Time", ({ time }) => time && moment(time), "roomy whole"],
  ["Game", ({ game }) => game, "roomy"],
  ["Table", (hand) => hand.table, "roomy"],
  ["Dealer", ({ dealer }) => dealer, "roomy"],
  ["Verdict", standing],
  ["Findings", ({ codes }) => codes.map((code) => el("code", code)), "roomy"],
  [
    "Misdirected",
    (hand) => /[1-9]/.test(hand.misdirected) && sum(hand.misdirected, hand.currency),
    "figure roomy",
  ],
];

export async function ledgerPage(view) {
  const filters = filtersIn(view.query);
  const offset = Math.max(Number(view.query.get("offset")) || 0, 0);
  const query = { ...filters, offset, limit: PAGE, order: "newest", sort: "played" };
  const { hands: found, total } = await call("hands", { query, signal: view.signal });
  const hands = found.map((hand) => ({ ...hand, game: view.session.game_titles[hand.game] ?? hand.game }));
  const turn = (words, to) =>
    el("a.action", { href: link("hands", { ...filters, offset: to || null }) }, words);
  const said = outcome();
  return page(
    "Ledger",
    heading(
      "The ledger",
      `${plural(total, "hand")}, the last played first, in ${view.session.ledger}.`,
      opener(said),
    ),
    said,
    filterForm("hands", ["player", "dealer", "table", "game", "verdict", "since", "until"], view),
    total ? el("div.panel.listing", table("Hands", COLUMNS, hands)) : noHands(view.query),
    total > PAGE &&
      el(
        "nav.actions",
        { "aria-label": "More hands" },
        offset > 0 && turn("Newer", Math.max(offset - PAGE, 0)),
        offset + PAGE < total && turn("Older", offset + PAGE),
        el("span.soft", `${offset + 1} to ${offset + hands.length} of ${total}`),
      ),
  );
}

/** On a phone, the columns that tell two hands of one number apart go under it. */
function opening({ key, ref, hand, time, game, table: at }) {
  const facts = [time && moment(time), game, tableName(at)].filter(Boolean).join(" · ");
  return [el("a", { href: link(`hands/${key}`) }, hand ?? ref), el("small.cramped.soft", facts)];
}

export function standing({ verdict, status }) {
  if (status === "closed") return badge(verdict);
  if (status === "open") return [badge(verdict), el("span.soft", " in play")];
  return badge(status === "settled" && verdict !== "clean" ? verdict : status);
}

/** Opens a hand by the number that its source gave it, or lists those that share it. */
function opener(said) {
  const button = el("button.action", "Open");
  const open = async (form) => {
    const typed = form.get("hand").trim();
    if (/^@\d+$/.test(typed)) return go(link(`hands/${typed.slice(1)}`));
    for (const number of new Set([typed, typed.replace(/^#/, "")].filter(Boolean))) {
      const { hands, total } = await call("hands", { query: { number, limit: 1 } });
      if (total) return go(total > 1 ? link("hands", { number }) : link(`hands/${hands[0].key}`));
    }
    throw new Error(`The ledger has no hand with the number “${typed}”.`);
  };
  return el(
    "form.actions.ends",
    { onsubmit: submitted((form) => attempt(button, said, () => open(form))) },
    field("Hand number", el("input", { name: "hand", required: true, size: 14, autocapitalize: "off" })),
    button,
  );
}
