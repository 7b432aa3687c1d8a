import { useMemo } from "preact/hooks";
import type { Candidate, Shared } from "../engine";
import { Line, type Sheet } from "../listing/Line";
import { Mark } from "../listing/Mark";
import { Rows } from "../listing/Rows";
import { Scroller } from "../listing/Scroller";
import { linesOf, type Stretch } from "../listing/stretches";
import { type CandidateMark, type MarkedText, type Part, partsOf } from "./parts";

/** A part's heading, or one of its lines. */
interface Row {
  part: Part;
  line?: Stretch;
  number?: number;
}

/** Exactly what will leave. Each value that can be hidden is a switch. */
export function Preview({ shared, onTurn }: { shared: Shared; onTurn: (candidate: Candidate) => void }) {
  const rows = useMemo(
    () =>
      partsOf(shared).flatMap((part): Row[] => [
        { part },
        ...linesOf(part.body.text).map((line, index) => ({
          part,
          line,
          number: part.numbered ? index + 1 : undefined,
        })),
      ]),
    [shared],
  );
  const sheetOf = (text: MarkedText): Sheet<CandidateMark> => ({
    ...text,
    renderMark: ({ candidate }, content) => (
      <Mark
        kind={candidate.hidden ? "replaced" : "kept"}
        title={
          candidate.hidden ? `Replaced: ${candidate.reason || "your choice"}. Click to keep it.` : "Click to hide it."
        }
        aria-pressed={candidate.hidden ?? false}
        onPress={() => onTurn(candidate)}
      >
        {content}
      </Mark>
    ),
  });
  const row = (index: number) => {
    const { part, line, number } = rows[index] ?? {};
    if (!part) return null;
    return line ? (
      <div key={index} class="listing-cell" data-line={number}>
        <Line sheet={sheetOf(part.body)} line={line} />
      </div>
    ) : (
      <div key={index} class="listing-heading">
        <strong>
          <Line sheet={sheetOf(part.title)} line={{ from: 0, to: part.title.text.length }} />
        </strong>{" "}
        <span class="muted">{part.note}</span>
      </div>
    );
  };
  return (
    <Scroller label="What will leave">
      <Rows count={rows.length} row={row} />
    </Scroller>
  );
}
