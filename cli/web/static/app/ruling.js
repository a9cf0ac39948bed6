// The form on which the floor rules on a stored hand.

import { el } from "../dom.js";
import { go } from "./address.js";
import { call } from "./api.js";
import { attempt, field, notice, outcome, select, submitted } from "./parts.js";

const HOUSE = "house";

// What the service said of the last ruling. The page is drawn afresh, and shows it once.
let told = null;

export function rulingForm({ report, ruling, frames }, path) {
  const names = report.players.map(({ name }) => name);
  const open = report.findings.filter(({ severity, settled }) => severity !== "note" && !settled);
  const codes = [...new Set(open.map(({ code }) => code))];
  const payments = el(
    "div",
    ruling.debts.map((debt) => payment(names, debt)),
  );
  const add = () => payments.appendChild(payment(names)).querySelector("select").focus();
  const record = el("button.action.primary", "Record the ruling");
  const said = outcome();
  if (told?.path === path) said.append(...told.notices);
  told = null;

  async function send(form) {
    // The service takes no codes to mean all of them, which is not what an empty list looks like.
    if (codes.length && !form.has("code"))
      throw new Error("Tick the findings that this ruling settles.");
    const [payers, payees, amounts] = ["payer", "payee", "amount"].map((name) => form.getAll(name));
    const transfers = amounts.map((amount, n) => ({
      payer: payers[n],
      payee: payees[n],
      amount: amount.trim(),
    }));
    const json = {
      by: form.get("by"),
      why: form.get("why"),
      codes: form.getAll("code"),
      transfers,
      // With this the service can tell another instalment from the same one sent twice.
      expected_position: frames.length,
    };
    const { notes, warnings } = await call(`${path}/rulings`, { json });
    const notices = [
      ...warnings.map((words) => notice("undecided", `Warning: ${words}.`)),
      ...notes.map((words) => notice("note", words)),
    ];
    told = { path, notices };
    go(location.hash);
  }

  const tick = (code) =>
    el(
      "label.tick",
      el("input", { type: "checkbox", name: "code", value: code, checked: true }),
      el("code", code),
    );
  return el(
    "form.rows",
    { onsubmit: submitted((form) => attempt(record, said, () => send(form))) },
    codes.length > 0 && el("fieldset", el("legend", "It settles"), codes.map(tick)),
    el(
      "fieldset",
      el("legend", "Chips that move"),
      payments,
      el("button.action", { type: "button", onclick: add }, "Add a payment"),
    ),
    field("Ruled by", el("input", { name: "by", required: true, autocomplete: "name" })),
    field("Reason", el("textarea", { name: "why", rows: 2, required: true })),
    said,
    el("div.actions", record, el("span.soft", "It is added to the ledger, and cannot be erased.")),
  );
}

function payment(names, { payer = names[0], payee = names[1], amount } = {}) {
  const parties = [...names.map((name) => [name, name]), [HOUSE, "The house"]];
  const party = (name, chosen) => select(name, parties, names.includes(chosen) ? chosen : HOUSE);
  const row = el(
    "div.payment",
    field("From", party("payer", payer)),
    field("To", party("payee", payee)),
    field(
      "Amount",
      el("input", { name: "amount", value: amount, inputmode: "decimal", required: true }),
    ),
    el("button.action", { type: "button", onclick: () => row.remove() }, "Remove"),
  );
  return row;
}
