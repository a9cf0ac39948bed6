// Takes a hand history: dropped, chosen or pasted.

import { el, icon } from "../dom.js";
import { field, select, submitted } from "./parts.js";

const UPLOAD =
  "M12 15 V4 M7.5 8.5 L12 4 L16.5 8.5 M4 15 V18 A2 2 0 0 0 6 20 H18 A2 2 0 0 0 20 18 V15";
const PASTED = "pasted text";
const SAMPLE = `game: holdem
betting: no-limit
blinds: 2/5
seat 1: Ana 500; seat 2: Ben 420; seat 3: Chen 80
button: 3
Ana posts small blind 2; Ben posts big blind 5
Chen raises to 80 all-in; Ana calls 78; Ben calls 75
board Qh 9s 4d
Ana bets 90; Ben calls 90
board 5c; Ana checks; Ben checks
board 3h; Ana checks; Ben checks
Ana shows Kh Kc; Ben shows Qs Js; Chen shows As Ad
Chen wins 420
`;

/** `take(file, rules)` gets the file, and gets it again when another rule book is chosen. */
export function intake({ session, signal }, earlier, take) {
  let last = earlier?.body;
  const books = [
    ["", session.rules ?? "The record's own"],
    ...session.books.map((name) => [name, name]),
  ];
  const rules = select("rules", books, earlier?.query.rules);
  const give = (file) => file && take((last = file), rules.value);
  rules.addEventListener("change", () => give(last));
  const giveText = (words) => give(new File([words], PASTED));
  const text = el("textarea.source", {
    name: "text",
    rows: 6,
    required: true,
    spellcheck: "false",
  });
  const chooser = el("input.spoken", {
    type: "file",
    onchange: () => {
      give(chooser.files[0]);
      chooser.value = ""; // So that the same file, once corrected, can be chosen again.
    },
  });
  const trySample = () => giveText((text.value = SAMPLE));
  const node = el(
    "div.intake.panel",
    el(
      "label.drop",
      icon(UPLOAD),
      el("strong", "Drop a hand history here"),
      el("span.soft", "A poker site's log, a hand sheet, PHH or OHH, zipped or not"),
      el("span.action", "Choose a file"),
      chooser,
    ),
    el(
      "form.rows",
      { onsubmit: submitted(() => giveText(text.value)) },
      field("Or paste a hand", text),
      el(
        "div.actions.ends",
        field("Rule book", rules),
        el("button.action.primary", "Audit"),
        el("button.action", { type: "button", onclick: trySample }, "Try a sample"),
      ),
    ),
  );

  const drag = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    node.classList.toggle("dragging", event.type === "dragover");
    if (event.type === "drop") give(event.dataTransfer.files[0]);
  };
  const paste = ({ target, clipboardData }) => {
    const words = clipboardData.getData("text");
    if (clipboardData.files.length) give(clipboardData.files[0]);
    else if (target !== text && words.trim()) giveText((text.value = words));
  };
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, drag, { signal });
  addEventListener("paste", paste, { signal });
  return node;
}
