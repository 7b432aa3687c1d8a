import { diffArrays } from "diff";

/** One row of a comparison: a line of each side, by index, or of one side alone. */
export interface Row {
  left?: number;
  right?: number;
  same: boolean;
}

/** Rows that are the same on both sides and folded away. */
export interface Fold {
  start: number;
  count: number;
}

// The search costs the square of this. Past it, lines are paired in order.
const maxEditLength = 400;

/** Pairs the lines of two texts. Every line of each appears once, in order. */
export function align(left: readonly string[], right: readonly string[]): Row[] {
  const rows: Row[] = [];
  let l = 0;
  let r = 0;
  const pairUpTo = (leftEnd: number, rightEnd: number) => {
    while (l < leftEnd && r < rightEnd) rows.push({ same: left[l] === right[r], left: l++, right: r++ });
    while (l < leftEnd) rows.push({ same: false, left: l++ });
    while (r < rightEnd) rows.push({ same: false, right: r++ });
  };
  let leftEnd = 0;
  while (leftEnd < left.length && left[leftEnd] === right[leftEnd]) leftEnd++;
  let rightEnd = leftEnd;
  pairUpTo(leftEnd, rightEnd);
  const [leftRest, rightRest] = [left.slice(leftEnd), right.slice(rightEnd)];
  for (const part of diffArrays(shared(leftRest, rightRest), shared(rightRest, leftRest), { maxEditLength }) ?? []) {
    if (!part.added && !part.removed) pairUpTo(leftEnd, rightEnd);
    if (!part.added) leftEnd += part.count;
    if (!part.removed) rightEnd += part.count;
    if (!part.added && !part.removed) pairUpTo(leftEnd, rightEnd);
  }
  pairUpTo(left.length, right.length);
  return rows;
}

// Two outputs of one template mostly differ within lines. Such a line has no equal on the other
// side, so all of them become one wildcard, and only added and removed lines cost the search.
function shared(lines: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others);
  return lines.map((line) => (known.has(line) ? line : ""));
}

const context = 2;
const shortestFold = 4;

/** Folds each long run of equal rows, but for those whose start is in `opened`. */
export function fold(rows: readonly Row[], opened: ReadonlySet<number>): (Row | Fold)[] {
  const items: (Row | Fold)[] = [];
  let shown = 0;
  const showUpTo = (end: number) => {
    for (const row of rows.slice(shown, end)) items.push(row);
    shown = end;
  };
  let runStart = 0;
  for (let at = 0; at <= rows.length; at++) {
    if (rows[at]?.same) continue;
    const start = runStart === 0 ? 0 : runStart + context;
    const end = at === rows.length ? at : at - context;
    if (end - start >= shortestFold && !opened.has(start)) {
      showUpTo(start);
      items.push({ start, count: end - start });
      shown = end;
    }
    runStart = at + 1;
  }
  showUpTo(rows.length);
  return items;
}
