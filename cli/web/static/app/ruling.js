// The form on which the floor rules on a stored hand.

import { el } from "../dom.js";
import { decisionForm, draftOf } from "./decisions.js";
import { field, select } from "./parts.js";

const HOUSE = "house";

export function openCodes({ findings }) {
  const open = findings.filter(({ severity, settled }) => severity !== "note" && !settled);
  return [...new Set(open.map(({ code }) => code))];
}

export function rulingForm(hand) {
  const { report, ruling } = hand.story;
  const names = report.players.map(({ name }) => name);
  const codes = openCodes(report);
  const saved = draftOf(hand.key, "rulings").get() ?? {};
  const changed = () => payments.dispatchEvent(new Event("input", { bubbles: true }));
  // Until they are touched, the payments follow what is owed now.
  let isEdited = Boolean(saved.transfers);
  const payments = el(
    "div",
    { oninput: () => (isEdited = true) },
    (saved.transfers ?? ruling.debts).map((debt) => payment(names, changed, debt)),
  );
  function add() {
    payments.appendChild(payment(names, changed)).querySelector("select").focus();
    changed();
  }
  const ticks = codes.map((code) =>
    el("input", { type: "checkbox", value: code, checked: !saved.unticked?.includes(code) }),
  );
  const ticked = (checked) => ticks.filter((t) => t.checked === checked).map((t) => t.value);
  const transfers = () =>
    [...payments.children].map((row) =>
      Object.fromEntries([...row.querySelectorAll("[name]")].map((c) => [c.name, c.value])),
    );

  function read() {
    // The service takes no codes to mean all of them, which is not what an empty list looks like.
    if (codes.length && !ticked(true).length)
      throw new Error("Tick the findings that this ruling settles.");
    return { codes: ticked(true), transfers: transfers() };
  }

  return decisionForm(hand, {
    route: "rulings",
    label: "Ruled by",
    button: "Record the ruling",
    read,
    typed: () => ({ unticked: ticked(false), transfers: isEdited ? transfers() : null }),
    questions: ({ cautions }) => cautions,
    fields: [
      codes.length > 0 &&
        el(
          "fieldset",
          el("legend", "It settles"),
          ticks.map((tick) => el("label.tick", tick, el("code", tick.value))),
        ),
      el(
        "fieldset",
        el("legend", "Chips that move"),
        payments,
        el("button.action", { type: "button", onclick: add }, "Add a payment"),
      ),
    ],
  });
}

function payment(names, onRemove, { payer = names[0], payee = names[1], amount } = {}) {
  const parties = [...names.map((name) => [name, name]), [HOUSE, "The house"]];
  const party = (name, chosen) => select(name, parties, names.includes(chosen) ? chosen : HOUSE);
  function remove() {
    row.remove();
    onRemove();
  }
  const row = el(
    "div.payment",
    field("From", party("payer", payer)),
    field("To", party("payee", payee)),
    field(
      "Amount",
      el("input", { name: "amount", value: amount, inputmode: "decimal", required: true }),
    ),
    el("button.action", { type: "button", onclick: remove }, "Remove"),
  );
  return row;
}
