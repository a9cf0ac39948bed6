// Searches the ledger, and opens a stored hand.

import { el, plural } from "../dom.js";
import { badge } from "../replayer/finding.js";
import { go, link } from "./address.js";
import { call } from "./api.js";
import { filterForm, filtersIn, noHands } from "./filters.js";
import { handPage } from "./hand.js";
import { attempt, field, heading, moment, outcome, page, sum, submitted, table } from "./parts.js";
import { rulingForm } from "./ruling.js";

const PAGE = 50;
const COLUMNS = [
  ["Hand", ({ key, ref, hand }) => el("a", { href: link(`hands/${key}`) }, hand ?? ref)],
  ["Time", ({ time }) => time && moment(time), "roomy"],
  ["Game", ({ game }) => game],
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
  const query = { ...filters, offset, limit: PAGE, order: "newest" };
  const { hands, total } = await call("hands", { query, signal: view.signal });
  const turn = (words, to) =>
    el("a.action", { href: link("hands", { ...filters, offset: to || null }) }, words);
  const said = outcome();
  return page(
    "Ledger",
    heading(
      "The ledger",
      `${plural(total, "hand")}, newest first, in ${view.session.ledger}.`,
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

function standing({ verdict, status }) {
  if (status === "closed") return badge(verdict);
  if (status === "open") return [badge(verdict), el("span.soft", " in play")];
  return badge(status === "settled" && verdict !== "clean" ? verdict : status);
}

/** Opens a hand by the number that its source gave it. */
function opener(said) {
  const button = el("button.action", "Open");
  const open = async (form) => {
    const { key } = await call(`hands/${encodeURIComponent(form.get("hand").trim())}`);
    go(link(`hands/${key}`));
  };
  return el(
    "form.actions.ends",
    { onsubmit: submitted((form) => attempt(button, said, () => open(form))) },
    field("Hand number", el("input", { name: "hand", required: true, size: 14 })),
    button,
  );
}

export function storedHandPage(view) {
  const stored = `hands/${encodeURIComponent(`@${view.item}`)}`;
  return handPage(view, {
    path: `hands/${view.item}`,
    back: el("a", { href: link("hands") }, "← Ledger"),
    ask: (what, reveal) => call(`${stored}/${what}`, { query: { reveal } }),
    rulingForm: (story) => rulingForm(story, stored),
  });
}
