// Small pieces that several pages use.

import { el, fill } from "../dom.js";

const MOST_NUMBERED = 20_000; // Lines.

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

/** A box for a hand's text, with numbered lines. `point(line)` selects one of them. */
export function sourceBox(label, attributes) {
  const box = el("textarea.source", {
    rows: 8,
    wrap: "off",
    spellcheck: "false",
    autocorrect: "off",
    autocapitalize: "off",
    autocomplete: "off",
    ...attributes,
  });
  const numbers = el("pre", { "aria-hidden": "true" });
  const follow = () => (numbers.scrollTop = box.scrollTop);
  function count() {
    const lines = Math.min(box.value.split("\n").length, MOST_NUMBERED);
    numbers.textContent = Array.from({ length: lines }, (_, n) => n + 1).join("\n");
    follow();
  }
  function point(line) {
    const lines = box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((all, each) => all + each.length + 1, 0);
    box.focus();
    box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    box.scrollTop = (line - 3) * parseFloat(getComputedStyle(box).lineHeight);
  }
  function write(text) {
    box.value = text;
    count();
  }
  box.addEventListener("input", count);
  box.addEventListener("scroll", follow);
  const node = field(label, box);
  node.append(el("div.numbered", numbers, box));
  count();
  return { node, box, point, write };
}

/** Something that outlasts a reload, but not the tab or a signing out. */
export function kept(name) {
  const key = `floorcall.${name}`;
  return {
    get: () => JSON.parse(sessionStorage.getItem(key)),
    forget: () => sessionStorage.removeItem(key),
    set(value) {
      try {
        sessionStorage.setItem(key, JSON.stringify(value));
      } catch {
        sessionStorage.removeItem(key); // It is too large, and an older one would mislead.
      }
    },
  };
}

export function tableName(name) {
  return name && (/^\d/.test(name) ? `Table ${name}` : name);
}

export function debt({ payer, payee }, amount, more) {
  return el(
    "li",
    el("span", el("bdi", payer), " owes ", el("bdi", payee), more),
    el("span.figure", amount),
  );
}
