// Asks a move's questions: with a number pad, a card picker, a row of choices or a box for a name.

import { el, fill } from "../../dom.js";
import { card } from "../../replayer/cards.js";

const UNSEEN = "??";
const SUITS = "shdc";
const MOST_DIGITS = 15;

export function key(label, onclick, attributes = {}) {
  return el("button.action", { type: "button", onclick, ...attributes }, label);
}

/** `answer(value)` is called once the question is answered. `more` are buttons to go below it. */
export function asked(question, scene, answer, more) {
  const draw = { amount: numberPad, cards: cardPicker, choice: choices, text: textBox };
  return draw[question.kind](question, scene, answer, more);
}

function choices({ answers }, _, answer, more) {
  const keys = answers.map(({ label, value }) => key(el("bdi", label), () => answer(value)));
  return [el("div.keys", keys), row(more)];
}

function textBox({ words }, _, answer, more) {
  const box = el("input", { "aria-label": words, maxlength: 100, autocomplete: "off" });
  function onsubmit(event) {
    event.preventDefault();
    if (box.value.trim()) answer(box.value.trim());
  }
  requestAnimationFrame(() => box.focus());
  const enter = el("button.action.primary", "Enter");
  return el("form.rows", { onsubmit }, el("div.field", box), row(more, enter));
}

function numberPad({ answers }, { setting, total }, answer, more) {
  let typed = "";
  const shown = el("output.typed", { "aria-label": "Amount" });
  const enter = key("Enter", () => answer(typed), { class: "action primary" });
  function type(next) {
    if (!/^\d*\.?\d*$/.test(next) || next.length > MOST_DIGITS) return;
    typed = next.replace(/^\./, "0.").replace(/^0+(?=\d)/, "");
    fill(shown, setting.money_prefix + (typed || "0") + setting.money_suffix);
    shown.classList.toggle("soft", !typed);
    enter.disabled = !/\d$/.test(typed);
  }
  const digit = (each) => key(each, () => type(typed + each));
  const erase = () => type(typed.slice(0, -1));
  function onkeydown({ key: pressed }) {
    if (pressed === "Backspace") erase();
    else if (/^[\d.]$/.test(pressed)) type(typed + pressed);
    else return;
    enter.focus();
  }
  type("");
  const likely = answers.map(({ label, value }) => key(label, () => type(value)));
  // The table's own amounts show whether it counts in fractions.
  const keys = [..."1234567890", total.includes(".") ? "." : "00"].map(digit);
  return el(
    "div.pad",
    { onkeydown, tabindex: -1, "data-focus": true },
    el("div.typed-row", shown, likely),
    el("div.digits", keys, key("⌫", erase, { "aria-label": "Erase" })),
    row(more, enter),
  );
}

/** With a `count`, the last card answers. Any number may be picked without one. */
function cardPicker({ count }, { deck, out }, answer, more) {
  const picked = [];
  const tray = el("div.tray", { role: "group", "aria-label": "Cards picked" });
  const enter = !count && key("Enter", () => answer([...picked]), { class: "action primary" });
  const keys = new Map(deck.map((code) => [code, cardKey(code)]));

  function cardKey(code) {
    const [face, isOut] = [card(code), out.includes(code)];
    const label = face.getAttribute("aria-label") + (isOut ? ", already out" : "");
    return el(
      isOut ? "button.pick.gone" : "button.pick",
      {
        type: "button",
        "aria-label": label,
        "data-card": code,
        // A second one of a card can really turn up, but only "Something else" may say so.
        disabled: isOut && Boolean(count),
        onclick: () => pick(code),
      },
      face,
    );
  }
  function pick(code) {
    const at = code === UNSEEN ? -1 : picked.indexOf(code);
    if (at >= 0) picked.splice(at, 1);
    else if (picked.length !== count) picked.push(code);
    show();
    if (picked.length === count) answer([...picked]);
  }
  function show() {
    for (const [code, each] of keys) each.setAttribute("aria-pressed", picked.includes(code));
    const places = Array.from({ length: (count ?? 0) - picked.length }, () => el("span.gap"));
    fill(
      tray,
      picked.map((code) => card(code)),
      places,
    );
    if (enter) enter.disabled = !picked.length;
  }
  show();
  const suits = [...SUITS].map((suit) => deck.filter((code) => code[1] === suit));
  const jokers = deck.filter((code) => !SUITS.includes(code[1]));
  const grid = el(
    "div.picker",
    { role: "group", "aria-label": "The deck", "--ranks": suits[0].length },
    [...suits.flat(), ...jokers].map((code) => keys.get(code)),
  );
  const unseen = key("Not seen", () => pick(UNSEEN));
  return [tray, grid, row(unseen, more, enter)];
}

function row(...keys) {
  return el("div.keys.minor", keys);
}
