// The buttons, the timeline and the keys that move through a hand.

import { el, icon } from "../dom.js";
import { chapters } from "./steps.js";

const ICONS = {
  first: "M7 6 V18 M18 6 L11 12 L18 18",
  previous: "M15 5 L8 12 L15 19",
  play: "M8.5 5.5 L19 12 L8.5 18.5 Z",
  pause: "M7.5 6 H9.5 V18 H7.5 Z M14.5 6 H16.5 V18 H14.5 Z",
  next: "M9 5 L16 12 L9 19",
  last: "M17 6 V18 M6 6 L13 12 L6 18",
  link: "M9 15 L15 9 M11 6.5 L12.5 5 A4.6 4.6 0 0 1 19 11.5 L17.5 13 M13 17.5 L11.5 19 A4.6 4.6 0 0 1 5 12.5 L6.5 11",
};

/** `moves` are the replayer's: `to(number)`, `by(count)`, `play()` and perhaps `share()`. */
export function controlsFor(steps, moves) {
  const button = (name, label, keys, onclick) =>
    el(
      `button.${name}`,
      { type: "button", "aria-label": label, title: keys ? `${label} (${keys})` : label, onclick },
      icon(ICONS[name]),
    );
  const back = [
    button("first", "First step", "Home", () => moves.to(1)),
    button("previous", "Previous step", "←", () => moves.by(-1)),
  ];
  const play = button("play", "Play", "Space", moves.play);
  const forward = [
    button("next", "Next step", "→", () => moves.by(1)),
    button("last", "Last step", "End", () => moves.to(steps.length)),
  ];
  const slider = el("input", {
    type: "range",
    min: 1,
    max: steps.length,
    "aria-label": "Step",
    oninput: () => moves.to(Number(slider.value)),
  });
  const at = (step) => `${(100 * (step.number - 1)) / Math.max(steps.length - 1, 1)}%`;
  const track = el("div.track");
  const node = el(
    "div.controls",
    el("div.transport", back, play, forward),
    el("div.timeline", track, streetMarks(steps, at), slider, flags(steps, at, moves)),
    moves.share && button("link", "Copy a link to this step", null, moves.share),
  );

  function update(step, playing) {
    slider.value = step.number;
    slider.setAttribute("aria-valuetext", `${step.number} of ${steps.length}, ${step.chapter}`);
    track.style.setProperty("--at", at(step));
    // A disabled button would drop the keyboard's focus.
    for (const each of back) each.setAttribute("aria-disabled", step.number === 1);
    for (const each of forward) each.setAttribute("aria-disabled", step.number === steps.length);
    play.setAttribute("aria-label", playing ? "Pause" : "Play");
    play.title = `${playing ? "Pause" : "Play"} (Space)`;
    play.querySelector("path").setAttribute("d", playing ? ICONS.pause : ICONS.play);
  }
  return { node, update };
}

function streetMarks(steps, at) {
  return chapters(steps).map((chapter, index, all) =>
    el(
      "span.street-mark",
      {
        "--from": at(chapter.steps[0]),
        "--to": at(all[index + 1]?.steps[0] ?? steps.at(-1)),
        "aria-hidden": "true",
      },
      el("span", chapter.name),
    ),
  );
}

function flags(steps, at, moves) {
  return steps
    .filter((step) => step.tone)
    .map((step) => {
      const label = `Go to step ${step.number}: ${step.findings.map(({ code }) => code).join(", ")}`;
      return el("button.flag", {
        type: "button",
        "data-tone": step.tone,
        "--from": at(step),
        "aria-label": label,
        title: label,
        onclick: () => moves.to(step.number),
      });
    });
}

/** Left and right work anywhere. Keys that also scroll need the table focused or in view. */
export function keysFor(root, steps, moves) {
  return (event) => {
    const { key, target } = event;
    const typing = target.closest?.("input:not([type=range], [type=checkbox]), textarea, select");
    if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
    const { top, bottom } = root.getBoundingClientRect();
    const focused = root.contains(target);
    const inView = focused || (top < innerHeight && bottom > 0);
    const move = {
      ArrowLeft: () => moves.by(-1),
      ArrowRight: () => moves.by(1),
      Home: inView && (() => moves.to(1)),
      End: inView && (() => moves.to(steps.length)),
      " ": focused && !target.closest("button") && moves.play,
    }[key];
    if (!move) return;
    event.preventDefault();
    move();
  };
}
