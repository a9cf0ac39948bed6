// What is said about a step: what happened, what was wrong with it, and who is next.

import { capital, el } from "../dom.js";
import { finding } from "./finding.js";
import { caption } from "./steps.js";

export function narration(step, count) {
  const place = [`Step ${step.number} of ${count}`, step.chapter, step.line && `line ${step.line}`];
  return [
    el("p.eyebrow", place.filter(Boolean).join(" · ")),
    el("p.caption", caption(step)),
    step.milestones.map(({ words }) => el("p.landmark", `${words}.`)),
    step.equity.map(({ words }) => el("p.landmark", `${words}.`)),
    step.to_act && el("p.soft", step.to_act.words),
    step.findings.length > 0 &&
      el(
        "ul.findings",
        step.findings.map((each) => finding(each)),
      ),
  ];
}

/** Each comparison of hands at the showdown, with the name of its pot. */
export function partsOf({ pots, hands }) {
  const parts = pots.flatMap((pot) => pot.parts.map((part) => ({ ...part, pot: pot.name })));
  return hands.length ? [{ hands, shares: [] }] : parts.filter((part) => part.hands.length);
}

/** A button that lights up the cards that decide one part. */
export function partButton(part, money, onclick) {
  const share = ({ name, amount }, index) => [
    index ? ", " : "",
    el("bdi", name),
    ` is due ${money(amount)}`,
  ];
  return el(
    "button.part",
    { type: "button", onclick },
    el("span.eyebrow", capital(part.name.replace(/^the /, ""))),
    el("strong", part.shares.map(share)),
    el("span.soft", [part.why, part.odd_chip].filter(Boolean).join("; ")),
  );
}
