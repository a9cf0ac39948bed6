// Small pieces that several pages use.

import { el, fill } from "../dom.js";

let fields = 0;

export function page(title, ...children) {
  return el("div.page", { "data-title": title }, children);
}

export function heading(title, words, ...actions) {
  return el(
    "header.heading",
    el("div", el("h1", title), words && el("p.soft", words)),
    el("div.actions", actions),
  );
}

export function panel(title, ...children) {
  return el("section.panel.rows", title && el("h2", title), children);
}

export function empty(title, words, ...actions) {
  return el("div.panel.empty", el("h2", title), el("p", words), actions);
}

export function loading(words) {
  return el("p.loading", { role: "status" }, words);
}

export function notice(tone, ...words) {
  return el("p.notice", { "data-tone": tone, role: tone === "violation" ? "alert" : null }, words);
}

export function field(label, control) {
  control.id = `field-${++fields}`;
  return el("div.field", el("label", { for: control.id }, label), control);
}

/** A drop-down list of `[value, words]` pairs. */
export function select(name, options, chosen) {
  const option = ([value, words]) => el("option", { value, selected: value === chosen }, words);
  return el("select", { name }, options.map(option));
}

/** A table. Each column is `[title, cell of a row, classes]`, and the first names the row. */
export function table(label, columns, rows) {
  const cell =
    (row) =>
    ([, content, classes], index) =>
      el(index ? "td" : "th", { class: classes, scope: index ? null : "row" }, content(row));
  const titles = columns.map(([title, , classes]) =>
    el("th", { class: classes, scope: "col" }, title),
  );
  return el(
    "div.scrolls",
    el(
      "table",
      { "aria-label": label },
      el("thead", el("tr", titles)),
      el(
        "tbody",
        rows.map((row) => el("tr", columns.map(cell(row)))),
      ),
    ),
  );
}

/** A place where `attempt` says how something went. */
export function outcome() {
  return el("div.outcome-of", { "aria-live": "polite" });
}

/** Do what a button asks, once at a time, and put what it returns or throws in `place`. */
export async function attempt(button, place, work) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  fill(place);
  try {
    fill(place, await work());
  } catch (error) {
    fill(place, notice("violation", error.message));
  } finally {
    button.removeAttribute("aria-busy");
  }
}

/** A submit handler that gets the form's values, and keeps the browser on the page. */
export function submitted(handle) {
  return (event) => {
    event.preventDefault();
    handle(new FormData(event.currentTarget));
  };
}

export function save(blob, name) {
  const address = URL.createObjectURL(blob);
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export function handName(number) {
  return number ? `Hand ${number}` : "Unnumbered hand";
}

/** A time as it was recorded, to the minute. */
export function moment(time) {
  return time
    .replace("T", " ")
    .replace(/(\d\d:\d\d):[\d.]+/, "$1")
    .replace(/(Z|\+00:00)$/, " UTC");
}

export function sum(amount, currency) {
  return currency ? `${amount} ${currency}` : amount;
}

export function debt({ payer, payee }, amount, more) {
  return el(
    "li",
    el("span", el("bdi", payer), " owes ", el("bdi", payee), more),
    el("span.figure", amount),
  );
}
