// Arranges a story's frames as the steps that a person goes through.

import { capital, el } from "../dom.js";

const GRAVITY = ["violation", "undecided", "note"];
const GLYPHS = { s: "♠", h: "♥", d: "♦", c: "♣" };
const WITH_CARDS = ["dealt", "board", "shown", "mucked", "discarded", "burned"];

/** The frames in which something happens, numbered from 1, each under its `chapter`. */
export function stepsOf(story) {
  const shown = story.frames.filter((frame) => !frame.minor || frame.findings.length);
  const unplaced = story.report.findings.filter((finding) => !story.frames[finding.event]);
  return shown.map((frame, index) => {
    const findings = [...frame.findings, ...(index === shown.length - 1 ? unplaced : [])];
    return {
      ...frame,
      number: index + 1,
      chapter: frame.ended ? "Result" : capital(frame.street),
      findings,
      equity: equityAt(frame, story),
      tone: GRAVITY.find((severity) => findings.some((finding) => finding.severity === severity)),
    };
  });
}

/** The equity in each pot, from the all-in until the next card comes. */
function equityAt(frame, { equity, frames }) {
  const holds = equity && frame.event >= equity.event && !frame.ended;
  return holds && frame.street === frames[equity.event].street ? equity.pots : [];
}

/** The step at which the gravest finding first appears, or else the first. */
export function opening(steps) {
  const [violation, undecided] = GRAVITY.map((tone) => steps.find((step) => step.tone === tone));
  return violation ?? undecided ?? steps[0];
}

/** Runs of steps with the same chapter. */
export function chapters(steps) {
  const runs = [];
  for (const step of steps) {
    if (runs.at(-1)?.name !== step.chapter) runs.push({ name: step.chapter, steps: [] });
    runs.at(-1).steps.push(step);
  }
  return runs;
}

/** A step's sentence, with suits drawn. A name is left alone, even if spelt like a card. */
export function caption({ kind, sentence, deed }) {
  const words = deed ?? sentence;
  const name = sentence.slice(0, sentence.length - words.length).trimEnd();
  const drawn = (_, rank, suit) => `${rank.replace("T", "10")}${GLYPHS[suit]}\ufe0e`;
  const rest = WITH_CARDS.includes(kind)
    ? words.replace(/\b([2-9TJQKA])([cdhs])\b/g, drawn)
    : words;
  return name ? [el("bdi", name), " ", rest] : [rest];
}

/** Writes a story's amounts. They stay strings, since a double cannot hold them all. */
export function moneyOf({ money_prefix: prefix, money_suffix: suffix }) {
  return (amount) =>
    amount.replace(/^(-?)(.*)/, (_, sign, figure) => sign + prefix + figure + suffix);
}

export function isZero(amount) {
  return !/[1-9]/.test(amount ?? "");
}
