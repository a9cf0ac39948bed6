// Takes the cards of a showdown by touch. The service says how many go where, and who wins.

import { el, fill } from "../../dom.js";
import { card } from "../../replayer/cards.js";
import { call } from "../api.js";
import { field, heading, loading, notice, outcome, page, panel, select } from "../parts.js";
import { asked, key } from "../table/questions.js";
import { answerPanel } from "./answer.js";

const drafts = new WeakMap(); // By who is signed in. One outlasts a look at another page.

const seat = () => ({ name: "", stack: "", cards: [] });

export async function whoWinsPage({ session, signal }) {
  if (!drafts.has(session)) {
    drafts.set(session, { options: [], rules: "", pot: "", players: [], shared: [] });
  }
  const draft = drafts.get(session);
  let form = await formFor(draft, signal);
  let edits = 0; // An answer is shown only beside the very cards that it was asked about.
  let changes = 0;

  const options = el("div");
  const places = el("div.rows");
  const said = outcome();
  const picker = el("dialog.card-sheet", { "aria-label": "Pick cards" });
  const game = select("game", form.games.map(({ value, label }) => [value, label]), draft.game);
  const books = [["", session.rules ?? "None in particular"], ...session.books.map((b) => [b, b])];
  const rules = select("rules", books, draft.rules);
  game.addEventListener("change", () => change({ game: game.value, options: [] }));
  rules.addEventListener("change", () => edit(() => (draft.rules = rules.value)));

  function edit(act) {
    act();
    edits++;
    fill(said);
  }

  async function change(next) {
    const mine = ++changes;
    edit(() => (places.inert = true));
    try {
      const fresh = await formFor(next, signal);
      if (mine !== changes) return;
      form = fresh;
      Object.assign(draft, next);
    } catch (error) {
      if (mine !== changes) return;
      game.value = draft.game ?? form.games[0].value;
      fill(said, notice("violation", error.message));
    }
    places.inert = false;
    fit();
  }

  /** Keeps whatever the game still has room for. */
  function fit() {
    const { players, shared } = draft;
    players.splice(form.most_players);
    while (players.length < form.fewest_players) players.push(seat());
    const titles = Array.from({ length: form.boards }, (_, n) =>
      form.boards > 1 ? `Board ${n + 1}` : "The board",
    );
    const kept = (title) => shared.find((each) => each.title === title) ?? { title, cards: [] };
    draft.shared = [...(form.against_house ? ["The house"] : []), ...titles].map(kept);
    for (const { holder, count } of hands()) {
      const fits = holder.cards.every((code) => code === "??" || form.deck.includes(code));
      if (!fits || holder.cards.length !== count) holder.cards = [];
    }
    const tick = ({ value, label }) =>
      el(
        "label.tick",
        el("input", { type: "checkbox", value, checked: draft.options.includes(value) }),
        label,
      );
    fill(options, form.options.map(tick));
    draw();
  }
  options.addEventListener("change", () => {
    const ticked = [...options.querySelectorAll(":checked")].map(({ value }) => value);
    change({ game: game.value, options: ticked });
  });

  /** Every place for cards, in the order in which they are asked for. */
  function hands() {
    const { hand_cards: held, board_cards: turned, against_house: hasHouse } = form;
    return [
      ...draft.players.map((holder, n) => ({
        holder,
        title: holder.name.trim() || `Player ${n + 1}`,
        count: held,
      })),
      ...draft.shared.map((holder, n) => ({
        holder,
        title: holder.title,
        count: hasHouse && !n ? held : turned,
      })),
    ];
  }

  function draw() {
    const all = hands();
    const { players } = draft;
    const restructure = (act) => () => {
      edit(act);
      draw();
    };
    function playerRow(player, n) {
      const name = box(player, "name", { placeholder: `Player ${n + 1}`, maxlength: 60 });
      name.ariaLabel = `Name of player ${n + 1}`;
      const stack = box(player, "stack", { placeholder: "Stack", inputmode: "decimal" });
      stack.ariaLabel = `Stack of player ${n + 1}`;
      const remove = key("✕", restructure(() => players.splice(n, 1)), {
        "aria-label": `Remove player ${n + 1}`,
        hidden: players.length <= form.fewest_players,
      });
      const boxes = el("div.field", name, !form.against_house && stack, remove);
      return el("li", boxes, slot(all[n], `Cards of player ${n + 1}`));
    }
    const sharedRow = (each) => el("li", el("h3", each.title), slot(each, each.title));
    const clear = () => all.forEach(({ holder }) => (holder.cards = []));
    fill(
      places,
      form.order && el("p.soft", `${form.order} For side pots, give what each is all-in for.`),
      el("ul.holdings", players.map(playerRow), all.slice(players.length).map(sharedRow)),
      !form.against_house &&
        field("Already in the pot", box(draft, "pot", { placeholder: "Optional", inputmode: "decimal" })),
      el(
        "div.actions",
        key("Who wins?", decide, { class: "action primary" }),
        players.length < form.most_players && key("Add a player", restructure(() => players.push(seat()))),
        key("Clear cards", restructure(clear)),
      ),
    );
  }

  function box(owner, name, attributes) {
    const oninput = ({ target }) => edit(() => (owner[name] = target.value));
    const plain = { autocomplete: "off", autocorrect: "off", spellcheck: "false", maxlength: 20 };
    return el("input", { value: owner[name], oninput, ...plain, ...attributes });
  }

  function slot({ holder, count }, label) {
    const faces = holder.cards.map((code) => card(code));
    const gaps = Array.from({ length: count - faces.length }, () => el("span.gap", "+"));
    const held = faces.map((face) => face.ariaLabel).join(", ") || "none yet";
    const attributes = { "aria-label": `${label}: ${held}`, onclick: () => pick(holder) };
    return el("button.slot", attributes, faces, gaps);
  }

  /** Asks for one place's cards, and goes on to the next that has none. */
  function pick(holder) {
    const all = hands();
    const place = all.findIndex((each) => each.holder === holder);
    const { title, count } = all[place];
    const out = all.flatMap((each) => (each.holder === holder ? [] : each.holder.cards));
    function close() {
      picker.close();
      places.querySelectorAll(".slot")[place].focus({ preventScroll: true });
    }
    function take(cards) {
      edit(() => (holder.cards = cards));
      draw();
      close();
      decide();
    }
    const keys = asked({ kind: "cards", count }, { deck: form.deck, out }, take, key("Close", close));
    const asking = el("div.asking", el("div.asked", el("h2", { tabindex: -1, autofocus: true }, title)), keys);
    fill(picker, el("div.dock", asking)).showModal();
  }

  async function decide() {
    const lacking = hands().find(({ holder }) => !holder.cards.length);
    if (lacking) return pick(lacking.holder);
    edit(() => {});
    const mine = edits;
    fill(said, loading("Reading the hands…"));
    let shown;
    try {
      const query = question(draft, form);
      shown = answerPanel(await call(`who-wins?${query}`, { signal }), query);
    } catch (error) {
      shown = notice("violation", error.message);
    }
    if (mine === edits) fill(said, shown).scrollIntoView({ block: "nearest" });
  }

  fit();
  const variations = el("details", el("summary", "House rules"), options, field("Rule book", rules));
  variations.open = Boolean(draft.options.length || draft.rules);
  return page(
    "Who wins?",
    heading("Who wins?", "Tap in the cards, and see who wins and why. Nothing is stored."),
    el("div.columns.who-wins", panel(null, field("Game", game), variations, places), said),
    picker,
  );
}

function gameQuery({ game, options }) {
  return new URLSearchParams([...(game ? [["game", game]] : []), ...options.map((o) => ["option", o])]);
}

function formFor(chosen, signal) {
  return call(`who-wins/form?${gameQuery(chosen)}`, { signal });
}

function question(draft, { against_house: hasHouse }) {
  const query = gameQuery(draft);
  if (draft.rules) query.append("rules", draft.rules);
  for (const { name, cards } of draft.players) {
    query.append("name", name);
    query.append("hand", cards.join(" "));
  }
  for (const [n, { cards }] of draft.shared.entries()) {
    query.append(hasHouse && !n ? "house" : "board", cards.join(" "));
  }
  if (hasHouse) return query;
  const stacks = draft.players.map(({ stack }) => stack.trim()).filter(Boolean);
  if (stacks.length && stacks.length < draft.players.length) {
    throw new Error("Give a stack for every player, or for none.");
  }
  for (const stack of stacks) query.append("stack", amount(stack));
  if (draft.pot.trim()) query.append("pot", amount(draft.pot.trim()));
  return query;
}

/** A comma means thousands to some and decimals to others, so it is not guessed at. */
function amount(typed) {
  if (/^\d+(\.\d+)?$/.test(typed)) return typed;
  throw new Error(`“${typed}” is not an amount. Write it as 1200 or 2.50.`);
}
