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
 * `origin` says where the hand is: its `path` here, a link `back`, how to `ask` the service for its
 * frames or its dispute report, and the `rulingForm` for its story.
 */
export async function handPage({ query, session, signal }, origin) {
  const reveal = session.can_write && query.has("reveal");
  const story = await origin.ask("frames", reveal);
  const address = (step) => link(origin.path, { step, reveal: reveal ? "yes" : null });
  const player = replayer(story, { address, signal, onStep: (step) => log.follow(step) });
  const log = logFor(player, address);
  player.show(Number(query.get("step")));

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
      "header.heading",
      el(
        "div",
        el("p.crumbs", origin.back, el("span.soft", name), badge(story.standing)),
        el("h1", story.ruling.headline),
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
    said,
    el("div.replay", player.node, log.node),
    panel(null, facts(story.setting)),
    el(
      "div.columns",
      el("div.rows", findings(story, player, address), payouts(story)),
      el(
        "div.rows",
        decisions(story),
        session.can_write && panel("Record a ruling", origin.rulingForm(story)),
      ),
    ),
  );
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

function findings({ report }, player, address) {
  const stepLink = ({ event }) => {
    const { number } = player.steps.find((step) => step.event === event) ?? player.steps.at(-1);
    const onclick = (click) => {
      click.preventDefault();
      player.moveTo(number);
      player.node.focus();
    };
    return el("a", { href: address(number), onclick }, `step ${number}`);
  };
  const listed = report.findings.map((each) => finding(each, stepLink(each)));
  return panel(
    "Findings",
    listed.length ? el("ul.findings", listed) : el("p.soft", "Nothing was found wrong."),
  );
}

function payouts({ setting, showdown, ruling }) {
  const money = moneyOf(setting);
  const figure = (key) => (row) =>
    row[key] === null ? el("span.soft", "not known") : money(row[key]);
  const columns = [
    ["Player", (row) => el("bdi", row.name)],
    ["Was paid", figure("recorded"), "figure"],
    ["Should get", figure("correct"), "figure"],
    [
      "Difference",
      (row) => el(isZero(row.owed) ? "span" : "span.differs", figure("owed")(row)),
      "figure",
    ],
  ];
  return panel(
    "Payouts",
    showdown.payouts.length
      ? table("Payouts", columns, showdown.payouts)
      : el("p.soft", "No chips have moved."),
    ruling.debts.length > 0 &&
      el(
        "ul.debts",
        ruling.debts.map((each) => debt(each, money(each.amount))),
      ),
  );
}

function decisions({ trail }) {
  const entry = ({ words, at, successor }) =>
    el(
      "li",
      el("p", words),
      el(
        "p.soft",
        moment(at),
        " ",
        successor && el("a", { href: link(`hands/${successor}`) }, `Open @${successor}`),
      ),
    );
  return trail.length > 0 && panel("Rulings on record", el("ul.decisions", trail.map(entry)));
}
