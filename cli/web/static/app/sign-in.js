// Asks for the token.

import { el } from "../dom.js";
import { go } from "./address.js";
import { token } from "./api.js";
import { field, notice, page, submitted } from "./parts.js";

export function signInPage(trouble) {
  const signIn = (form) => {
    token.set(form.get("token").trim());
    go(location.hash);
  };
  const input = { name: "token", type: "password", autocomplete: "off", required: true };
  return page(
    "Sign in",
    el(
      "form.panel.rows.sign-in",
      { onsubmit: submitted(signIn) },
      el("h1", "Sign in"),
      el(
        "p.soft",
        "Open the link that ",
        el("code", "floorcall serve"),
        " printed, or enter its token here.",
      ),
      trouble && notice("violation", trouble),
      field("Token", el("input", input)),
      el("button.action.primary", "Sign in"),
    ),
  );
}
