// A finding, as it reads beside a step or in a list.

import { el } from "../dom.js";

export function badge(tone) {
  return el("span.badge", { "data-tone": tone }, tone);
}

export function finding({ severity, code, line, message, remedy, rule, settled }, more) {
  return el(
    settled ? "li.finding.settled" : "li.finding",
    { "data-tone": severity },
    el(
      "header",
      badge(severity),
      el("code", code),
      line ? el("span.soft", `line ${line}`) : null,
      more,
    ),
    el("p", message),
    remedy && el("p.aside", remedy),
    rule && el("p.aside", `Rule: ${rule}`),
    settled && el("p.aside", `Settled: ${settled}`),
  );
}
