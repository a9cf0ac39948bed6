// The page keeps its place after the `#`, as in `#/hands/17?step=4`, so that any view is a link.

export function here() {
  const [path, query = ""] = location.hash.replace(/^#\/?/, "").split("?");
  return { path: path.split("/"), query: new URLSearchParams(query) };
}

export function queryOf(values) {
  const given = Object.entries(values).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

export function link(path, values = {}) {
  return `#/${path}${queryOf(values)}`;
}

/** Go to an address, or draw it afresh if we are there. */
export function go(address) {
  if (address === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}
