// Audits a file without storing it, and imports it on request.

import { el, fill, plural } from "../dom.js";
import { badge, finding } from "../replayer/finding.js";
import { go, link } from "./address.js";
import { call } from "./api.js";
import { handPage } from "./hand.js";
import { intake } from "./intake.js";
import { attempt, empty, handName, heading, loading, notice, outcome, page } from "./parts.js";

const VERDICTS = ["violation", "unreadable", "unverifiable", "clean"];
const AT_A_TIME = 50;

// The last file: its `body`, the `query` that says how to read it, and its `hands`.
let upload = null;

export function forgetUpload() {
  upload = null;
}

export function auditPage(view) {
  const results = el("div.rows", upload && resultsOf(upload, view.session));
  let latest = 0;

  async function take(file, rules) {
    const turn = ++latest;
    fill(results, loading(`Auditing ${file.name}…`));
    const audited = await audit(file, rules, view).catch((error) => error);
    if (turn !== latest || view.signal.aborted) return;
    upload = audited instanceof Error ? null : audited;
    fill(results, upload ? resultsOf(upload, view.session) : notice("violation", audited.message));
    results.querySelector("h2")?.focus({ preventScroll: true });
    results.scrollIntoView({ block: "nearest" });
  }

  return page(
    "Audit",
    heading(
      "Audit a hand history",
      "See what was done wrong, by which rule, and who owes whom. Nothing is stored until you import it.",
    ),
    intake(view, upload, take),
    results,
  );
}

async function audit(file, rules, { session, signal }) {
  if (file.size > session.max_body) {
    const limit = (session.max_body / 2 ** 20).toLocaleString("en");
    throw new Error(
      `${file.name} is over this page's limit of ${limit} MB. Use floorcall import for it.`,
    );
  }
  // A copy, since a poker client may go on writing to the file.
  const request = {
    body: new File([await file.arrayBuffer()], file.name),
    query: { name: file.name, rules },
  };
  return { ...request, ...(await call("audit", { ...request, signal })) };
}

function resultsOf(file, session) {
  const rank = ({ verdict }) => VERDICTS.indexOf(verdict);
  const hands = file.hands
    .map((report, index) => ({ ...report, index }))
    .sort((a, b) => rank(a) - rank(b));
  const list = el("ul.audited");
  const more = el("button.action", { type: "button", onclick: showMore }, "Show more");
  const said = outcome();
  let chosen = hands;

  function showMore() {
    const from = list.children.length;
    list.append(...chosen.slice(from, from + AT_A_TIME).map(audited));
    more.hidden = list.children.length === chosen.length;
  }

  const filters = VERDICTS.flatMap((verdict) => {
    const alike = hands.filter((hand) => hand.verdict === verdict);
    const onclick = ({ currentTarget }) => {
      chosen = chosen === alike ? hands : alike;
      for (const each of filters) each.ariaPressed = each === currentTarget && chosen === alike;
      fill(list);
      showMore();
    };
    const attributes = { type: "button", "aria-pressed": "false", onclick };
    return alike.length
      ? [el("button.count-of", attributes, badge(verdict), alike.length.toLocaleString("en"))]
      : [];
  });
  const readable = hands.filter(({ verdict }) => verdict !== "unreadable").length;
  const onclick = ({ currentTarget }) =>
    attempt(currentTarget, said, async () => imported(await store(file)));
  showMore();
  return [
    el(
      "header.heading",
      el(
        "div",
        el("h2", { tabindex: -1 }, `${plural(readable, "hand")} in `, el("bdi", file.query.name)),
      ),
      session.can_write &&
        readable > 0 &&
        el("button.action.primary", { type: "button", onclick }, "Import into the ledger"),
    ),
    said,
    el("div.counts", { role: "group", "aria-label": "Show only" }, filters),
    list,
    more,
  ];
}

function audited({ index, hand, game, rules, line, verdict, findings }) {
  const name = verdict === "unreadable" && !hand ? "Not read" : handName(hand);
  const replay = { href: link(`audit/${index}`), "aria-label": `Replay ${name}` };
  return el(
    "li.panel.rows",
    el(
      "header",
      badge(verdict),
      el("h3", name),
      el("span.soft", [game, rules, line && `line ${line}`].filter(Boolean).join(" · ")),
      verdict !== "unreadable" && el("a.action", replay, "Replay"),
    ),
    findings.length > 0 &&
      el(
        "ul.findings",
        findings.map((each) => finding(each)),
      ),
  );
}

function store({ body, query }) {
  return call("imports", { body, query });
}

function imported({ added, duplicates, unreadable }) {
  return notice(
    unreadable ? "undecided" : "clean",
    `Imported ${plural(added, "hand")}. `,
    duplicates > 0 && `The ledger already had ${duplicates}. `,
    unreadable > 0 && `${unreadable} could not be read. `,
    el("a", { href: link("hands") }, "Open the ledger"),
  );
}

export function uploadedHandPage(view) {
  const index = Number(view.item);
  const file = upload;
  if (!file?.hands[index]) {
    const why = "A file is kept only until the page is reloaded. Import it to get links that last.";
    return page(
      "Audit",
      empty("That file is not here", why, el("a.action", { href: link("audit") }, "Audit a file")),
    );
  }
  const said = outcome();
  const open = async () => go(link(`hands/${(await store(file)).hands[index].ref.slice(1)}`));
  const onclick = ({ currentTarget }) => attempt(currentTarget, said, open);
  return handPage(view, {
    path: `audit/${index}`,
    back: el("a", { href: link("audit") }, "← ", file.query.name),
    ask: (what, reveal) =>
      call(`audit/${what}`, { body: file.body, query: { ...file.query, index, reveal } }),
    rulingForm: () => [
      el(
        "p.soft",
        "A ruling is kept with its hand in the ledger, so the file must be imported first.",
      ),
      el(
        "div.actions",
        el("button.action.primary", { type: "button", onclick }, "Import and rule"),
      ),
      said,
    ],
  });
}
