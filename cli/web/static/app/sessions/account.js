// One session: each player's result, who pays whom, the stacks and the findings.

import { el, fill } from "../../dom.js";
import { finding } from "../../replayer/finding.js";
import { link } from "../address.js";
import { field, handName, heading, notice, outcome, panel, table } from "../parts.js";
import { stacksChart } from "./stacks.js";
import * as words from "./words.js";

const { grouped, isZero, signed } = words;

/** `leftOut` are sentences on what it lacks, and `warnings` show them. */
export function account(session, leftOut, warnings) {
  const said = outcome();
  const text = () => words.asText(session, leftOut);
  const copy = el("button.action.primary", { onclick: () => copyOut(text(), said) }, "Copy");
  const paper = el("button.action", { onclick: () => print() }, "Print");
  const remarks = words.remarks(session).map(([tone, sentence]) => notice(tone, sentence));
  return el(
    "article.evening.rows",
    heading(words.title(session), words.particulars(session), copy, paper),
    said,
    warnings,
    el(
      "div.columns",
      panel("Results", results(session), remarks),
      panel("Who pays whom", payments(session)),
    ),
    stacksChart(session),
    findings(session),
  );
}

function results(session) {
  const { players, imbalance, currency } = session;
  if (!players.length) return el("p.soft", "No player is known by name.");
  const name = words.shortNames(session);
  const player = (each) => [
    el("bdi", name(each.name)),
    !isZero(each.owed) &&
      el("small", `${each.owed.startsWith("-") ? "Overpaid" : "Underpaid"} ${grouped(each.owed.replace("-", ""))}`),
    !isZero(each.unexplained) && el("small", `Unexplained ${signed(each.unexplained)}`),
  ];
  const way = (net) => (isZero(net) ? "even" : net.startsWith("-") ? "lost" : "won");
  const books = [
    ["Bought in", (each) => grouped(each.bought_in), "figure"],
    ["Cashed out", (each) => grouped(each.cashed_out), "figure"],
  ];
  const columns = [
    ["Player", player],
    ["Hands", (each) => each.hands.toLocaleString("en"), "figure roomy"],
    ...(imbalance === null ? [] : books),
    [currency ? `Net, ${currency}` : "Net", ({ net }) => el(`b.${way(net)}`, signed(net)), "figure"],
  ];
  const drawn = table("Each player's result", columns, players);
  drawn.tabIndex = 0; // It may scroll sideways.
  return drawn;
}

function payments(session) {
  const { payments: due, none } = words.settlement(session);
  if (!due) return el("p.soft", none);
  const row = ({ payer, payee, amount }) =>
    el("li", el("span", el("bdi", payer), " pays ", el("bdi", payee)), " ", el("span.figure", amount));
  return [el("ul.debts", due.map(row)), el("p.soft", words.paymentTerms(session))];
}

function findings(session) {
  function row(each) {
    const where = each.hand || each.ref ? handName(each.hand) : each.source;
    const href = each.ref && link(`hands/${each.ref.slice(1)}`);
    return finding(each, el(href ? "a" : "span", { href }, where));
  }
  const scope = "This page checks payouts, and what carries from hand to hand. For the betting, see ";
  const [path, other] = session.stacks[0]?.ref ? ["hands", "Ledger"] : ["audit", "Audit"];
  return panel(
    "Findings",
    session.findings.length ? el("ul.findings", session.findings.map(row)) : el("p", "None."),
    el("p.soft", scope, el("a", { href: link(path) }, other), "."),
  );
}

/** Over plain HTTP a browser gives no clipboard, so the text is then offered to be copied. */
async function copyOut(text, said) {
  try {
    await navigator.clipboard.writeText(text);
    fill(said, notice("clean", "Copied. Paste it into a message to the players."));
  } catch {
    const box = el("textarea", { readonly: true, rows: 10 }, text);
    fill(said, field("Copy this text", box));
    box.focus();
    box.select();
  }
}
