// Shows who wins: each pot, the hands that play for it, the reason, and what was assumed.

import { capital, el } from "../../dom.js";
import { card } from "../../replayer/cards.js";
import { call } from "../api.js";
import { attempt, outcome, save } from "../parts.js";

export function answerPanel({ headline, decided, pots, returned, assumptions }, query) {
  const said = outcome();
  const keep = async () => save(await call(`who-wins/dispute?${query}`), "who-wins.html");
  const onclick = () => attempt(report, said, keep);
  const report = el("button.action", { onclick }, "Save the dispute report");
  const back = ([name, chips]) => el("p", el("bdi", name), ` takes back ${chips}, which nobody could call.`);
  // Here the house has a place of its own, so the order of the hands does not name it.
  const assumed = (words) => el("li", words.replace(/ Unless one is named.*/, ""));
  return el(
    "section.panel.rows.who-won",
    el("h2", { "data-tone": decided ? "clean" : "undecided" }, headline),
    query.has("house") ? againstHouse(pots) : pots.map(pot),
    Object.entries(returned).map(back),
    el("div.soft", el("h3", "Assumed"), el("ul.assumed", assumptions.map(assumed))),
    el("div.actions", report),
    said,
  );
}

function pot({ name, amount, hands, reasons }) {
  return el(
    "section.pot-won",
    el("h3", el("span", capital(name)), " ", el("span.figure", amount)),
    el("ul.holdings", hands.map(hand)),
    reasons.map((reason) => el("p", reason)),
  );
}

/** Each player's hand is shown once, and so is each reason. The better hand may not win a bet. */
function againstHouse(bets) {
  const players = new Set(bets.map(({ eligible }) => eligible[0]));
  return [...players].map((player) => {
    const own = bets.filter(({ eligible }) => eligible[0] === player);
    const hands = own[0].hands.map((each) => hand({ ...each, wins: false }));
    const why = [...new Set(own.flatMap(({ reasons }) => reasons))];
    return el("section.pot-won", el("ul.holdings", hands), why.map((words) => el("p", words)));
  });
}

function hand({ name, description, cards, wins }) {
  const who = el("b", el("bdi", name), wins && [" ", el("span.badge", { "data-tone": "clean" }, "best")]);
  return el(
    "li",
    el("div", who, el("p.soft", capital(description))),
    el("div.played", cards.map((code) => card(code))),
  );
}
