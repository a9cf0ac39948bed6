// Charts: rates with their intervals, tests against the range of chance, and luck through time.

import { el, plural, svg } from "../dom.js";

const FURTHEST = 8; // Standard errors. A test that lies further out is drawn at the edge.
const BANDS = [3.3, 1.96]; // Standard deviations.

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

/** Each row has a `name`, `words`, a `distance` and its `limit`, and may have `failed`. */
export function gauges(rows) {
  const at = (distance) => `${(100 * Math.min(distance, FURTHEST)) / FURTHEST}%`;
  const gauge = ({ name, words, distance, limit, failed }) =>
    el(
      failed ? "li.beyond" : "li",
      el("div", el("strong", el("bdi", name)), el("small.soft", words)),
      el(
        "div.gauge",
        { role: "img", "aria-label": `${failed ? "Beyond" : "Within"} the range of chance` },
        el("span.chance", { "--to": at(limit), title: `Chance reaches ${figure(limit)}` }),
        el("span.reading", { "--from": at(distance) }),
      ),
      el("span.figure", figure(distance)),
    );
  return el("ul.gauges", rows.map(gauge));
}

/** Running totals of `actual` less `expected`, within bands of their `deviation`. */
export function luckChart(totals) {
  const points = [{ all_ins: 0, actual: 0, expected: 0, deviation: 0 }, ...totals];
  const last = points.at(-1);
  const lead = ({ actual, expected }) => actual - expected;
  const reach = (side) =>
    Math.max(BANDS[0] * last.deviation, 1, ...points.map((each) => side * lead(each)));
  const step = ticksTo(Math.max(reach(1), reach(-1)))[1];
  const [above, below] = [1, -1].map((side) => Math.ceil(reach(side) / step));
  const ticks = Array.from({ length: above + below + 1 }, (_, index) => (index - below) * step);
  const y = (pots) => (100 * (above - pots / step)) / (above + below);
  const along = (some, height) =>
    some.map((each) => `${(100 * each.all_ins) / last.all_ins},${y(height(each))}`).join(" ");
  const band = (wide) => {
    const top = along(points, (each) => wide * each.deviation);
    const bottom = along(points.toReversed(), (each) => -wide * each.deviation);
    return svg("path.band", { d: `M${top} ${bottom}Z` });
  };
  const signed = (pots) => `${["−", "", "+"][Math.sign(pots) + 1]}${figure(Math.abs(pots), 0)}`;
  const when = (from, words, { time }) =>
    el("span.when", { "--from": from }, words, time && el("small", time.slice(0, 10)));
  return el(
    "div.luck",
    { role: "img", "aria-label": "Chart of pots won against pots expected, all-in by all-in" },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      BANDS.map(band),
      ticks.map((tick) => svg(tick ? "path.rule" : "path.expected", { d: `M0,${y(tick)}H100` })),
      svg("path.actual", { d: `M${along(points, lead)}` }),
    ),
    ticks.map((tick) => el("span.level", { "--from": `${y(tick)}%` }, signed(tick))),
    when("0%", "First", totals[0]),
    when("100%", plural(last.all_ins, "all-in"), last),
  );
}

/** Round numbers from zero to at least `top`, in four steps or fewer. */
function ticksTo(top) {
  const reach = top || 1;
  const unit = 10 ** Math.floor(Math.log10(reach / 4));
  const step = unit * [1, 2, 2.5, 5, 10].find((size) => size * unit * 4 >= reach);
  return Array.from({ length: Math.ceil(reach / step) + 1 }, (_, index) => index * step);
}
