// Sends a tap until the service has it. It is kept meanwhile, so that a reload sends it again.
// The service knows a tap that comes twice, and stores it once.

import { call, Refused } from "../api.js";
import { kept } from "../parts.js";

const held = kept("tap");
const PATIENCE = 8000; // Milliseconds to wait for an answer.
const PAUSES = [300, 1000, 2000]; // Before each new try. The last is repeated.
const PASSING = ["ledger-locked", "unavailable"];

/** The tap that was never answered, if the page was left during one. */
export function unanswered() {
  return held.get();
}

/** Gives the service's answer, or throws its refusal. `onSilence` hears of each failed try. */
export async function send(tap, { signal, onSilence }) {
  held.set(tap);
  for (let tries = 0; ; tries++) {
    try {
      const scene = await call(tap.path, { json: tap.json, signal: AbortSignal.timeout(PATIENCE) });
      forget(tap);
      return scene;
    } catch (error) {
      if (error instanceof Refused) throw error; // It is sent again after signing in.
      if (error.code && !PASSING.includes(error.code)) {
        forget(tap);
        throw error;
      }
    }
    onSilence?.();
    await new Promise((go) => setTimeout(go, PAUSES[tries] ?? PAUSES.at(-1)));
    signal.throwIfAborted();
  }
}

function forget(tap) {
  if (JSON.stringify(held.get()) === JSON.stringify(tap)) held.forget();
}
