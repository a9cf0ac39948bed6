// A hand in the ledger: its other records, and all that the floor can decide about it.

import { el } from "../dom.js";
import { link } from "./address.js";
import { call } from "./api.js";
import { decisionForm, draftOf, lastNotices } from "./decisions.js";
import { handPage } from "./hand.js";
import { standing } from "./ledger.js";
import { attempt, kept, moment, outcome, panel, sourceBox, sum } from "./parts.js";
import { wayBack } from "./places.js";
import { openCodes, rulingForm } from "./ruling.js";

const RELATIONS = {
  agrees: "agrees with this one",
  other: "is another record of this hand",
  amends: "is the correction of this one",
  "was amended": "was corrected by this one",
};
const VOID = {
  route: "void",
  button: "Void the hand",
  words: "The hand is taken out of account, with any debt. Its record stays.",
};
const WITHDRAW = {
  route: "withdraw",
  button: "Withdraw this record",
  words: "For a false or doubled record. Any other record of the hand still stands.",
};
const REINSTATE = {
  route: "reinstate",
  button: "Bring it back",
  words: "It counts again, with its debts and payments.",
};

export async function storedHandPage(view) {
  const key = encodeURIComponent(view.item);
  const ask = (what, reveal) => call(`hands/@${key}/${what}`, { query: { reveal } });
  const { records } = await ask("records");
  return handPage(view, {
    path: `hands/${key}`,
    isStored: true,
    back: wayBack("hands", "Ledger"),
    notices: lastNotices(),
    ask,
    floor: (story) => [otherRecords(records), view.session.can_write && floor({ key, story })],
  });
}

function otherRecords(records) {
  const entry = (record) => {
    const { key, ref, relation, site, table, time } = record;
    const named = el("a", { href: link(`hands/${key}`) }, `Record ${ref}`);
    return el(
      "li",
      el("p", el("span", named, ` ${RELATIONS[relation]}.`), standing(record)),
      el("p.soft", [site, table, time && moment(time)].filter(Boolean).join(" · ")),
    );
  };
  const list = el("ul.decisions", records.map(entry));
  return records.length > 0 && el("div.records", panel("Other records of this hand", list));
}

/** A button for each decision that can be made, and the form of the one that is chosen. */
function floor(hand) {
  const { standing: state, report, ruling } = hand.story;
  if (state === "amended") return null;
  const forms =
    state === "voided"
      ? { "Undo the void": () => plainForm(hand, REINSTATE) }
      : {
          Ruling: () => rulingForm(hand),
          Amend: () => amendmentForm(hand),
          Void: () => plainForm(hand, VOID),
          Withdraw: () => plainForm(hand, WITHDRAW),
        };
  const chosen = kept(`form.${hand.key}`);
  const place = outcome();
  place.removeAttribute("aria-live"); // A whole form is too much to read out.

  function open(button) {
    for (const each of buttons) each.ariaPressed = each === button;
    if (button) attempt(button, place, forms[button.textContent]);
  }

  const onclick = ({ currentTarget }) => {
    chosen.set([currentTarget.textContent, state]);
    open(currentTarget);
  };
  const buttons = Object.keys(forms).map((title) =>
    el("button.action", { type: "button", onclick }, title),
  );
  // A form stays open through a reload, until the hand's standing changes.
  const [title, was] = chosen.get() ?? [];
  const isOpen = openCodes(report).length > 0 || ruling.debts.length > 0;
  const first = was === state ? title : (isOpen || draftOf(hand.key, "rulings").get()) && "Ruling";
  if (was !== state) chosen.forget();
  open(buttons.find((each) => each.textContent === first));
  return panel("The floor's decision", el("div.actions.choices", buttons), place);
}

function plainForm(hand, { route, button, words }) {
  return decisionForm(hand, {
    route,
    button,
    label: "Decided by",
    fields: el("p.soft", words),
    questions: ({ notes }) => notes,
  });
}

async function amendmentForm(hand) {
  const { node, box, point, write } = sourceBox("The hand as it should be", {
    rows: 14,
    required: true,
  });
  const saved = draftOf(hand.key, "amend").get();
  write(saved?.text ?? (await (await call(`hands/@${hand.key}/draft`)).text()));
  const owed = ({ payer, payee, amount }, { currency }) =>
    `After it, ${payer} owes ${payee} ${sum(amount, currency)}.`;
  return decisionForm(hand, {
    route: "amend",
    label: "Amended by",
    button: "Record the correction",
    read: () => ({ text: box.value }),
    onError: ({ line }) => line && point(line),
    questions: ({ report, debts }) => [
      `The corrected record will stand for this one. Its verdict: ${report.verdict}.`,
      ...report.findings.filter(({ settled }) => !settled).map(({ message }) => `${message}.`),
      ...debts.map((each) => owed(each, report)),
    ],
    fields: [
      el("p.soft", "Correct the text, which may hold unshown cards. The original stays on record."),
      node,
    ],
  });
}
