// Whether the deal was fair, and whether anybody saw it.

import { capital, el, fill, plural } from "../dom.js";
import { link } from "./address.js";
import { call } from "./api.js";
import { gauges, luckChart } from "./chart.js";
import { filterForm, filtersIn, noHands } from "./filters.js";
import { field, handName, heading, loading, notice, page, panel, select } from "./parts.js";

const TONES = { "looks-random": "clean", "not-random": "undecided" };
const STATES = {
  "looks-random": "Looks random",
  "not-random": "Beyond chance",
  "too-few-cards": "Too few",
  "not-tested": "Not tested",
};
const KINDS = {
  "sees-cards": "Decisions and unseen cards",
  "shares-cards": "Decisions and one other player's cards",
  "passes-chips": "Pots given to one opponent",
};
const MOST_GAUGES = 6; // Of each kind of lead.
const RANGE =
  "The band is the range of chance, widened for the number of tests so that an honest game " +
  "leaves it at most 1 time in 100. Distances are in standard errors.";

export async function fairnessPage(view) {
  const asked = { query: filtersIn(view.query), signal: view.signal };
  const deal = await call("fairness", asked);
  const isEmpty = !deal.overall.tests.length && !Object.keys(deal.left_out).length;
  return page(
    "Fairness",
    heading("Fairness", "Was the deal fair, and did anybody play as if they had seen it?"),
    filterForm("fairness", ["table", "game", "since", "until"], view),
    isEmpty && !deal.overall.hands
      ? noHands(view.query)
      : [verdict(deal), luck(deal.luck), dealTests(deal), play(asked)],
  );
}

function verdict({ outcome, headline, coverage, never_tested: never }) {
  const row = (part, state, words) =>
    el(
      "li",
      el("strong", capital(part)),
      el("span.badge.as-written", { "data-tone": TONES[state] ?? "note" }, STATES[state]),
      el("span.soft", `${capital(words)}.`),
    );
  return panel(
    "The deal",
    notice(TONES[outcome] ?? "note", headline),
    el(
      "ul.coverage",
      coverage.map((each) => row(each.part, each.outcome, each.words)),
      row("other cards", "not-tested", never),
    ),
    el("p.soft", "A smaller bias than those named could go unseen."),
  );
}

/** A drop-down list over a place, which `draw` fills for the chosen one of `items`. */
function chooser(label, items, nameOf, draw, first = 0) {
  const place = el("div.rows", draw(items[first]));
  const options = items.map((each, index) => [String(index), nameOf(each)]);
  const list = select("which", options, String(first));
  list.addEventListener("change", () => fill(place, draw(items[list.value])));
  return [items.length > 1 && el("div.chooser", field(label, list)), place];
}

function luck(lines) {
  if (!lines.length) return null;
  const tenths = (number) => number.toLocaleString("en", { maximumFractionDigits: 1 });
  const draw = ({ player, points }) => {
    const { all_ins: count, actual, expected, deviation } = points.at(-1);
    const totals =
      ` won ${tenths(actual)} of ${plural(count, "all-in")}, against ${tenths(expected)} ` +
      `expected, give or take ${tenths(deviation)}.`;
    return [el("p", el("bdi", player ?? "Favourites"), totals), luckChart(points)];
  };
  const farOut = ({ points }) => {
    const { all_ins: count, actual, expected, deviation } = points.at(-1);
    return count < 10 ? 0 : Math.abs(actual - expected) / (deviation || 1);
  };
  const striking = lines.findIndex((each) => farOut(each) > 3.5);
  return panel(
    "All-ins through time",
    chooser("Whose", lines, (each) => each.player ?? "Favourites", draw, Math.max(0, striking)),
    el(
      "p.soft",
      "The line is pots won above or below what the cards were worth. Luck stays inside the ",
      "darker band 19 times in 20 at any one moment, and inside the paler one nearly always.",
    ),
  );
}

function dealTests({ overall, dealers }) {
  if (!overall.tests.length) return null;
  const draw = ({ tests }) =>
    Object.entries(Object.groupBy(tests, (test) => test.part)).map(([part, each]) => [
      el("h3", capital(part)),
      gauges(each.map((test) => ({ ...test, name: capital(test.name), words: test.detail }))),
    ]);
  const scopes = [overall, ...(dealers.length > 1 ? dealers : [])];
  const nameOf = ({ dealer, outcome }) => `${dealer ?? "All"}: ${STATES[outcome].toLowerCase()}`;
  const failing = scopes.findIndex((each) => each.outcome === "not-random");
  return panel(
    "Each test of the deal",
    el("p.soft", RANGE),
    chooser("Dealer", scopes, nameOf, draw, Math.max(0, failing)),
  );
}

/** These tests take longer, so the rest of the page does not wait for them. */
function play(asked) {
  const place = el("div.rows", loading("Replaying the decisions…"));
  call("leads", asked).then(
    (found) => fill(place, leads(found)),
    (error) => fill(place, notice("violation", error.message)),
  );
  return panel("Leads", place);
}

function leads({ conclusion, leads: found, notes, gauges: nearest }) {
  const nearestOf = ([kind, title]) => {
    const rows = nearest.filter((each) => each.kind === kind).slice(0, MOST_GAUGES);
    const named = (each) => ({
      ...each,
      name: each.players.join(" and "),
      words: capital(each.subject),
      failed: each.is_lead,
    });
    return rows.length > 0 && [el("h3", title), gauges(rows.map(named))];
  };
  return [
    notice(found.length ? "undecided" : "note", conclusion),
    found.length > 0 && el("ol.leads", found.map(lead)),
    notes.map((note) => el("p.soft", note)),
    nearest.length > 0 && el("p.soft", "These tests came nearest to a lead. ", RANGE),
    Object.entries(KINDS).map(nearestOf),
  ];
}

function lead({ kind, players, evidence, chance, hands }) {
  const replay = ({ hand, place }) =>
    el("a", { href: link(`hands/${place.slice(1)}`) }, hand ? handName(hand) : place);
  return el(
    "li",
    el(
      "h3",
      players.map((name, index) => [index ? " and " : "", el("bdi", name)]),
      el("code", kind),
    ),
    el("p", evidence, " ", chance),
    el("p.replays", el("span.soft", "Replay:"), hands.map(replay)),
  );
}
