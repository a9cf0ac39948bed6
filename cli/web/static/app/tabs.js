// Open tabs pass the token to each other, so that it need never be written to the disk.

import { token } from "./api.js";

const PATIENCE = 150; // Milliseconds. A later answer still signs in, but the form shows first.

const tabs = new BroadcastChannel("floorcall");

/** Calls `draw` once any other tab has had the chance to sign this one in, and again if one does. */
export function joinTabs(draw) {
  const waiting = setTimeout(draw, token.get() ? 0 : PATIENCE);
  tabs.onmessage = ({ data }) => {
    if (data.wanted) shareToken();
    if (data.signedOut) forgetAll();
    if (!data.token || token.get()) return;
    token.set(data.token);
    clearTimeout(waiting);
    draw();
  };
  if (!token.get()) tabs.postMessage({ wanted: true });
}

export function shareToken() {
  if (token.get()) tabs.postMessage({ token: token.get() });
}

export function signOutEverywhere() {
  tabs.postMessage({ signedOut: true });
  forgetAll();
}

/** Loading afresh drops whatever any page still holds, such as the last file. */
function forgetAll() {
  sessionStorage.clear();
  history.replaceState(null, "", location.pathname);
  location.reload();
}
