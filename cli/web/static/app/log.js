// The hand's steps as a list beside the table. Each is a link, if it has an `address`.

import { el } from "../dom.js";
import { caption, chapters } from "../replayer/steps.js";

export function logFor(player, address) {
  const entry = (step) => {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      player.moveTo(step.number);
    };
    return el(
      address ? "a.step" : "button.step",
      { href: address && address(step.number), "data-tone": step.tone, onclick },
      el("span.count", step.number),
      el("span", caption(step)),
    );
  };
  const entries = player.steps.map(entry);
  const chapter = ({ name, steps }) =>
    el(
      "li",
      el("p.eyebrow", name),
      el(
        "ol",
        steps.map(({ number }) => el("li", entries[number - 1])),
      ),
    );
  const list = el("ol.log", chapters(player.steps).map(chapter));

  function follow({ number }) {
    const current = entries[number - 1];
    const focused = list.contains(document.activeElement);
    for (const each of entries) {
      each.ariaCurrent = each === current ? "step" : null;
      each.tabIndex = each === current ? 0 : -1; // The arrow keys reach the others.
    }
    if (focused) current.focus({ preventScroll: true });
    requestAnimationFrame(() => {
      const above = current.offsetTop - list.scrollTop;
      const hidden = above < 0 || above + current.offsetHeight > list.clientHeight;
      if (hidden) list.scrollTop = current.offsetTop - list.clientHeight / 2;
    });
  }
  return { node: el("nav.steps", { "aria-label": "Steps" }, list), follow };
}
