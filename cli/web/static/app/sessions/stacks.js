// Each player's stack through the evening, with a mark on every hand that has a finding.

import { el, fill, svg } from "../../dom.js";
import { handName, moment, panel } from "../parts.js";
import { grouped, shortNames } from "./words.js";

const MOST_LINES = 10;
const SEVERITIES = ["violation", "undecided", "note"];

export function stacksChart(session) {
  const hands = session.stacks;
  const name = shortNames(session);
  const busiest = session.players.toSorted((a, b) => b.hands - a.hands).slice(0, MOST_LINES);
  const lines = session.players
    .filter((player) => busiest.includes(player))
    .map((player) => ({ name: name(player.name), steps: stepsOf(player.name, hands) }))
    .filter(({ steps }) => steps.some(Boolean));
  if (!lines.length) return panel("Stacks", el("p.soft", "The record gives no stacks."));

  const ticks = ticksOver(lines.flatMap(({ steps }) => steps.filter(Boolean).flat().map(Number)));
  const across = (place) => (100 * place) / hands.length;
  const down = (chips) => (100 * (ticks.at(-1) - chips)) / (ticks.at(-1) - ticks[0]);
  const marks = marksOf(session);
  for (const [index, line] of lines.entries()) {
    const stroke = (step, place) =>
      step &&
      `${line.steps[place - 1] ? "L" : "M"}${across(place)} ${down(step[0])}` +
        `L${across(place + 1)} ${down(step[1])}`;
    line.path = svg(`path.pen-${index}`, { d: line.steps.map(stroke).join("") });
    line.figure = el("span.figure");
    const swatch = svg("svg", { viewBox: "0 0 24 4" }, svg(`path.pen-${index}`, { d: "M0 2H24" }));
    const attributes = { "aria-pressed": "false", onclick: () => single(line) };
    line.key = el("button", attributes, swatch, el("bdi", line.name), line.figure);
  }

  function single(chosen) {
    const isOn = chosen.key.ariaPressed !== "true";
    for (const line of lines) {
      line.key.ariaPressed = String(isOn && line === chosen);
      line.path.classList.toggle("faint", isOn && line !== chosen);
    }
  }

  const cursor = el("span.cursor");
  const caption = el("p.after");
  const slider = el("input", {
    type: "range",
    min: 0,
    max: hands.length - 1,
    "aria-label": "Hand",
    oninput: () => show(Number(slider.value)),
  });
  function show(place) {
    const { hand, time } = hands[place];
    const which = hand ? handName(hand) : `Hand ${place + 1} of ${hands.length}`;
    const words = `After ${which.replace("H", "h")}`;
    slider.value = place;
    slider.ariaValueText = words;
    cursor.style.setProperty("--at", `${across(place + 1)}%`);
    const found = (marks.get(place) ?? []).map(({ code }) => [" · ", el("code", code)]);
    fill(caption, el("b", words), time && ` · ${moment(time)}`, found);
    for (const { figure, steps } of lines) fill(figure, steps[place] ? grouped(steps[place][1]) : "away");
  }
  function point({ currentTarget, clientX }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const place = Math.floor(((clientX - left) / width) * hands.length);
    show(Math.max(0, Math.min(hands.length - 1, place)));
  }
  function mark([place, found]) {
    const open = found.filter(({ settled }) => !settled).map(({ severity }) => severity);
    const tone = SEVERITIES.find((severity) => open.includes(severity)) ?? "note";
    return el("span.mark", { "data-tone": tone, "--at": `${across(place + 0.5)}%` });
  }
  show(hands.length - 1);

  const label = (tick) => tick.toLocaleString("en", { notation: tick < 1e5 ? "standard" : "compact", maximumSignificantDigits: 6 });
  const level = (tick) => el("span.level", { "--at": `${down(tick)}%` }, el("span", label(tick)));
  const paths = lines.map(({ path }) => path);
  const ends = hands[1] ? [hands[0], hands.at(-1)] : hands;
  return panel(
    "Stacks",
    el(
      "div.stacks-plot",
      { role: "img", "aria-label": "Chart of the stacks. The slider gives its figures.", onclick: point },
      ticks.map(level),
      [...marks].map(mark),
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, paths),
      cursor,
    ),
    el(
      "div.stacks-axis",
      el("p.soft", ends.map(({ hand }) => el("span", hand && handName(hand)))),
      hands[1] && slider,
    ),
    caption,
    el("div.stacks-key", lines.map(({ key }) => key)),
    session.players.length > MOST_LINES &&
      el("p.soft", `The chart has the ${MOST_LINES} players with the most hands.`),
  );
}

/** For each hand, the player's stack before and after it, or null if it is not known. */
function stepsOf(name, hands) {
  return hands.map(({ players }) => {
    const seat = players.find((player) => player.name === name);
    return seat?.stack ? [seat.stack, exactSum(seat.stack, seat.net)] : null;
  });
}

/** The two amounts of one hand have as many decimal places as each other. */
function exactSum(stack, net) {
  const places = stack.split(".")[1]?.length ?? 0;
  const total = BigInt(stack.replace(".", "")) + BigInt(net.replace(".", ""));
  const digits = String(total < 0 ? -total : total).padStart(places + 1, "0");
  const sum = places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
  return total < 0 ? `-${sum}` : sum;
}

/** The findings, by their hand's place in the evening. */
function marksOf({ findings, stacks }) {
  const places = new Map(stacks.map(({ ref, hand }, place) => [ref ?? hand, place]));
  places.delete(null);
  const marks = new Map();
  for (const each of findings) {
    const place = places.get(each.ref ?? each.hand);
    if (place !== undefined) marks.set(place, [...(marks.get(place) ?? []), each]);
  }
  return marks;
}

/** Round numbers that span the values, in about five steps. */
function ticksOver(values) {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const reach = high - low || high || 1;
  const unit = 10 ** Math.floor(Math.log10(reach / 5));
  const step = unit * [1, 2, 5, 10, 20].find((size) => size * unit * 5 >= reach);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length: count + 1 }, (_, index) => (first + index) * step);
}
