// Remembers where the reader was in each list, so that the way back from a hand leads there.

import { el } from "../dom.js";
import { here, link } from "./address.js";
import { kept } from "./parts.js";

const lastList = kept("last-list");
const heights = new Map();
let list = null; // The address on view, if it is a list.

history.scrollRestoration = "manual";

export function leave() {
  if (list !== null) heights.set(list, scrollY);
  if (list === location.hash) heights.delete(list); // It is drawn afresh, to say something new.
  list = null;
}

export function arrive(title, isList) {
  scrollTo(0, (isList && heights.get(location.hash)) || 0);
  if (isList) rest(title);
}

/** Note the list on view, as when it has changed its own address. */
export function rest(title) {
  list = location.hash;
  lastList.set({ title, address: list || link(""), section: here().path[0] || "audit" });
}

/** A link to the list that led here, with its search. Failing that, it is to the section. */
export function wayBack(section, title) {
  const last = lastList.get();
  const ledHere = last && (last.section === "audit") === (section === "audit");
  const back = ledHere ? last : { title, address: link(section) };
  return el("a", { href: back.address }, `← ${back.title}`);
}
