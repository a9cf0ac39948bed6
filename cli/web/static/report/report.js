// Brings the table to life in a saved dispute report.

import { replayer } from "../replayer/replayer.js";

const reported = JSON.parse(document.getElementById("story").textContent);
const linked = () => location.hash.match(/^#step=(\d+)$/)?.[1];
const place = document.getElementById("replay");
const shownTable = replayer(reported, { address: (number) => `#step=${number}` });

function follow() {
  if (!linked()) return;
  shownTable.moveTo(Number(linked()));
  place.scrollIntoView();
}

place.hidden = false;
place.append(shownTable.node);
shownTable.show();
follow();
addEventListener("hashchange", follow);

// A link says which event it is about, and only the replayer knows that event's step.
for (const link of document.querySelectorAll("a[data-event]")) {
  const step = shownTable.steps.find(({ event }) => event === Number(link.dataset.event));
  link.href = `#step=${(step ?? shownTable.steps.at(-1)).number}`;
  link.addEventListener("click", () => place.scrollIntoView());
}
