// Draws the table at one step.

import { capital, el, fill } from "../dom.js";
import { card, chips } from "./cards.js";
import { seat } from "./seat.js";
import { seating } from "./seating.js";
import { isZero, moneyOf } from "./steps.js";

const HOUSE = { seat: -1, name: "House", isHouse: true };

/** Gives a function that draws a step into `node`. All steps share one layout, so nothing jumps. */
export function tableFor(story, steps, node) {
  const { setting } = story;
  const money = moneyOf(setting);
  const last = story.frames.at(-1);
  const fullest = steps.reduce((most, step) => (step.pots.length > most.pots.length ? step : most));
  const longest = Math.max(0, ...last.boards.map((cards) => cards.length));
  const outlines = last.boards.map(() => longest);
  node.classList.toggle("house-game", setting.against_house);
  const isLong = ({ cards }) => cards.length > 5;
  node.classList.toggle("long-hands", story.frames.some(({ seats }) => seats.some(isLong)));

  return (step, part, narrow) => {
    const scene = { step, part, money, setting, last, earlier: steps.slice(0, step.number - 1) };
    const { form, columns, places, house, middle } = seating(
      last.seats.length,
      narrow,
      setting.against_house,
    );
    // A record seats its players one event at a time, but they were all there from the start.
    const seats = last.seats.map((each) => seatIn(step, each) ?? firstSeen(story.frames, each));
    node.classList.toggle("narrow", narrow);
    node.dataset.form = form;
    node.style.setProperty("--columns", columns);
    fill(
      node,
      el("div.felt"),
      el(
        "div.middle",
        { "--area": middle },
        outlines.length > 0 && boards(outlines, scene),
        !setting.against_house && potRoom(scene, fullest),
      ),
      step.house && seat({ ...HOUSE, cards: step.house }, house, scene),
      seats.map((view, index) => seat(view, places[index], scene)),
    );
  };
}

function seatIn(frame, { seat: number }) {
  return frame.seats.find((each) => each.seat === number);
}

function firstSeen(frames, view) {
  return seatIn(
    frames.find((frame) => seatIn(frame, view)),
    view,
  );
}

function boards(outlines, { step, earlier, part }) {
  const playing = part?.hands.filter((hand) => hand.wins).flatMap((hand) => hand.cards) ?? [];
  const several = outlines.length > 1;
  const board = (size, index) => {
    const name = several ? `Board ${index + 1}` : "Board";
    const place = (_, at) => {
      const code = step.boards[index]?.[at];
      if (!code) return el("span.place");
      const best = (part?.board ?? 1) === index + 1 && playing.includes(code);
      const fresh = !earlier.at(-1)?.boards[index]?.[at];
      return card(code, { best, spare: playing.length > 0 && !best, fresh });
    };
    return el(
      "div.board",
      { role: "group", "aria-label": name },
      several && el("span.board-name", { "aria-hidden": "true" }, name),
      el(
        "div.cards",
        Array.from({ length: size }, (_, at) => el("span", place(_, at))),
      ),
    );
  };
  return el(several ? "div.boards.several" : "div.boards", outlines.map(board));
}

function potRoom({ step, part, money }, fullest) {
  const pot =
    (frame) =>
    ({ name, amount, eligible }) => {
      const onView = part?.pot === name;
      const claimant = (number, index) => {
        const takes = onView && part.shares.some((share) => share.seat === number);
        return [
          index ? ", " : "",
          el(takes ? "bdi.takes" : "bdi", seatIn(frame, { seat: number })?.name),
        ];
      };
      const sides = frame.pots.length > 1;
      return el(
        onView && sides ? "li.pot.on-view" : "li.pot",
        el("span.pot-name", sides ? capital(name.replace(/^the /, "")) : "Pot"),
        chips(money(amount)),
        sides && el("span.eligible", el("span.spoken", "can be won by "), eligible.map(claimant)),
      );
    };
  const gathered = step.pots.filter(({ amount }) => !isZero(amount));
  const whole = gathered.length === 1 && gathered[0].amount === step.total;
  return [
    el(
      fullest.pots.length > 2 ? "div.pot-room.many" : "div.pot-room",
      el("ul.pots", { "aria-label": "Pots" }, gathered.map(pot(step))),
      el("ul.pots.spacer", fullest.pots.map(pot(fullest))),
    ),
    el("span.total", !whole && !isZero(step.total) && `${money(step.total)} in all`),
  ];
}
