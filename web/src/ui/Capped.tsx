import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { plural } from "./Prose";

const STEP = 100;

/** The first items of a list, and a button for more while there are any. */
export function useCap<T>(items: T[], limit: number, noun?: string): [T[], ComponentChildren] {
  const [extra, setExtra] = useState(0);
  const left = items.length - limit - extra;
  const more = left > 0 && (
    <button type="button" class="button quiet small more" onClick={() => setExtra(extra + STEP)}>
      Show {left > STEP && `${STEP} of `}
      {noun ? plural(left, `more ${noun}`) : `${left.toLocaleString("en")} more`}
    </button>
  );
  return [items.slice(0, limit + extra), more];
}

interface Props<T> {
  items: T[];
  limit: number;
  children: (item: T, index: number) => ComponentChildren;
}

export function Capped<T>({ items, limit, children }: Props<T>) {
  const [shown, more] = useCap(items, limit);
  return (
    <>
      {shown.map(children)}
      {more}
    </>
  );
}
