/** A part of a string, in UTF-16 units, from `from` up to but not including `to`. */
export interface Stretch {
  from: number;
  to: number;
}

/**
 * Returns a function that turns the core's UTF-8 offsets into offsets in `text`. It must be
 * called with offsets that never decrease, which keeps a whole pass linear. In a `lossy` text
 * each U+FFFD stands for one byte that was not UTF-8.
 */
export function offsetReader(text: string, lossy = false): (byte: number) => number {
  let index = 0;
  let bytes = 0;
  return (byte) => {
    while (bytes < byte && index < text.length) {
      const code = text.codePointAt(index) ?? 0;
      index += code > 0xffff ? 2 : 1;
      bytes += lossy && code === 0xfffd ? 1 : utf8Length(code);
    }
    return index;
  };
}

function utf8Length(code: number): number {
  if (code < 0x80) return 1;
  if (code < 0x800) return 2;
  return code < 0x10000 ? 3 : 4;
}

/** Those of the sorted, disjoint `stretches` that touch `from`..`to`. Empty ones count. */
export function touching<S extends Stretch>(stretches: readonly S[], from: number, to: number): S[] {
  let low = 0;
  let high = stretches.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((stretches[middle]?.to ?? 0) < from) low = middle + 1;
    else high = middle;
  }
  const found: S[] = [];
  for (let next = stretches[low]; next && next.from <= to; next = stretches[++low]) found.push(next);
  return found;
}

/** Sorts stretches and joins those that overlap or meet. */
export function union(stretches: readonly Stretch[]): Stretch[] {
  const joined: Stretch[] = [];
  for (const { from, to } of [...stretches].sort((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else if (from < to) joined.push({ from, to });
  }
  return joined;
}

/** Cuts `from`..`to` into runs that lie wholly inside or wholly outside the sorted `stretches`. */
export function runs(stretches: readonly Stretch[], from: number, to: number): (Stretch & { inside: boolean })[] {
  const cut: (Stretch & { inside: boolean })[] = [];
  let at = from;
  const extend = (end: number, inside: boolean) => {
    if (end <= at) return;
    cut.push({ from: at, to: end, inside });
    at = end;
  };
  for (const stretch of touching(stretches, from, to)) {
    extend(stretch.from, false);
    extend(Math.min(stretch.to, to), true);
  }
  extend(to, false);
  return cut;
}

/** The lines of a text, each with its line end. A final newline starts no further line. */
export function linesOf(text: string): Stretch[] {
  const lines: Stretch[] = [];
  for (let from = 0; from < text.length; ) {
    const to = text.indexOf("\n", from) + 1 || text.length;
    lines.push({ from, to });
    from = to;
  }
  return lines;
}
