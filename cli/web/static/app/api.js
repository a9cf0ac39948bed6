// Calls the service with the token, which is kept only as long as some tab is open.

import { queryOf } from "./address.js";
import { reworded } from "./wording.js";

const KEY = "floorcall.token";

export const token = {
  get: () => sessionStorage.getItem(KEY),
  set: (value) => sessionStorage.setItem(KEY, value),
  forget: () => sessionStorage.removeItem(KEY),
};

/** The service does not accept the token. */
export class Refused extends Error {
  message = "The service does not accept that token. It may have been restarted with a new one.";
}

/**
 * Gives a reply's JSON, or a blob if it is anything else. With a `body` or `json`, it posts.
 * A refusal is thrown, with the service's `code` and any `line`.
 */
export async function call(path, { query = {}, body, json, signal } = {}) {
  if (!/^[ -~]+$/.test(token.get() ?? "")) throw new Refused(); // No header could carry it.
  const request = {
    method: body || json ? "POST" : "GET",
    headers: {
      Authorization: `Bearer ${token.get()}`,
      "Content-Type": json ? "application/json" : "application/octet-stream",
    },
    body: json ? JSON.stringify(json) : body,
    signal,
  };
  const reply = await fetch(`api/v1/${path}${queryOf(query)}`, request).catch(() => {
    throw new Error("The service did not answer. Check that floorcall serve is still running.");
  });
  if (reply.status === 401) throw new Refused();
  const isJson = reply.headers.get("Content-Type")?.includes("json");
  const content = await (isJson ? reply.json() : reply.blob());
  if (reply.ok) return content;
  const { error = `The service answered with status ${reply.status}.`, code, line } = content;
  throw Object.assign(new Error(reworded(error)), { code, line });
}
