// What every one of the floor's forms does: keep what was typed, ask first, and send what it saw.

import { el, fill } from "../dom.js";
import { go, link } from "./address.js";
import { call } from "./api.js";
import { attempt, field, kept, notice, outcome, submitted } from "./parts.js";
import { reworded } from "./wording.js";

const OVERTAKEN =
  "Nothing was recorded this time, because the hand has changed since you opened it. " +
  "This is how it stands now.";

// What the service said of the last decision. The page is drawn afresh, and shows it once.
let told = [];

export function lastNotices() {
  return told.splice(0);
}

export function draftOf(key, kind) {
  return kept(`${kind}.${key}`);
}

/** Who decides, and why. */
export function signature(label, { by, why } = {}) {
  const reason = el("textarea", { name: "why", rows: 2, required: true }, why);
  const explained = field("Reason", reason);
  const hint = "The dispute report prints this as you write it, so name no card that was not shown.";
  explained.append(el("p.hint-of", { id: `${reason.id}-hint` }, hint));
  reason.setAttribute("aria-describedby", `${reason.id}-hint`);
  return [
    field(label, el("input", { name: "by", value: by, required: true, autocomplete: "name" })),
    explained,
  ];
}

/**
 * A form that posts to the hand's `route`. Besides its `fields`, `read()` gives what it sends, and
 * `typed()` what it keeps. `questions(preview)` are put to the user first, if there are any.
 */
export function decisionForm({ key, story }, form) {
  const { route, label, button, fields, read, typed = read, questions, onError } = form;
  const draft = draftOf(key, route);
  const record = el("button.action.primary", button);
  const said = outcome();
  const signed = () => ({ by: node.elements.by.value, why: node.elements.why.value });
  const seen = { expected_position: story.frames.length, expected_decisions: story.trail.length };

  async function post(json) {
    try {
      return await call(`hands/@${key}/${route}`, { json });
    } catch (error) {
      if (error.code === "stale-position") {
        told = [notice("violation", OVERTAKEN)];
        go(location.hash);
      }
      onError?.(error);
      throw error;
    }
  }

  async function send(json) {
    const { ref, notes } = await post(json);
    draft.forget();
    told = [notice("clean", ["Recorded.", ...notes.map(reworded)].join(" "))];
    go(ref === `@${key}` ? location.hash : link(`hands/${ref.slice(1)}`));
  }

  async function ask() {
    const json = { ...signed(), ...read?.(), ...seen };
    const asked = questions(await post({ ...json, preview: true }));
    if (!asked.length) return send(json);
    const onclick = ({ currentTarget }) => attempt(currentTarget, failed, () => send(json));
    const failed = outcome();
    const back = el("button.action", { type: "button", onclick: withdraw }, "No, go back");
    record.hidden = true;
    requestAnimationFrame(() => back.focus());
    return el(
      "div.question.rows",
      { role: "group", "aria-label": "Are you sure?", "data-tone": "undecided" },
      asked.map((words) => el("p", reworded(words))),
      el("div.actions", el("button.action", { type: "button", onclick }, "Yes, record it"), back),
      failed,
    );
  }

  /** A question is about the form as it stood. */
  function withdraw() {
    fill(said);
    record.hidden = false;
  }

  function oninput() {
    draft.set({ ...signed(), ...typed?.() });
    withdraw();
  }

  const node = el(
    "form.rows",
    { oninput, onsubmit: submitted(() => attempt(record, said, ask)) },
    fields,
    signature(label, draft.get() ?? {}),
    said,
    el("div.actions", record, el("span.soft", "It is added to the ledger, and cannot be erased.")),
  );
  return node;
}
