import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { runs, type Stretch, touching } from "./stretches";

/** A text with what is drawn over it. */
export interface Sheet<M extends Stretch = Stretch> {
  text: string;
  /** Parts that `renderMark` wraps, sorted and disjoint. One that spans lines is wrapped once on each. */
  marks?: readonly M[];
  renderMark?: (mark: M, content: ComponentChildren) => ComponentChildren;
}

interface Props<M extends Stretch> {
  sheet: Sheet<M>;
  line: Stretch;
  /** What differs from the other side, counted from the start of the line. */
  changed?: readonly Stretch[] | undefined;
}

// A line can be a megabyte long. This much of it is drawn, around its first change.
const drawnAtFirst = 1200;
const lead = 200;

/** One line of a sheet. */
export function Line<M extends Stretch>({ sheet, line, changed = [] }: Props<M>) {
  const [growth, setGrowth] = useState(1);
  const firstChange = changed[0]?.from ?? 0;
  const from = line.from + (firstChange < drawnAtFirst ? 0 : Math.max(0, firstChange - lead * growth ** 2));
  const to = Math.min(line.to, Math.max(from, line.from + firstChange) + drawnAtFirst * growth);
  const absolute = changed.map((change) => ({ from: line.from + change.from, to: line.from + change.to }));
  const more = (count: number) =>
    count > 0 && (
      <button type="button" class="listing-more" onClick={() => setGrowth(growth * 4)}>
        … {count.toLocaleString("en")} more characters
      </button>
    );
  return (
    <span class="listing-text">
      {more(from - line.from)}
      {marked(sheet, { from, to }, absolute)}
      {more(line.to - to)}
    </span>
  );
}

function marked<M extends Stretch>(sheet: Sheet<M>, { from, to }: Stretch, changed: Stretch[]): ComponentChildren[] {
  const parts: ComponentChildren[] = [];
  // An empty mark at the seam of two lines belongs to the second.
  const ownsEnd = sheet.text[to - 1] !== "\n";
  let at = from;
  for (const mark of touching(sheet.marks ?? [], from, to)) {
    const start = Math.max(mark.from, from);
    const end = Math.min(mark.to, to);
    if (start === end && (mark.from < mark.to || (start === to && !ownsEnd))) continue;
    parts.push(plain(sheet, at, start, changed), sheet.renderMark?.(mark, plain(sheet, start, end, changed)));
    at = end;
  }
  parts.push(plain(sheet, at, to, changed));
  return parts;
}

// A line end is drawn only where it is what differs.
function plain({ text }: { text: string }, from: number, to: number, changed: Stretch[]) {
  return runs(changed, from, to).map((run) => {
    const part = text.slice(run.from, run.to);
    if (run.inside) return <mark key={run.from}>{visible(part)}</mark>;
    return visible(part.replace(text[run.to] === "\n" ? /\r?\n?$/ : /\r?\n$/, ""));
  });
}

/** Gives control characters, which would draw nothing or reorder the line, a sign of their own. */
export function visible(text: string): string {
  return text.replace(/[^\P{Cc}\t]|\p{Bidi_Control}/gu, (character) => {
    if (character === "\n") return "↵";
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}
