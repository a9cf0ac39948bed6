// Steps through a story. It draws the frames that it is given, and knows no poker.

import { el, fill } from "../dom.js";
import { controlsFor, keysFor } from "./controls.js";
import { narration, partButton, partsOf } from "./narration.js";
import { moneyOf, opening, stepsOf } from "./steps.js";
import { tableFor } from "./table.js";

const BEAT = 1100; // Milliseconds for each step while playing.
const NARROW_BELOW = 640; // Pixels.

/**
 * Gives the replayer's `node`, the `panes` within it, its `steps`, and `show(number)`, which without
 * a valid number shows the gravest finding. `address(number)` is the link to a step, and `canShare`
 * says whether that would work elsewhere. It stops when `signal` aborts.
 */
export function replayer(story, { address, onStep, signal, canShare = true }) {
  const steps = stepsOf(story);
  const parts = partsOf(story.showdown);
  const lastShown = steps.findLast((each) => each.kind === "shown")?.number ?? 0;
  const by = (count) => moveTo(step.number + count);
  const moves = { to: moveTo, by, play, share: canShare && share };
  const controls = controlsFor(steps, moves);
  const table = el("div.table");
  const drawTable = tableFor(story, steps, table);
  const words = el("div.words", { "aria-live": "polite" });
  const copied = el("p.soft.copied", { role: "status" });
  const buttons = parts
    .filter((each) => each.name)
    .map((each) => partButton(each, moneyOf(story.setting), () => draw(step, each)));
  const results = el(
    "div.parts",
    { role: "group", "aria-label": "Who should win each pot" },
    buttons,
  );
  const panes = el(
    "div.panes",
    el("div.stage", table),
    controls.node,
    el("div.narration", copied, words),
    results,
  );
  const node = el("section.replayer", { "aria-label": "Replayer", tabindex: 0 }, panes);
  let step = opening(steps);
  let part = parts[0];
  let narrow = innerWidth < NARROW_BELOW;
  let timer = null;

  function draw(next, chosen) {
    [step, part] = [next, chosen];
    const decided = step.ended && step.number >= lastShown;
    drawTable(step, decided ? part : undefined, narrow);
    results.hidden = !decided || !buttons.length;
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", parts[index] === part));
    controls.update(step, timer !== null);
  }

  function show(number) {
    const next = steps[number - 1] ?? opening(steps);
    draw(next, parts.find(({ name }) => name === story.disputed) ?? parts[0]);
    fill(words, narration(step, steps.length));
    fill(copied);
    onStep?.(step);
  }

  function visit(number) {
    show(Math.min(Math.max(number, 1), steps.length));
    history.replaceState(null, "", address(step.number));
  }

  function moveTo(number) {
    pause();
    visit(number);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
  }

  /** Play or pause. Playing stops at a violation, which is what people are waiting to see. */
  function play() {
    if (timer !== null) return moveTo(step.number);
    const advance = () => {
      const next = steps[step.number] ?? steps[0];
      if (next.number === steps.length || next.tone === "violation") pause();
      visit(next.number);
    };
    timer = setInterval(advance, BEAT);
    return advance();
  }

  async function share() {
    moveTo(step.number);
    try {
      await navigator.clipboard.writeText(location.href);
      fill(copied, "Link copied.");
    } catch {
      fill(copied, "Copy the link to this step from the address bar.");
    }
  }

  const sizes = new ResizeObserver(([{ contentRect }]) => {
    if (narrow === contentRect.width < NARROW_BELOW) return;
    narrow = !narrow;
    requestAnimationFrame(() => draw(step, part));
  });
  sizes.observe(node);
  addEventListener("keydown", keysFor(node, steps, moves), { signal });
  signal?.addEventListener("abort", () => {
    pause();
    sizes.disconnect();
  });
  return { node, panes, steps, show, moveTo };
}
