// Takes hand histories: dropped, chosen, typed or pasted.

import { el, icon } from "../dom.js";
import { field, kept, select, sourceBox, submitted } from "./parts.js";
import { SAMPLES } from "./samples.js";

const UPLOAD =
  "M12 15 V4 M7.5 8.5 L12 4 L16.5 8.5 M4 15 V18 A2 2 0 0 0 6 20 H18 A2 2 0 0 0 20 18 V15";
const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "utf-16": "Unicode (UTF-16)",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  cp1252: "Western European",
  cp1251: "Cyrillic",
};

export const TYPED = "the box";

// The box's `text`, whether it `isAudited` as it stands, and the `query` that says how to read it.
const draft = kept("draft");

/** The box's text and how to read it, if that is what was last audited. */
export function lastTyped() {
  const { text, isAudited, query } = draft.get() ?? {};
  return isAudited ? [[new File([text], TYPED)], query] : null;
}

/**
 * `take(files, query)` gets the files, and gets them again when they are to be read another way.
 * Gives the `node`, and `point(line)`, which selects a line in the box.
 */
export function intake({ session, signal }, earlier, take) {
  const saved = draft.get() ?? {};
  const own = (words, pairs) => [["", words], ...pairs];
  const named = (names) => names.map((name) => [name, name]);
  const choices = {
    rules: own(session.rules ?? "The record's own", named(session.books)),
    format: own("Find it out", named(session.formats)),
    encoding: own("Find it out", Object.entries(ENCODINGS)),
  };
  const settings = Object.keys(choices).map((name) =>
    select(name, choices[name], saved.query?.[name]),
  );
  const [rules, format, encoding] = settings;
  const query = () => Object.fromEntries(settings.map(({ name, value }) => [name, value]));
  const { node: boxed, box, point, write } = sourceBox("Or paste a hand", { required: true });
  const keep = (isAudited) => draft.set({ text: box.value, isAudited, query: query() });
  // What another book is applied to. With none, it is the box as it then stands.
  let files = saved.isTyping || earlier?.[0].name === TYPED ? null : earlier;

  function give(given) {
    if (!given.length) return;
    files = [...given];
    keep(false);
    take(files, query());
  }

  function giveBox() {
    files = null;
    encoding.value = ""; // The browser has already decoded it.
    keep(Boolean(box.value.trim()));
    if (box.value.trim()) take([new File([box.value], TYPED)], query());
  }

  /** What somebody has put in the box is never replaced: other text is audited beside it. */
  function giveText(text, name) {
    encoding.value = "";
    const isFree = !box.value.trim() || Object.values(SAMPLES).includes(box.value);
    if (!isFree) return give([new File([text], name)]);
    write(text);
    return giveBox();
  }

  write(saved.text ?? "");
  box.addEventListener("input", () => {
    files = null;
    draft.set({ text: box.value, isTyping: true, query: query() });
  });
  for (const each of settings) {
    each.addEventListener("change", () => (files ? give(files) : giveBox()));
  }
  const chooser = el("input.spoken", {
    type: "file",
    multiple: true,
    onchange: () => {
      give(chooser.files);
      chooser.value = ""; // So that the same file, once corrected, can be chosen again.
    },
  });
  function sample([title, text]) {
    const onclick = () => {
      format.value = "";
      giveText(text, "the sample");
    };
    return el("button.action", { type: "button", onclick }, title);
  }
  const node = el(
    "div.intake.panel",
    el(
      "label.drop",
      icon(UPLOAD),
      el("strong", "Drop hand histories here"),
      el("span.soft", "A poker site's logs, hand sheets, PHH or OHH, zipped or not"),
      el("span.action", "Choose files"),
      chooser,
    ),
    el(
      "form.rows",
      { onsubmit: submitted(giveBox) },
      boxed,
      el("div.actions.ends", field("Rule book", rules), el("button.action.primary", "Audit")),
      el(
        "fieldset",
        el("legend", "Try a sample"),
        el("div.actions", Object.entries(SAMPLES).map(sample)),
      ),
      el(
        "details",
        { open: Boolean(format.value || encoding.value) },
        el("summary", "How to read it"),
        el("div.reading", field("Format", format), field("Encoding", encoding)),
      ),
    ),
  );

  const drag = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    node.classList.toggle("dragging", event.type === "dragover");
    if (event.type === "drop") give(event.dataTransfer.files);
  };
  const paste = ({ target, clipboardData }) => {
    const words = clipboardData.getData("text");
    if (target === box && words) return; // A word processor sends a picture of the text too.
    if (clipboardData.files.length) give(clipboardData.files);
    else if (words.trim()) giveText(words, "the pasted text");
  };
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, drag, { signal });
  addEventListener("paste", paste, { signal });
  return { node, point };
}
