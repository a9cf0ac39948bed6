// Draws cards and chips.

import { el, svg } from "../dom.js";

const SUITS = {
  s: {
    name: "spades",
    path: "M12 1 C15 6 22 9 22 14.5 C22 19.5 16 21 13.2 17.2 C13.4 20 14.4 21.6 16 23 L8 23 C9.6 21.6 10.6 20 10.8 17.2 C8 21 2 19.5 2 14.5 C2 9 9 6 12 1 Z",
  },
  h: {
    name: "hearts",
    path: "M12 22.5 C9 17.5 1.5 13.5 1.5 7.8 C1.5 1.2 10 0.2 12 6.2 C14 0.2 22.5 1.2 22.5 7.8 C22.5 13.5 15 17.5 12 22.5 Z",
  },
  d: { name: "diamonds", path: "M12 0.5 Q16 7 21.5 12 Q16 17 12 23.5 Q8 17 2.5 12 Q8 7 12 0.5 Z" },
  c: {
    name: "clubs",
    path: "M8.6 9.6 A5 5 0 1 1 15.4 9.6 A5 5 0 1 1 13.1 16.6 C13.3 20 14.4 21.6 16 23 L8 23 C9.6 21.6 10.7 20 10.9 16.6 A5 5 0 1 1 8.6 9.6 Z",
  },
};
const STAR = "M12 1 L15 9 L23 9 L16.6 14.2 L19 22.5 L12 17.6 L5 22.5 L7.4 14.2 L1 9 L9 9 Z";
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

/** One card. `state` may say that it is `down` though known, `best`, `spare` or `fresh`. */
export function card(code, state = {}) {
  const [rank, letter] = code;
  const suit = SUITS[letter];
  const marks = Object.keys(state).filter((mark) => state[mark]);
  if (rank === "?") {
    return el(["span.card.back", ...marks].join("."), { role: "img", "aria-label": "unseen card" });
  }
  const words = suit ? `${RANKS[rank] ?? rank} of ${suit.name}` : "joker";
  const label = words + (state.down ? ", face down" : "") + (state.best ? ", plays" : "");
  const pip = (size) =>
    svg(`svg.pip.${size}`, { viewBox: "0 0 24 24" }, svg("path", { d: suit?.path ?? STAR }));
  return el(
    ["span.card", suit?.name ?? "joker", ...marks].join("."),
    { role: "img", "aria-label": label, title: label },
    rank === "T" ? el("span.rank.ten", "10") : el("span.rank", suit ? rank : "?"),
    pip("small"),
    pip("large"),
  );
}

/** A pile of chips and its amount. The pile only hints at the size: the figure is the record. */
export function chips(amount) {
  const digits = amount.replace(/\D/g, "").replace(/^0+/, "").length;
  const pile = Array.from({ length: Math.min(digits + 1, 5) }, (_, height) =>
    el("i", { "--height": height }),
  );
  return el(
    "span.chips",
    el("span.pile", { "data-colour": digits % 4, "aria-hidden": "true" }, pile),
    el("span.amount", amount),
  );
}
