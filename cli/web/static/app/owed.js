// Who owes whom, over every hand whose payout is still open.

import { el } from "../dom.js";
import { link } from "./address.js";
import { call } from "./api.js";
import { filterForm, filtersIn } from "./filters.js";
import { debt, empty, heading, page, panel, sum } from "./parts.js";

export async function owedPage(view) {
  const reply = await call("owed", { query: filtersIn(view.query), signal: view.signal });
  const { debts, left_out: leftOut } = reply;
  const owing = (each) => {
    const from = each.hands.map((ref, index) => [index ? ", " : "", handLink(ref)]);
    const trace = el("small.trace.soft", "From ", from, each.where && ` · ${each.where}`);
    return debt(each, sum(each.amount, each.currency), trace);
  };
  const uncounted = ({ hand, why }) => el("li", handLink(hand), `: ${why}`);
  return page(
    "Owed",
    heading(
      "Who owes whom",
      "Debts that the record proves and no ruling has settled, netted between each two parties.",
    ),
    filterForm("owed", ["player", "table", "since", "until"], view),
    debts.length
      ? panel(null, el("ul.debts", debts.map(owing)))
      : empty(
          leftOut.length ? "No debt is proved" : "No debt is outstanding",
          "When an imported hand proves that chips went to the wrong player, the debt is listed here.",
        ),
    leftOut.length > 0 &&
      panel("Hands that could not be counted", el("ul.decisions", leftOut.map(uncounted))),
  );
}

function handLink(ref) {
  return el("a", { href: link(`hands/${ref.slice(1)}`) }, ref);
}
