import type { View } from "../engine/contract.gen";

/** How an embed is shown: the element's attributes, or the query of the plain frame's address. */
export interface Options {
  view: View;
  flags: Record<string, string>;
  theme: string | null;
  readOnly: boolean;
}

export function readOptions(get: (name: string) => string | null): Options {
  const view: View = {};
  for (const [name, key] of [
    ["view", "name"],
    ["client", "client"],
    ["engine", "engine"],
  ] as const) {
    const value = get(name);
    if (value) view[key] = value;
  }
  return {
    view,
    flags: Object.fromEntries(new URLSearchParams(get("flags") ?? "")),
    theme: get("theme"),
    // JSX writes a false attribute out.
    readOnly: get("readonly") !== null && get("readonly") !== "false",
  };
}
