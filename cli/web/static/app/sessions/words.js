// How a session is put in words, on the page and in the text that is copied from it.

import { capital, plural } from "../../dom.js";
import { moment } from "../parts.js";

export function title({ tournament, fast_fold: fastFold, table, site, source }) {
  if (tournament !== null) return `Tournament ${tournament}`.trim();
  if (fastFold) return "Fast-fold hands";
  if (table) return /^table\b/i.test(table) ? table : `Table ${table}`;
  if (site) return `Game on ${site}`;
  return source && !/^<.*>$/.test(source) ? source : "Unnamed table"; // A live hand has no file.
}

export function particulars(session) {
  const { site, began, ended, hands, players } = session;
  const [from, to] = [began, ended].map((time) => time && moment(time));
  const until = from && to?.replace(from.slice(0, 11), "");
  const when = until && to !== from ? `${from.replace(" UTC", "")} to ${until}` : from;
  const counts = [plural(hands, "hand"), plural(players.length, "player")];
  return [!title(session).includes(site) && site, when, ...counts].filter(Boolean).join(" · ");
}

export const isZero = (amount) => !/[1-9]/.test(amount ?? "");

/** Amounts stay text, so that none is ever rounded. */
export function grouped(amount) {
  return amount.replace(/\d+/, (whole) => BigInt(whole).toLocaleString("en")).replace("-", "−");
}

export function signed(amount) {
  return (isZero(amount) || amount.startsWith("-") ? "" : "+") + grouped(amount);
}

export function money(amount, { currency }) {
  return `${grouped(amount)} ${currency ?? (amount === "1" ? "chip" : "chips")}`;
}

/** Gives a function that drops the id from `Ana @ x7f`, unless two players need theirs. */
export function shortNames({ players, site }) {
  const bare = (name) => (site ? name.replace(/ @ [\w-]+$/, "") : name);
  const bearers = new Map();
  for (const { name } of players) bearers.set(bare(name), (bearers.get(bare(name)) ?? 0) + 1);
  return (name) => (bearers.get(bare(name)) === 1 ? bare(name) : name);
}

/** Who pays whom, or else why nobody does. */
export function settlement(session) {
  const name = shortNames(session);
  if (session.tournament !== null) return { none: "Tournament chips are not paid out." };
  if (session.site && session.currency) return { none: "The site has already paid its players." };
  const payments = session.payments.map(({ payer, payee, amount, house }) => ({
    payer: house === "pays" ? capital(payer) : name(payer),
    payee: name(payee),
    amount: money(amount, session),
  }));
  if (payments.length) return { payments };
  const isSquare = session.players.length && session.players.every(({ net }) => isZero(net));
  return { none: isSquare ? "Everybody is square." : "The record gives no payment to make." };
}

/** `[tone, sentence]` pairs on whether the chips add up. */
export function remarks(session) {
  const { imbalance, players, rake, charges, unfinished, unpaid } = session;
  const said = [];
  if (!isZero(imbalance)) {
    const way = imbalance.startsWith("-") ? "less" : "more";
    const by = money(imbalance.replace("-", ""), session);
    said.push(["violation", `The books do not balance: ${by} ${way} went out than came in.`]);
  } else if (players.some(({ unexplained }) => !isZero(unexplained))) {
    said.push(["undecided", "The total balances, but not every player's chips do."]);
  } else if (players.some(({ owed }) => !isZero(owed))) {
    said.push(["undecided", "Net is what was paid at the table. A wrong payout is still open."]);
  } else if (imbalance !== null) said.push(["clean", "The books balance."]);
  const taken = [
    !isZero(rake) && `${money(rake, session)} in rake`,
    !isZero(charges) && `${money(charges, session)} in tips and charges`,
  ].filter(Boolean);
  if (taken.length) said.push(["note", `The house took ${taken.join(" and ")}.`]);
  if (unpaid) said.push(["undecided", `Hands with no known result are left out: ${unpaid}.`]);
  if (unfinished) said.push(["note", "The record stops during its last hand, which is left out."]);
  return said;
}

export function paymentTerms({ players }) {
  const any = (field) => players.some((player) => !isZero(player[field]));
  return [
    "These square everybody if no money has changed hands yet.",
    any("owed") && "They include what is owed from wrong payouts.",
    any("paid_outside") && "They allow for what a ruling has already paid outside the stacks.",
    any("unexplained") && "They leave out the unexplained chips, which are for the host to rule on.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** For a message to the players. It carries every doubt that the page shows. */
export function asText(session, leftOut) {
  const name = shortNames(session);
  const { payments, none } = settlement(session);
  const open = session.findings.filter((each) => !each.settled && each.severity !== "note");
  const blocks = [
    [title(session), particulars(session)],
    session.players.map((player) => `${name(player.name)}: ${signed(player.net)}`),
    payments?.map(({ payer, payee, amount }) => `${payer} pays ${payee} ${amount}`) ?? [none],
    [
      payments && paymentTerms(session),
      ...remarks(session).map(([, sentence]) => sentence),
      open.length > 0 && `Still open: ${plural(open.length, "finding")}.`,
      ...leftOut,
    ],
  ];
  // A line break in a name could otherwise pass for a payment.
  const lines = (block) => block.filter(Boolean).map((line) => line.replace(/\s+/g, " "));
  return blocks.map((block) => lines(block).join("\n")).filter(Boolean).join("\n\n");
}
