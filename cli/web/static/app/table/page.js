// A hand in play. The service offers every move, so this only draws them and sends one back.

import { capital, el, fill, icon } from "../../dom.js";
import { finding } from "../../replayer/finding.js";
import { partButton, partsOf } from "../../replayer/narration.js";
import { caption, moneyOf } from "../../replayer/steps.js";
import { tableFor } from "../../replayer/table.js";
import { go, link } from "../address.js";
import { call, Refused } from "../api.js";
import { empty, handName, notice, page, tableName } from "../parts.js";
import { asked, key } from "./questions.js";
import { send, unanswered } from "./sending.js";
import { setupPage } from "./setup.js";

const NARROW_BELOW = 640; // Pixels.
const BACK = "M15 5 L8 12 L15 19";
const VERBS = { win: "wins", push: "pushes", lose: "loses" };
const STALE = "Somebody else added to this hand first, so that tap was not stored.";
const SILENT = "Not stored yet: the service is not answering. Still trying…";

export async function newTablePage(view) {
  if (view.session.can_write) return setupPage(view);
  return page("Table", empty("This token can only read", "Sign in with the full token to play."));
}

export async function tablePage({ item, signal }) {
  let scene = await call(`tables/@${encodeURIComponent(item)}`, { signal });
  let part = 0; // Which comparison of hands is lit.
  let isSending = false;
  const title = el("header.table-title");
  const table = el("div.table");
  const stage = el("div.stage", table);
  const alerts = el("div.alerts", { "aria-live": "assertive" });
  const trouble = el("div.trouble");
  const results = el("div.results");
  const done = el("p.done", { role: "status" });
  const undo = key("Undo", () => (scene.can_go_back ? goBack() : make(scene.undo)));
  const other = key("Something else", () => showOthers());
  const asking = el("div.asking", { tabindex: -1 });
  const dock = el("div.dock", alerts, trouble, asking, el("div.last-tap", done, undo, other));
  const node = el("section.replayer.live", { "aria-label": "The table" }, stage, results, dock);

  function show(next) {
    [scene, part] = [next, 0];
    if (!signal.aborted) history.replaceState(null, "", link(`table/${scene.key}`));
    const { hand, game, stakes, table: name } = scene.setting;
    fill(
      title,
      el("a.way-out", { href: link("table"), "aria-label": "All tables" }, icon(BACK)),
      el("h1", handName(hand)),
      el("p.soft", [game, stakes, tableName(name)].filter(Boolean).join(" · ")),
      el("a", { href: link(`hands/${scene.key}`) }, "Replay or rule"),
    );
    const findings = scene.findings.toReversed().map((each) => finding(each));
    const list = el("ul.findings", { tabindex: 0, "aria-label": "Findings" }, findings);
    // A screen reader would say them again if they were drawn again.
    if (list.textContent !== alerts.textContent) fill(alerts, findings.length > 0 && list);
    fill(done, scene.last && caption(scene.last));
    undo.disabled = !scene.undo && !scene.can_go_back;
    other.disabled = !scene.others.length;
    drawTable();
    showPrompt();
  }

  function drawTable() {
    const parts = scene.showdown ? partsOf(scene.showdown) : [];
    const step = { ...scene, chapter: scene.street, actor: null, kind: "", equity: [] };
    const steps = [...scene.deeds.map((deed) => ({ ...step, ...deed })), step];
    step.number = steps.length;
    const places = Array.from({ length: scene.board_size });
    const boards = places.length ? [places, ...scene.boards.slice(1)] : scene.boards;
    const story = { setting: scene.setting, frames: [{ ...step, boards }] };
    const width = stage.clientWidth || innerWidth;
    tableFor(story, steps, table)(step, parts[part], width < NARROW_BELOW);

    const money = moneyOf(scene.setting);
    const buttons = parts.map((each, index) => {
      if (!each.name) return null;
      const button = partButton(each, money, () => {
        part = index;
        drawTable();
      });
      button.setAttribute("aria-pressed", index === part);
      return button;
    });
    const bets = (scene.showdown?.bets ?? []).filter((bet) => bet.outcome);
    bets.sort((one, other) => one.seat - other.seat || one.why.localeCompare(other.why));
    fill(results, buttons, bets.length > 0 && el("ul.bets", bets.map(betOf(money))));
  }

  function present(words, hint, ...children) {
    const hadFocus = dock.contains(document.activeElement);
    fill(asking, el("div.asked", el("h2", el("bdi", words)), hint && el("p.soft", hint)), children);
    const first = asking.querySelector("[data-focus]") ?? asking;
    if (hadFocus) first.focus({ preventScroll: true });
  }

  function moveKey(move) {
    return key(el("bdi", move.label), () => make(move));
  }

  function showPrompt() {
    const { words, hint, moves, cards } = scene.prompt;
    const keys = moves.map(moveKey);
    if (cards) {
      const [question] = cards.questions;
      const answer = (value) => make(cards, { [question.field]: value });
      return present(words, hint, asked(question, scene, answer, keys));
    }
    if (scene.can_go_on) {
      keys.push(key("Next hand", () => store(`tables/@${scene.key}/next`, {})));
      keys.at(-1).classList.add("primary", "whole");
    } else if (scene.over && scene.others.length) {
      keys.push(closing("a.action.primary.whole"));
    } else if (scene.ended && moves[0]?.questions.length === 0) {
      keys[0].classList.add("primary", "whole");
    }
    return present(words, hint, el("div.keys.moves", keys));
  }

  function closing(tag) {
    const { table: name, time } = scene.setting;
    const href = link("sessions/latest", { table: name, since: time?.slice(0, 10) });
    return el(tag, { href }, "Who pays whom");
  }

  function showOthers() {
    const menu = ({ title: name, moves }) => [el("h3.eyebrow", name), el("div.keys", moves.map(moveKey))];
    present(
      "What really happened?",
      "It is stored as it was, and judged.",
      el("div.menus", scene.others.map(menu)),
      el("div.keys.minor", key("Back", showPrompt), scene.over && closing("a.action")),
    );
  }

  /** Ask what a move still needs to know, and then store it. */
  function make(move, answers = {}) {
    const question = move.questions.find(({ field }) => !(field in answers));
    if (question) {
      const answer = (value) => make(move, { ...answers, [question.field]: value });
      const hint = question.hint ?? (chosen(move, answers).join(" · ") || move.label.replace("…", ""));
      return present(question.words, hint, asked(question, scene, answer, key("Back", showPrompt)));
    }
    const filled = (event) =>
      Object.fromEntries(Object.entries(event).map(([name, is]) => [name, is ?? answers[name]]));
    const json = { events: move.events.map(filled), expected_position: scene.position };
    return store(`tables/@${scene.key}/taps`, json);
  }

  function goBack() {
    return store(`tables/@${scene.key}/back`, { expected_position: scene.position });
  }

  async function store(path, json) {
    if (isSending) return;
    isSending = true;
    dock.setAttribute("aria-busy", "true");
    fill(trouble);
    try {
      const onSilence = () => fill(trouble, warning(SILENT));
      show(await send({ path, json, key: scene.key }, { signal, onSilence }));
      fill(trouble);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Refused) return void go(location.hash);
      const isStale = error.code === "stale-position";
      fill(trouble, warning(isStale ? STALE : capital(error.message)));
      if (isStale) await refresh();
      else showPrompt();
    } finally {
      isSending = false;
      dock.removeAttribute("aria-busy");
    }
  }

  /** Another device may have played on. */
  async function refresh() {
    const was = scene;
    const now = await call(`tables/@${was.key}`, { signal }).catch(() => was);
    if (scene === was && (now.key !== was.key || now.position !== was.position)) show(now);
  }

  const sizes = new ResizeObserver(() => {
    const isNarrow = stage.clientWidth < NARROW_BELOW;
    if (isNarrow !== table.classList.contains("narrow")) requestAnimationFrame(drawTable);
  });
  sizes.observe(stage);
  signal.addEventListener("abort", () => sizes.disconnect());
  document.addEventListener("visibilitychange", () => isSending || refresh(), { signal });
  show(scene);
  const left = unanswered();
  if (left?.key === Number(item)) store(left.path, left.json);
  const shown = page("Table", title, node);
  shown.classList.add("at-table");
  return shown;
}

function warning(words) {
  const node = notice("undecided", words);
  node.setAttribute("role", "alert");
  return node;
}

function chosen(move, answers) {
  return move.questions
    .filter(({ kind, field }) => ["choice", "text"].includes(kind) && field in answers)
    .map(({ field, answers: all }) => all.find(({ value }) => value === answers[field])?.label ?? answers[field]);
}

function betOf(money) {
  return ({ name, spot, outcome, correct, why }, index, all) => {
    const sum = outcome === "push" || !correct ? "" : `${money(correct.replace("-", ""))} `;
    const what = `${VERBS[outcome]} ${sum}on ${spot.replaceAll("-", " ")}`;
    const isSaidNext = all[index + 1]?.name === name && all[index + 1].why === why;
    return el("li", el("strong", el("bdi", name), ` ${what}`), !isSaidNext && el("span.soft", `: ${why}`));
  };
}
