// Rates with their confidence intervals, one row each, on a shared axis from zero.

import { el } from "../dom.js";

export function figure(rate, least = 1) {
  return rate.toLocaleString("en", {
    minimumFractionDigits: least,
    maximumFractionDigits: least || 3,
  });
}

/** Each row has a `name`, `rate`, `low` and `high`, and may be one that `stands_out`. */
export function chart(rows, overall) {
  const ticks = ticksTo(Math.max(...rows.map((row) => row.high)));
  const at = (rate) => `${(100 * rate) / ticks.at(-1)}%`;
  const plot = ({ name, rate, low, high, stands_out: standsOut }) =>
    el(
      standsOut ? "div.chart-row.stands-out" : "div.chart-row",
      el("bdi", { title: name }, name),
      el(
        "div.plot",
        { title: `${figure(low)} to ${figure(high)}` },
        ticks.map((tick) => el("span.rule", { "--from": at(tick) })),
        el("span.room", { "--from": at(overall) }),
        el("span.interval", { "--from": at(low), "--to": at(high) }),
        el("span.rate", { "--from": at(rate) }),
      ),
      el("span.figure", figure(rate)),
    );
  const axis = ticks.map((tick) => el("span", { "--from": at(tick) }, figure(tick, 0)));
  return el(
    "div.chart",
    { role: "img", "aria-label": "Chart of the rates and intervals in the table below" },
    rows.map(plot),
    el("div.chart-row.axis", el("span"), el("div.plot", axis)),
  );
}

/** Round numbers from zero to at least `top`, in four steps or fewer. */
function ticksTo(top) {
  const reach = top || 1;
  const unit = 10 ** Math.floor(Math.log10(reach / 4));
  const step = unit * [1, 2, 2.5, 5, 10].find((size) => size * unit * 4 >= reach);
  return Array.from({ length: Math.ceil(reach / step) + 1 }, (_, index) => index * step);
}
