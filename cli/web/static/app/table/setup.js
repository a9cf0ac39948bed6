// Chooses a game and its stakes, and seats the players. The service says what each game needs.

import { el, fill, plural } from "../../dom.js";
import { go, link } from "../address.js";
import { call } from "../api.js";
import { attempt, field, heading, moment, outcome, page, panel, select, tableName } from "../parts.js";
import { key } from "./questions.js";
import { send } from "./sending.js";

const USUAL_STACK = "200";
const CURRENCIES = ["USD", "EUR", "GBP", "CNY", "HKD", "INR"];

const pairs = (answers) => answers.map(({ value, label }) => [value, label]);

export async function setupPage({ signal }) {
  const [first, { tables }] = await Promise.all([
    call("tables/form", { query: { betting: "limit" }, signal }),
    call("tables", { signal }),
  ]);
  let asked = first;
  let id = null; // It stays the same while one table is being asked for.
  const game = select("game", pairs(first.games));
  const terms = el("div.rows");
  const seats = el("ol.seats-to-fill");
  const add = key("Add a player", () => addSeat().querySelector("input").focus());
  const said = outcome();
  const start = el("button.action.primary", "Start the first hand");
  const form = el(
    "form.columns",
    { onsubmit, onkeydown, oninput: () => (id = null) },
    panel(
      "The game",
      field("Game", game),
      terms,
      field("Rule book", select("rules", pairs(first.books))),
      el(
        "div.stakes",
        field("Money", select("currency", [["", "Chips"], ...CURRENCIES.map((c) => [c, c])])),
        field("Table", textInput("table")),
        field("Dealer", textInput("dealer")),
      ),
    ),
    panel("The players, clockwise", seats, el("div.actions", add, start), said),
  );
  const chosen = (name) => new FormData(form).getAll(name);

  let latest = 0;
  async function askAgain(query) {
    const mine = ++latest;
    start.disabled = true;
    const answer = call("tables/form", { query: { game: game.value, ...query }, signal });
    await attempt(el("span"), said, async () => {
      const next = await answer;
      if (mine === latest) drawTerms(next, query.options?.split(",") ?? []);
    });
    if (mine === latest) start.disabled = false;
  }

  function drawTerms(next, options) {
    const typed = (name) => {
      const was = asked.stakes.find((stake) => stake.name === name);
      const [value] = chosen(`stake-${name}`);
      return value !== was?.usual ? value : undefined;
    };
    const stakes = next.stakes.map(({ name, label, usual }) =>
      field(label, amountInput(`stake-${name}`, typed(name) ?? usual, usual ? null : "None")),
    );
    asked = next;
    const again = () =>
      askAgain({ betting: chosen("betting")[0], options: chosen("option").join(",") });
    const betting = select("betting", pairs(next.structures), next.betting);
    betting.addEventListener("change", again);
    const ticks = next.options.map(({ value, label }) =>
      tick(label, { name: "option", value, checked: options.includes(value), onchange: again }),
    );
    if (next.may_share_ante) ticks.push(tick("The big blind pays the one ante", { name: "one" }));
    fill(
      terms,
      next.betting && field("Betting", betting),
      el("div.stakes", stakes),
      ticks.length > 0 &&
        el("details", { open: options.length > 0 }, el("summary", "Variations"), ticks),
    );
    number();
  }

  function addSeat() {
    const stack = chosen("stack").at(-1) ?? USUAL_STACK;
    const seat = el(
      "li.field",
      el("span.seat-number"),
      textInput("name"),
      amountInput("stack", stack),
      el("label.has-button", el("input", { type: "radio", name: "button" }), "Button"),
    );
    seats.append(seat);
    number();
    return seat;
  }

  function number() {
    [...seats.children].forEach((seat, index) => {
      const [name, stack, button] = seat.querySelectorAll("input");
      fill(seat.firstChild, `${index + 1}`);
      name.placeholder = "Name";
      name.setAttribute("aria-label", `Name in seat ${index + 1}`);
      stack.setAttribute("aria-label", `Stack in seat ${index + 1}`);
      button.setAttribute("aria-label", `Button in seat ${index + 1}`);
      button.parentNode.hidden = !asked.has_button;
    });
    add.disabled = seats.children.length >= asked.most_players;
  }

  /** A keyboard's Enter goes on to the next name, and does not start a hand with half a table. */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
    event.preventDefault();
    const next = event.target.closest("li")?.nextElementSibling?.querySelector("input");
    if (seats.contains(event.target)) (next ?? start).focus();
  }

  function onsubmit(event) {
    event.preventDefault();
    const taken = [...seats.children]
      .map((seat) => [...seat.querySelectorAll("input")])
      .filter(([name]) => name.value.trim());
    const one = (name) => chosen(name)[0]?.trim() || null;
    const amount = (text) => text.replace(/,(?=\d{1,2}$)/, "."); // Some keypads have only a comma.
    const json = {
      id: (id ??= crypto.getRandomValues(new Uint32Array(4)).join("-")),
      game: game.value,
      options: chosen("option"),
      betting: one("betting"),
      stakes: Object.fromEntries(
        asked.stakes.map(({ name }) => [name, amount(one(`stake-${name}`) ?? "")]),
      ),
      big_blind_ante: Boolean(one("one")),
      players: taken.map(([name, stack]) => ({ name: name.value, stack: amount(stack.value) })),
      button: taken.findIndex(([, , button]) => button.checked) + 1 || null,
      ...Object.fromEntries(["rules", "currency", "table", "dealer"].map((n) => [n, one(n)])),
    };
    attempt(start, said, async () => {
      if (taken.length < asked.fewest_players) {
        throw new Error(`This game needs at least ${plural(asked.fewest_players, "player")} with a name.`);
      }
      const onSilence = () => fill(said, el("p.soft", "The service is not answering. Still trying…"));
      const scene = await send({ path: "tables", json }, { signal, onSilence });
      go(link(`table/${scene.key}`));
    });
  }

  game.addEventListener("change", () => askAgain({}));
  drawTerms(first, []);
  for (let seat = 0; seat < 4; seat++) addSeat();
  return page(
    "Table",
    heading("Table", "Tap a hand in as it is played. A seat with no name stays empty."),
    tables.length > 0 && panel("Go back to a table", el("ul.open-tables", tables.map(openTable))),
    form,
  );
}

function openTable({ key: number, hand, game, table, time, players }) {
  const facts = [table && game, `hand ${hand}`, plural(players.length, "player"), time && moment(time)];
  return el(
    "li",
    el(
      "a.action",
      { href: link(`table/${number}`) },
      el("bdi", tableName(table) ?? game),
      el("span.soft", facts.filter(Boolean).join(" · ")),
    ),
  );
}

function textInput(name) {
  return el("input", { name, maxlength: 100, autocomplete: "off", autocorrect: "off" });
}

function amountInput(name, value, placeholder) {
  return el("input", { name, value, placeholder, inputmode: "decimal", autocomplete: "off" });
}

function tick(label, attributes) {
  return el("label.tick", el("input", { type: "checkbox", ...attributes }), label);
}
