// One hand: the ruling, the replayer, the findings and the money.

import { capital, el, icon } from "../dom.js";
import { badge, finding } from "../replayer/finding.js";
import { replayer } from "../replayer/replayer.js";
import { isZero, moneyOf } from "../replayer/steps.js";
import { go, here, link } from "./address.js";
import { logFor } from "./log.js";
import { attempt, debt, handName, moment, outcome, page, panel, save, table } from "./parts.js";

const DOWNLOAD = "M12 4 V15 M7.5 10.5 L12 15 L16.5 10.5 M5 20 H19";

/**
 * `origin` says where the hand is: its `path` here, a link `back`, and how to `ask` the service for
 * its frames or its dispute report. If it `isStored`, its links can be passed on. It may have
 * `notices` for the top, and `floor(story)` gives the panels on which it is decided.
 */
export async function handPage({ query, session, signal }, origin) {
  const reveal = session.can_write && query.has("reveal");
  const story = await origin.ask("frames", reveal);
  const address = (step) => link(origin.path, { step, reveal: reveal ? "yes" : null });
  const onStep = (step) => log.follow(step);
  const player = replayer(story, { address, signal, onStep, canShare: origin.isStored });
  const log = logFor(player, origin.isStored && address);
  player.panes.append(log.node);
  player.show(Number(query.get("step")));
  if (!origin.notices?.length) requestAnimationFrame(() => bringIntoView(player.node));

  const said = outcome();
  const name = handName(story.setting.hand);
  const download = async () => {
    const stem = (story.setting.hand ?? "hand").replace(/[^\p{L}\p{N}]+/gu, "-");
    save(await origin.ask("dispute", reveal), `dispute-${stem}${reveal ? "-revealed" : ""}.html`);
  };
  const onchange = () =>
    go(link(origin.path, { step: here().query.get("step"), reveal: reveal ? null : "yes" }));
  return page(
    name,
    el(
      "header.heading.of-hand",
      el(
        "div",
        el("p.crumbs", origin.back, el("span.soft", name), badge(story.standing)),
        el(story.ruling.debts.length > 1 ? "h1.long" : "h1", story.ruling.headline),
      ),
      el(
        "div.actions",
        session.can_write &&
          el(
            "label.tick",
            el("input", { type: "checkbox", checked: reveal, onchange }),
            "Reveal unshown cards",
          ),
        el(
          "button.action",
          {
            type: "button",
            onclick: ({ currentTarget }) => attempt(currentTarget, said, download),
          },
          icon(DOWNLOAD),
          reveal ? "Dispute report, all cards" : "Dispute report",
        ),
      ),
    ),
    origin.notices,
    said,
    player.node,
    panel(null, facts(story.setting)),
    el(
      "div.columns",
      el("div.rows", findings(story, player), payouts(story)),
      el("div.rows", decisions(story), origin.floor(story)),
    ),
  );
}

/** The table, its controls and its finding come first, if the headline leaves them no room. */
function bringIntoView(node) {
  const bottom = (part) => node.querySelector(part)?.getBoundingClientRect().bottom ?? 0;
  const below = Math.max(bottom(".controls"), bottom(".finding")) - innerHeight;
  if (below > 0) scrollBy(0, Math.min(below + 4, node.getBoundingClientRect().top));
}

function facts({ game, stakes, book_title: book, book_assumed: assumed, table: at, dealer, time }) {
  const known = Object.entries({
    Game: capital(game),
    Stakes: capital(stakes),
    "Rule book": assumed ? `${book} (assumed)` : book,
    Table: at,
    Dealer: dealer,
    Time: time,
  }).filter(([, fact]) => fact);
  return el(
    "dl.facts",
    known.map(([title, fact]) => el("div", el("dt", title), el("dd", fact))),
  );
}

function findings({ report }, player) {
  const stepLink = ({ event }) => {
    const { number } = player.steps.find((step) => step.event === event) ?? player.steps.at(-1);
    const onclick = () => {
      player.moveTo(number);
      player.node.focus();
    };
    return el("button.as-link", { type: "button", onclick }, `step ${number}`);
  };
  const listed = report.findings.map((each) => finding(each, stepLink(each)));
  return panel(
    "Findings",
    listed.length ? el("ul.findings", listed) : el("p.soft", "Nothing was found wrong."),
  );
}

function payouts({ setting, showdown, ruling, report, trail }) {
  const money = moneyOf(setting);
  const figure = (key) => (row) =>
    row[key] === null ? el("span.soft", "not known") : money(row[key]);
  const columns = [
    ["Player", (row) => el("bdi", row.name)],
    ["Was paid", figure("recorded"), "figure"],
    ["Should get", figure("correct"), "figure"],
    [
      trail.length ? "Still owed" : "Difference",
      (row) => el(isZero(row.owed) ? "span" : "span.differs", figure("owed")(row)),
      "figure",
    ],
  ];
  // The payouts are as the hand was played, and the report allows for the floor's decisions.
  const rows = showdown.payouts.map((row) => ({
    ...row,
    owed: report.players.find(({ seat }) => seat === row.seat).owed,
  }));
  return panel(
    "Payouts",
    rows.length ? table("Payouts", columns, rows) : el("p.soft", "No chips have moved."),
    ruling.debts.length > 0 &&
      el(
        "ul.debts",
        ruling.debts.map((each) => debt(each, money(each.amount))),
      ),
  );
}

function decisions({ trail }) {
  const entry = ({ words, at }) => el("li", el("p", words), el("p.soft", moment(at)));
  return trail.length > 0 && panel("Rulings on record", el("ul.decisions", trail.map(entry)));
}
