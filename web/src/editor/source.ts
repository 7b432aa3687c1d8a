import type { ChangeSet, Text } from "@codemirror/state";

// The editor shows every line end as LF. These functions carry its edits over to the file's own text,
// so that each line that the user did not touch keeps its CRLF or LF.

export function toLF(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

/** Applies changes made to `shown`, which is `source` with LF line ends. New lines end as the edited one does. */
export function applyChanges(source: string, shown: Text, changes: ChangeSet): string {
  let line = 1;
  let lineStart = 0;
  // Changes come in order, so the search for a line goes on from the last one.
  function offsetOf(position: number): number {
    const { number, from } = shown.lineAt(position);
    for (; line < number; line++) lineStart = source.indexOf("\n", lineStart) + 1;
    return lineStart + position - from;
  }

  let result = "";
  let done = 0;
  changes.iterChanges((from, to, _from, _to, inserted) => {
    const start = offsetOf(from);
    result += source.slice(done, start) + inserted.sliceString(0, inserted.length, lineEndNear(source, start));
    done = offsetOf(to);
  });
  return result + source.slice(done);
}

function lineEndNear(source: string, offset: number): string {
  const next = source.indexOf("\n", offset);
  return source[(next < 0 ? source.lastIndexOf("\n") : next) - 1] === "\r" ? "\r\n" : "\n";
}

/** The one replacement that turns a text into another, so that the cursor and marks outside it stay. */
export function replacement(old: string, next: string): { from: number; to: number; insert: string } {
  const shared = Math.min(old.length, next.length);
  let from = 0;
  while (from < shared && old[from] === next[from]) from++;
  let tail = 0;
  while (tail < shared - from && old[old.length - 1 - tail] === next[next.length - 1 - tail]) tail++;
  return { from, to: old.length - tail, insert: next.slice(from, next.length - tail) };
}
