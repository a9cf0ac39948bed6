// Draws one seat: its name plate, its cards and what lies in front of it.

import { capital, el } from "../dom.js";
import { card, chips } from "./cards.js";
import { isZero } from "./steps.js";

const STATES = { folded: "Folded", mucked: "Mucked", "sitting-out": "Sitting out" };
const DEEDS = {
  checked: "Check",
  called: "Call",
  bet: "Bet",
  raised: "Raise",
  "bring-in": "Bring-in",
  posted: "Posts",
  shown: "Shows",
  wagered: "Wager",
};
const PASSING = ["posted", "shown", "wagered"]; // Not worth keeping on the plate.

/** `scene` holds the `step`, the `earlier` ones, the `last` frame and the `part` on view. */
export function seat(view, place, scene) {
  const { step, part, money, setting } = scene;
  const hand = part?.hands.find((each) => each.seat === view.seat);
  const blamed = step.findings.some((f) => f.severity === "violation" && !f.settled && f.player === view.name);
  const marks = [
    place.edge,
    view.isHouse && "house",
    view.state in STATES && "out",
    view.state === "to-act" && "to-act",
    step.actor === view.seat && "acted",
    hand?.wins && "winner",
    blamed && "at-fault",
  ];
  const cards = view.cards.filter((each) => each.card !== "??" || !(view.state in STATES));
  const words = tag(view, hand, scene);
  const button = setting.button === view.seat;
  return el(
    ["div.seat", ...marks.filter(Boolean)].join("."),
    {
      "--area": place.area,
      role: "group",
      "aria-label": view.isHouse ? view.name : `Seat ${view.seat}, ${view.name}`,
    },
    el("div.front", front(view, hand, scene)),
    el(
      "div.cards",
      cards.map((each, index) => el("span", held(view, each, index, scene))),
    ),
    el(
      "div.plate",
      el("bdi.name", { title: view.name }, view.name),
      el("span.stack", view.stack && money(view.stack)),
      words && el("span.tag", words),
      button && el("span.button-disc", { role: "img", "aria-label": "has the button" }, "D"),
    ),
  );
}

function held(view, { card: code, up, shown }, index, { step, earlier, part }) {
  const playing = part?.hands.filter((hand) => hand.wins && hand.cards.length) ?? [];
  const best = playing.some((hand) => hand.seat === view.seat && hand.cards.includes(code));
  const before = earlier.at(-1)?.seats.find((each) => each.seat === view.seat);
  return card(code, {
    up: up && !playing.length,
    down: code !== "??" && !up && !shown,
    best,
    spare: playing.length > 0 && !best,
    fresh: step.kind === "dealt" && index >= before?.cards.length,
  });
}

function front(view, hand, { money, last }) {
  const holding = el("span.holding", hand && capital(hand.description));
  const played = last.seats.find((each) => each.seat === view.seat)?.bets ?? [];
  if (played.length) {
    return el(
      "div.wagers",
      el(
        "div.spots",
        played.map((bet) => spot(bet.spot, view.bets, money)),
      ),
      holding,
    );
  }
  return isZero(view.wager) ? holding : chips(money(view.wager));
}

function spot(name, bets, money) {
  const bet = bets.find((each) => each.spot === name);
  return el(
    bet ? "span.spot" : "span.spot.bare",
    el("small", capital(name.replaceAll("-", " "))),
    bet && chips(money(bet.stake)),
    bet?.result && el("small.outcome", outcomeOf(bet.result, money)),
  );
}

function outcomeOf(result, money) {
  if (isZero(result)) return "Push";
  return result.startsWith("-") ? "Lost" : `+${money(result)}`;
}

/** The one thing most worth saying about a seat just now. */
function tag(view, hand, { step, earlier, money, setting }) {
  if (!isZero(view.won)) return `Paid ${money(view.won)}`;
  if (hand?.wins) return setting.against_house ? "Wins" : "Best hand";
  if (view.state in STATES) return STATES[view.state];
  const own = [...earlier, step].findLast(
    ({ actor, chapter, kind }) => actor === view.seat && chapter === step.chapter && kind in DEEDS,
  );
  const share = step.equity[0]?.shares.find((each) => each.seat === view.seat);
  if (share) return view.state === "all-in" ? `All-in ${share.percent}` : share.percent;
  if (view.state === "all-in" && !step.ended) return "All-in";
  if (view.state === "at-maximum" && !step.ended) return "Maximum";
  if (view.state === "to-act" && own !== step) return "To act";
  if (own && own !== step && PASSING.includes(own.kind)) return null;
  if (own || view.drew === null || view.drew === undefined) return DEEDS[own?.kind];
  return view.drew ? `Draws ${view.drew}` : "Stands pat";
}
