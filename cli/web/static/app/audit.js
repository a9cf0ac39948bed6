// Audits files without storing them, and imports them on request.

import { el, fill, plural } from "../dom.js";
import { badge, finding } from "../replayer/finding.js";
import { go, link } from "./address.js";
import { call, Refused } from "./api.js";
import { handPage } from "./hand.js";
import { intake, lastTyped, TYPED } from "./intake.js";
import { attempt, debt, empty, handName, heading, loading, notice, outcome } from "./parts.js";
import { page, panel, sum } from "./parts.js";
import { rest, wayBack } from "./places.js";
import { reworded } from "./wording.js";

const VERDICTS = ["violation", "unreadable", "unverifiable", "clean"];
const AT_A_TIME = 50;

// The last audit: its `files`, its `hands`, the files `skipped`, and how many rows are `shown`.
let upload = null;

export function forgetUpload() {
  upload = null;
}

/** A reload forgets files, but typed text can be audited again. */
async function recalled(view) {
  const typed = !upload && lastTyped();
  if (typed) upload = await audit(...typed, view);
  return upload;
}

export async function auditPage(view) {
  await recalled(view);
  const results = el("div.rows");
  const { node, point } = intake(view, upload?.files, take);
  let running = new AbortController();

  async function take(files, query) {
    running.abort();
    const signal = AbortSignal.any([view.signal, (running = new AbortController()).signal]);
    const onFile = ({ name }) => fill(results, loading(`Auditing ${name}…`));
    const audited = await audit(files, query, { ...view, signal }, onFile).catch((error) => error);
    if (signal.aborted) return;
    if (audited instanceof Refused) return go(location.hash);
    if (audited instanceof Error) throw audited;
    upload = audited;
    showOnly(null);
    fill(results, resultsOf(upload, view.session, null, point));
    results.querySelector("h2").focus({ preventScroll: true });
    results.scrollIntoView({ block: "start" });
  }

  if (upload) fill(results, resultsOf(upload, view.session, view.query.get("only"), point));
  return page(
    "Audit",
    heading(
      "Audit a hand history",
      "See what was done wrong, by which rule, and who owes whom. Nothing is stored until you import it.",
    ),
    node,
    results,
  );
}

function showOnly(only) {
  history.replaceState(null, "", link("audit", { only }));
  rest("Audit");
}

/** One file's trouble costs only that file, which is then among those that `failed`. */
async function audit(given, query, { session, signal }, onFile) {
  const all = { files: [], hands: [], failed: [], skipped: [], skippedFiles: 0, shown: AT_A_TIME };
  for (const file of given) {
    if (signal.aborted) break;
    onFile?.(file);
    let body = file;
    try {
      body = await copyOf(file, session);
      const request = { body, query: { ...query, name: file.name } };
      const reply = await call("audit", { body, query: { ...request.query, detail: true }, signal });
      reply.hands.forEach((report, place) =>
        all.hands.push({ ...report, request, place, index: all.hands.length }),
      );
      all.skipped.push(...reply.skipped);
      all.skippedFiles += reply.skipped_files;
    } catch (error) {
      if (error instanceof Refused || signal.aborted) throw error;
      all.failed.push({ name: file.name, cause: error.message });
    }
    all.files.push(body);
  }
  return all;
}

/** A copy, since a poker client may go on writing to the file. */
async function copyOf(file, { max_body: most }) {
  if (file.size > most) {
    const limit = (most / 2 ** 20).toLocaleString("en");
    throw new Error(`It is over this service's limit of ${limit} MB. Zip it, or split it up.`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error("The browser cannot open it. If it is a folder, zip it or drop its files.");
  });
  return new File([bytes], file.name);
}

function resultsOf(audited, session, only, point) {
  const { files, hands, failed } = audited;
  const alike = (verdict) => hands.filter((hand) => hand.verdict === verdict);
  const found = VERDICTS.filter((verdict) => alike(verdict).length);
  const list = el("ul.audited");
  const said = outcome();
  const showMore = () => show((audited.shown += AT_A_TIME));
  const more = el("button.action", { type: "button", onclick: showMore }, "Show more");

  function show(count) {
    const chosen = (found.includes(only) ? [only] : found).flatMap(alike);
    list.append(...chosen.slice(list.children.length, count).map((hand) => row(hand, session, point)));
    more.hidden = count >= chosen.length;
    filters.forEach((each, index) => (each.ariaPressed = found[index] === only));
  }

  const filters = found.map((verdict) => {
    const onclick = () => {
      showOnly((only = only === verdict ? null : verdict));
      fill(list);
      show((audited.shown = AT_A_TIME));
    };
    const count = alike(verdict).length.toLocaleString("en");
    return el("button.count-of", { type: "button", onclick }, badge(verdict), count);
  });
  const readable = hands.length - alike("unreadable").length;
  const onclick = ({ currentTarget }) => attempt(currentTarget, said, () => importAll(hands));
  const where = files.length > 1 ? plural(files.length, "file") : el("bdi", files[0].name);
  show(audited.shown);
  return [
    el(
      "header.heading",
      el("div", el("h2", { tabindex: -1 }, `${plural(readable, "hand")} in `, where)),
      session.can_write &&
        readable > 0 &&
        el("button.action.primary", { type: "button", onclick }, "Import into the ledger"),
    ),
    said,
    failed.map(({ name, cause }) =>
      notice("violation", el("bdi", name), ` was not audited. ${cause}`),
    ),
    skippedList(audited),
    el("div.counts", { role: "group", "aria-label": "Show only" }, filters),
    list,
    more,
  ];
}

function skippedList({ skipped, skippedFiles: count }) {
  const item = ({ name, cause }) => el("li", el("bdi", name), `: ${reworded(cause)}`);
  return (
    count > 0 &&
    el(
      "details.skipped",
      { open: count <= 3 },
      el("summary", `${plural(count, "file")} skipped`),
      el("ul.soft", skipped.map(item)),
    )
  );
}

function row(audited, { game_titles: titles }, point) {
  const { index, hand, game, rules, source, line, verdict, findings, debts, excerpt } = audited;
  const name = verdict === "unreadable" && !hand ? "Not read" : handName(hand);
  const replay = { href: link(`audit/${index}`), "aria-label": `Replay ${name}` };
  const place = [source !== TYPED && source, line && `line ${line}`].filter(Boolean).join(", ");
  const told = (each) => {
    const inBox = source === TYPED && each.line;
    const show = { type: "button", onclick: () => point(each.line) };
    const item = finding(
      verdict === "unreadable" ? { ...each, message: reworded(each.message) } : each,
      inBox && el("button.as-link", show, "Show in the box"),
    );
    const text = each.line && excerpt.text.split(/\r\n?|\n/)[each.line - excerpt.line]?.trim();
    if (text && verdict === "unreadable") item.append(el("code.quoted", text.slice(0, 200)));
    return item;
  };
  const owed = (each) => debt(each, sum(each.amount, audited.currency));
  return el(
    "li.panel.rows",
    el(
      "header",
      badge(verdict),
      el("h3", name),
      el("span.soft", [titles[game] ?? game, rules, place].filter(Boolean).join(" · ")),
      verdict !== "unreadable" && el("a.action", replay, "Replay"),
    ),
    debts.length > 0 && el("ul.debts", debts.map(owed)),
    findings.length > 0 && el("ul.findings", findings.map(told)),
  );
}

async function importAll(hands) {
  const all = { added: 0, duplicates: 0, unreadable: 0 };
  for (const request of new Set(hands.map((hand) => hand.request))) {
    const counts = await call("imports", request);
    for (const name in all) all[name] += counts[name];
  }
  return notice(
    all.unreadable ? "undecided" : "clean",
    `Imported ${plural(all.added, "hand")}. `,
    all.duplicates > 0 && `The ledger already had ${all.duplicates}. `,
    all.unreadable > 0 && `${all.unreadable} could not be read. `,
    el("a", { href: link("hands") }, "Open the ledger"),
  );
}

export async function uploadedHandPage(view) {
  const hand = (await recalled(view))?.hands[Number(view.item)];
  if (!hand) {
    const why = "A file is kept only until the page is reloaded. Import it to get links that last.";
    return page(
      "Audit",
      empty("That file is not here", why, el("a.action", { href: link("audit") }, "Audit a file")),
    );
  }
  const { request, place, excerpt } = hand;
  const said = outcome();
  async function open() {
    const { ref, findings } = (await call("imports", request)).hands[place];
    if (!ref) throw new Error(findings[0].message);
    go(link(`hands/${ref.slice(1)}`));
  }
  const onclick = ({ currentTarget }) => attempt(currentTarget, said, open);
  const query = { rules: request.query.rules, excerpt: true };
  return handPage(view, {
    path: `audit/${hand.index}`,
    isStored: false,
    back: wayBack("audit", "Audit"),
    ask: (what, reveal) => call(`audit/${what}`, { json: excerpt, query: { ...query, reveal } }),
    floor: () =>
      view.session.can_write &&
      panel(
        "Record a ruling",
        el("p.soft", "A ruling is kept with its hand in the ledger, so import its file first."),
        el(
          "div.actions",
          el("button.action.primary", { type: "button", onclick }, "Import and rule"),
        ),
        said,
      ),
  });
}
