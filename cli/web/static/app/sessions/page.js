// Finds sessions, in dropped files or in the ledger, and opens one.

import { el, fill, icon, plural } from "../../dom.js";
import { badge } from "../../replayer/finding.js";
import { go, link } from "../address.js";
import { call } from "../api.js";
import { filterForm, filtersIn } from "../filters.js";
import { attempt, empty, heading, loading, notice, outcome, page, panel } from "../parts.js";
import { account } from "./account.js";
import { particulars, title } from "./words.js";

const UPLOAD =
  "M12 15 V4 M7.5 8.5 L12 4 L16.5 8.5 M4 15 V18 A2 2 0 0 0 6 20 H18 A2 2 0 0 0 20 18 V15";
const MOST = 1000;
const AT_A_TIME = 30;
// What tells one stored session from another, and stays the same while it grows.
const IDENTITY = ["site", "table", "tournament", "currency", "began", "source"];

const dropped = new WeakMap(); // By who is signed in, so that signing out forgets it.

export function sessionsPage(view) {
  const stored = el("div.rows", loading("Adding up the ledger…"));
  // A large ledger takes a while, and a file can be dropped meanwhile.
  fromLedger(view).then(
    (drawn) => fill(stored, drawn),
    (error) => fill(stored, notice("violation", error.message)),
  );
  const last = dropped.get(view.session);
  return page(
    "Sessions",
    heading("Sessions", "Close a game: who won, who pays whom, and whether any chips went astray."),
    dropZone(view),
    last && el("p", el("a", { href: link("sessions/file") }, `Back to ${last.label}`)),
    el("h2.from-ledger", "In the ledger"),
    filterForm("sessions", ["player", "table", "since", "until"], view),
    stored,
  );
}

export async function sessionPage(view) {
  const back = el("a.way-back", { href: link("sessions") }, "← Sessions");
  if (view.item === "file") return page("Session", ofFiles(view, back));
  return page("Session", back, await (view.item === "latest" ? lastAtTable : ofLedger)(view));
}

function dropZone({ session, signal }) {
  const said = outcome();
  const chooser = el("input.spoken", {
    type: "file",
    multiple: true,
    onchange: () => {
      take([...chooser.files]);
      chooser.value = ""; // So that the same file, once corrected, can be chosen again.
    },
  });
  const button = el("span.action", "Choose files");
  const zone = panel(
    null,
    el(
      "label.drop.evening-drop",
      icon(UPLOAD),
      el("strong", "Drop the evening's hands here"),
      el("span.soft", "From PokerNow, give the log and its ledger together. Nothing is stored."),
      button,
      chooser,
    ),
    said,
  );

  function take(files) {
    if (!files.length) return;
    attempt(button, said, async () => {
      const body = new Blob(files);
      if (body.size > session.max_body) {
        const most = (session.max_body / 2 ** 20).toLocaleString("en");
        throw new Error(`That is more than the ${most} MB that the service takes. Zip the files.`);
      }
      fill(said, loading("Adding up the hands…"));
      const query = { files: files.map((f) => `${f.size}:${f.name}`).join("/"), stacks: true };
      const reply = await call("audit/sessions", { query, body, signal });
      if (!reply.sessions.length) return [notice("violation", "No session was found."), gaps(reply)];
      const label = files[2] ? plural(files.length, "file") : files.map((f) => f.name).join(" and ");
      dropped.set(session, { ...reply, label });
      return go(link("sessions/file"));
    });
  }
  const drag = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("dragging", event.type === "dragover");
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, drag, { signal });
  return zone;
}

function ofFiles({ session, query }, back) {
  const reply = dropped.get(session);
  if (!reply) {
    return [back, empty("The files are no longer here", "Nothing was stored, so drop them again.")];
  }
  const { sessions, label } = reply;
  if (sessions.length === 1) return [back, account(sessions[0], leftOut(reply), gaps(reply))];
  const chosen = sessions[Number(query.get("n")) - 1];
  if (chosen) {
    const up = el("a.way-back", { href: link("sessions/file") }, `← ${label}`);
    return [up, account(chosen, leftOut(reply), gaps(reply))];
  }
  const address = (each) => link("sessions/file", { n: sessions.indexOf(each) + 1 });
  const words = `In ${label}.`;
  return [back, heading(plural(sessions.length, "session"), words), gaps(reply), list(sessions, address)];
}

async function fromLedger({ query, signal }) {
  const filters = filtersIn(query);
  const reply = await call("sessions", { query: { ...filters, limit: MOST }, signal });
  if (!reply.sessions.length) {
    const none = Object.keys(filters).length
      ? empty("No session matches", "Try fewer filters.")
      : empty("The ledger has no sessions", "Hands that you import or tap in will be here.");
    return [gaps(reply), none];
  }
  const address = (each) => link("sessions/stored", Object.fromEntries(identityOf(each)));
  const more = `Only ${plural(MOST, "session")} are listed. Search by date or table for the rest.`;
  return [gaps(reply), reply.next && notice("note", more), list(reply.sessions, address)];
}

function identityOf(session) {
  return IDENTITY.filter((name) => session[name]).map((name) => [name, session[name]]);
}

/** The Table page knows only its table's name, and when its last hand began. */
async function lastAtTable({ query, signal }) {
  const { sessions } = await call("sessions", { query: { ...filtersIn(query), limit: MOST }, signal });
  return ofLedger({ query: new URLSearchParams(identityOf(sessions.at(-1) ?? {})), signal });
}

async function ofLedger({ query, signal }) {
  const since = query.get("began")?.match(/^\d{4}-\d\d-\d\d/)?.[0];
  const narrowed = { site: query.get("site"), table: query.get("table"), since };
  const isIt = (each) => IDENTITY.every((name) => (each[name] || null) === query.get(name));
  // Stacks are bulky, so they are fetched only once the session's place is known.
  const ask = (more) => call("sessions", { query: { ...narrowed, ...more }, signal });
  const drawn = [];
  for (let offset = 0; offset !== null && !drawn.length; ) {
    const { sessions, next } = await ask({ offset, limit: MOST });
    const first = sessions.findIndex(isIt);
    if (first >= 0) {
      const limit = sessions.findLastIndex(isIt) - first + 1;
      const reply = await ask({ offset: offset + first, limit, stacks: true });
      drawn.push(...reply.sessions.filter(isIt).map((s) => account(s, leftOut(reply), gaps(reply))));
    }
    offset = next;
  }
  return drawn.length ? drawn : empty("There is no such session", "Its hands may have changed.");
}

/** The latest first. */
function list(sessions, address) {
  const waiting = sessions.toSorted((a, b) => (b.began ?? "").localeCompare(a.began ?? ""));
  const rows = el("ul.evenings");
  const more = el("button.action", { type: "button", onclick: extend }, "Show more");
  function row(each) {
    const open = each.findings.filter(({ settled }) => !settled).map(({ severity }) => severity);
    const worst = ["violation", "undecided"].find((severity) => open.includes(severity));
    const words = el("span", el("strong", title(each)), el("span.soft", particulars(each)));
    return el("li", el("a", { href: address(each) }, words, worst && badge(worst)));
  }
  function extend() {
    rows.append(...waiting.splice(0, AT_A_TIME).map(row));
    more.hidden = !waiting.length;
  }
  extend();
  return panel(null, rows, more);
}

/** Sentences on what the accounts lack, which must go wherever the accounts do. */
function leftOut({ unreadable, unmatched_sheets: sheets = [] }) {
  const lacking = `${plural(unreadable, "record")} could not be read, so results may be incomplete.`;
  const stray = (name) => `The buy-in sheet ${name} was not checked: its game's log is not here.`;
  return [unreadable > 0 && lacking, ...sheets.map(stray)].filter(Boolean);
}

function gaps(reply) {
  const { problems = [], skipped_files: skipped } = reply;
  // Advice about the command line's options is of no use here.
  const cause = ({ source, line, message }) =>
    `${source}${line ? `, line ${line}` : ""}: ${message.replace(/[;.] [^;.]* --\w.*/, "")}`;
  const lines = [...leftOut(reply), ...problems.map(cause)];
  return [
    lines.length > 0 && notice("undecided", lines.join("\n")),
    skipped > 0 && notice("note", `Passed over ${plural(skipped, "file")} with no hands.`),
  ];
}
