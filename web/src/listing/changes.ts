import { diffArrays } from "diff";
import { type Stretch, union } from "./stretches";

/** What each of two lines has that the other lacks. */
export interface Changes {
  left: Stretch[];
  right: Stretch[];
}

const maxEditLength = 120;
// Longer lines lose their common start and end first. If that is not enough, the rest is one change.
const longestSearched = 20_000;

/**
 * Compares two lines word by word, then narrows each change to the characters that differ.
 * A search by character alone would match stray letters of unrelated words.
 */
export function changesBetween(left: string, right: string): Changes {
  const changes: Changes = { left: [], right: [] };
  const [head, tail] = left.length + right.length > longestSearched ? commonEnds(left, right) : [0, 0];
  const leftMiddle = left.slice(head, left.length - tail);
  const rightMiddle = right.slice(head, right.length - tail);
  const l = { from: head, to: head };
  const r = { from: head, to: head };
  const settle = () => {
    const [start, end] = commonEnds(left.slice(l.from, l.to), right.slice(r.from, r.to));
    changes.left.push({ from: l.from + start, to: l.to - end });
    changes.right.push({ from: r.from + start, to: r.to - end });
  };
  const searchable = leftMiddle.length + rightMiddle.length <= longestSearched;
  for (const part of (searchable && diffArrays(words(leftMiddle), words(rightMiddle), { maxEditLength })) || []) {
    const { length } = part.value.join("");
    const common = !part.added && !part.removed;
    if (common) settle();
    if (!part.added) l.to += length;
    if (!part.removed) r.to += length;
    if (common) [l.from, r.from] = [l.to, r.to];
  }
  [l.to, r.to] = [left.length, right.length];
  settle();
  return { left: union(changes.left), right: union(changes.right) };
}

function words(line: string): string[] {
  return line.match(/[\p{L}\p{N}_]+|./gsu) ?? [];
}

/** The lengths of the common start and end, which neither overlap nor split a character. */
function commonEnds(a: string, b: string): [number, number] {
  const most = Math.min(a.length, b.length);
  let start = 0;
  while (start < most && a[start] === b[start]) start++;
  if (isSecondHalf(a, start)) start--;
  let end = 0;
  while (end < most - start && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  if (isSecondHalf(a, a.length - end)) end--;
  return [start, end];
}

function isSecondHalf(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}
