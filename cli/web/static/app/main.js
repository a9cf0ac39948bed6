// Signs in, and draws the page that the address names.

import { el, fill } from "../dom.js";
import { here, link } from "./address.js";
import { call, Refused, token } from "./api.js";
import { auditPage, forgetUpload, uploadedHandPage } from "./audit.js";
import { dealersPage } from "./dealers.js";
import { fairnessPage } from "./fairness.js";
import { ledgerPage } from "./ledger.js";
import { owedPage } from "./owed.js";
import { empty, loading, page } from "./parts.js";
import { arrive, leave } from "./places.js";
import { sessionPage, sessionsPage } from "./sessions/page.js";
import { signInPage } from "./sign-in.js";
import { storedHandPage } from "./stored-hand.js";
import { newTablePage, tablePage } from "./table/page.js";
import { joinTabs, shareToken, signOutEverywhere } from "./tabs.js";
import { whoWinsPage } from "./who-wins/page.js";

// For each section: its page, and the page for one item of it.
const SECTIONS = new Map([
  ["audit", [auditPage, uploadedHandPage]],
  ["table", [newTablePage, tablePage]],
  ["who-wins", [whoWinsPage]],
  ["sessions", [sessionsPage, sessionPage]],
  ["hands", [ledgerPage, storedHandPage]],
  ["dealers", [dealersPage]],
  ["fairness", [fairnessPage]],
  ["owed", [owedPage]],
]);

const main = document.querySelector("main");
const nav = document.querySelector("nav");
const signOut = document.querySelector(".sign-out");
let session = null;
let leaving = new AbortController();

async function route() {
  takeTokenFromLink();
  leave();
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const { path, query } = here();
  const section = path[0] || "audit";
  for (const each of nav.children) {
    each.ariaCurrent = each.hash === link(section) ? "page" : null;
  }
  fill(main, loading("Loading…"));
  const drawn = await draw(section, { item: path[1], query, signal }).catch((error) => error);
  if (signal.aborted) return;
  const shown = drawn instanceof Error ? failure(drawn) : drawn;
  nav.hidden = signOut.hidden = !session;
  document.title = `${shown.dataset.title} · floorcall`;
  fill(main, shown);
  (main.querySelector(".sign-in input") ?? main).focus({ preventScroll: true });
  arrive(shown.dataset.title, Boolean(session) && shown === drawn && !path[1]);
}

async function draw(section, view) {
  if (!token.get()) return signInPage();
  if (!session) {
    session = await call("session", { signal: view.signal });
    shareToken();
  }
  const pageFor = SECTIONS.get(section)?.[view.item ? 1 : 0];
  if (pageFor) return pageFor({ ...view, session });
  const home = el("a.action", { href: link("audit") }, "Audit a file");
  return page("Not found", empty("There is no such page", "Check the address.", home));
}

function failure(error) {
  if (error instanceof Refused) {
    endSession();
    return signInPage(error.message);
  }
  const again = el("button.action", { type: "button", onclick: route }, "Try again");
  return page(
    "Error",
    el("div", { role: "alert" }, empty("That did not work", error.message, again)),
  );
}

/** A token must not stay in the address, where it would be bookmarked or passed on. */
function takeTokenFromLink() {
  if (!location.hash.startsWith("#token=")) return;
  endSession();
  token.set(new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token"));
  history.replaceState(null, "", location.pathname);
}

function endSession() {
  token.forget();
  forgetUpload(); // It was audited with what that token may see.
  session = null;
}

signOut.addEventListener("click", signOutEverywhere);
addEventListener("hashchange", route);
takeTokenFromLink();
joinTabs(route);
