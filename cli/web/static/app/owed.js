// Who owes whom, over every hand whose payout is still open.

import { el } from "../dom.js";
import { go, link } from "./address.js";
import { call } from "./api.js";
import { signature } from "./decisions.js";
import { filterForm, filtersIn, noHands } from "./filters.js";
import { attempt, debt, empty, field, heading, notice, outcome, page, panel } from "./parts.js";
import { select, submitted, sum } from "./parts.js";
import { reworded } from "./wording.js";

// The last payment. The page is drawn afresh, and says so once.
let paid = null;

export async function owedPage(view) {
  const reply = await call("owed", { query: filtersIn(view.query), signal: view.signal });
  const { debts, left_out: leftOut } = reply;
  const owing = (each) => {
    const from = each.hands.map((ref, index) => [index ? ", " : "", handLink(ref)]);
    const trace = el("small.trace.soft", "From ", from, each.where && ` · ${each.where}`);
    return debt(each, sum(each.amount, each.currency), trace);
  };
  const uncounted = ({ hand, why }) => el("li", handLink(hand), `: ${reworded(why)}`);
  const told = paid && notice("clean", `Recorded: ${paid}.`);
  paid = null;
  return page(
    "Owed",
    heading(
      "Who owes whom",
      "Debts that the record proves and no ruling has settled, netted between each two parties.",
    ),
    told,
    filterForm("owed", ["player", "table", "since", "until"], view),
    debts.length ? panel(null, el("ul.debts", debts.map(owing))) : await noDebts(leftOut, view),
    debts.length > 0 && view.session.can_write && panel("Settle a debt", settleForm(debts, view)),
    leftOut.length > 0 &&
      panel("Hands that could not be counted", el("ul.decisions", leftOut.map(uncounted))),
  );
}

/** A search that finds no hand at all must not pass for good news. */
async function noDebts(leftOut, { query, signal }) {
  const { total } = await call("hands", { query: { ...filtersIn(query), limit: 1 }, signal });
  if (!total) return noHands(query);
  return empty(
    leftOut.length ? "No debt is proved" : "No debt is outstanding",
    "When an imported hand proves that chips went to the wrong player, the debt is listed here.",
  );
}

/** Records the payment of one debt as it is listed, on all of its hands at once. */
function settleForm(debts, { query }) {
  const record = el("button.action.primary", "Record the payment");
  const said = outcome();
  const choices = debts.map(({ payer, payee, amount, currency, where }, index) => [
    String(index),
    `${payer} pays ${payee} ${amount} ${currency ?? "chips"}${where ? ` (${where})` : ""}`,
  ]);
  async function send(form) {
    const { payer, payee, amount, currency, where, house } = debts[Number(form.get("debt"))];
    const json = {
      payer: house === "pays" ? null : payer,
      payee: house === "is paid" ? null : payee,
      amount,
      currency: currency ?? "chips",
      where: where ?? "",
      by: form.get("by"),
      why: form.get("why"),
    };
    await call("settlements", { query: filtersIn(query), json });
    paid = choices[Number(form.get("debt"))][1];
    go(location.hash);
  }
  return el(
    "form.rows",
    { onsubmit: submitted((form) => attempt(record, said, () => send(form))) },
    field("Payment", select("debt", choices, "0")),
    signature("Recorded by"),
    said,
    el("div.actions", record),
  );
}

function handLink(ref) {
  return el("a", { href: link(`hands/${ref.slice(1)}`) }, ref);
}
