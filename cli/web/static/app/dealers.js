// The dealer report: each dealer's rate of faults, and how sure it is.

import { el } from "../dom.js";
import { link } from "./address.js";
import { call } from "./api.js";
import { chart, figure } from "./chart.js";
import { filterForm, filtersIn, noHands } from "./filters.js";
import { heading, notice, page, panel, sum, table } from "./parts.js";

export async function dealersPage(view) {
  const filters = filtersIn(view.query);
  const report = await call("report", { query: { ...filters, by: "dealer" }, signal: view.signal });
  return page(
    "Dealers",
    heading(
      "Dealer report",
      "Only a dealer's own faults count here: not a player's slip, and not a gap in the record.",
    ),
    filterForm("dealers", ["table", "game", "since", "until"], view),
    report.rows.length
      ? [comparison(report), panel(null, counts(report.rows, filters))]
      : noHands(view.query),
  );
}

function comparison({ rows, conclusion, confidence }) {
  const named = rows.filter(({ name }) => name !== null);
  const total = (key) => named.reduce((all, row) => all + row[key], 0);
  const overall = (1000 * total("faults")) / total("hands");
  const finding = notice(named.some((row) => row.stands_out) ? "undecided" : "note", conclusion);
  if (!named.length) return finding;
  return panel(
    "Faults in 1,000 hands",
    finding,
    chart(named, overall),
    el(
      "p.soft",
      `The dot is the rate seen, and the bar its ${100 * confidence}% confidence interval: the fewer the hands, `,
      `the wider it is. The dashed line is all these dealers together, at ${figure(overall)}.`,
    ),
  );
}

function counts(rows, filters) {
  // The same name at another site, or at none, is somebody else.
  const whose = ({ name, site }) => {
    if (name === null) return { without: "dealer" };
    return site ? { dealer: name, site } : { dealer: name, without: "site" };
  };
  const hands = (row, figure) => link("hands", { ...filters, ...whose(row), figure });
  const dealer = (row) =>
    el("a", { href: hands(row) }, row.name ?? "Not named", row.site && ` (${row.site})`);
  // Each figure leads to exactly the hands that it counts.
  const count = (key, counted) => (row) => {
    const text = row[key].toLocaleString("en");
    return row[key] ? el("a.tally", { href: hands(row, counted) }, text) : text;
  };
  const sums = ({ misdirected }) =>
    misdirected.map(({ amount, currency }) => el("div", sum(amount, currency)));
  const columns = [
    ["Dealer", (row) => [dealer(row), row.stands_out && el("span.soft", " stands out")]],
    ["Hands", count("hands", "hands"), "figure"],
    ["Faults", count("faults", "dealer-faults"), "figure"],
    ["In 1,000", ({ rate }) => figure(rate), "figure roomy"],
    ["Interval", ({ low, high }) => `${figure(low)} to ${figure(high)}`, "figure"],
    ["Players' faults", count("player_faults", "player-faults"), "figure roomy"],
    ["Gaps in the record", count("gaps", "gaps"), "figure roomy"],
    ["Misdirected", sums, "figure roomy"],
  ];
  return table("Dealers", columns, rows);
}
