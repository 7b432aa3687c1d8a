import type { ComponentChildren } from "preact";
import { Windowed } from "../ui/Windowed";

type RenderRow = (index: number) => ComponentChildren;

const fanOut = 24;
const rowHeight = 20;

/** Draws only those of `count` rows that are near the screen. Blocks nest, so a million rows cost little more than a hundred. */
export function Rows({ count, row }: { count: number; row: RenderRow }) {
  return <>{contents(0, count, row)}</>;
}

function contents(from: number, to: number, row: RenderRow): ComponentChildren[] {
  let step = 1;
  while (step * fanOut < to - from) step *= fanOut;
  return Array.from({ length: Math.ceil((to - from) / step) }, (_, i) => {
    const start = from + i * step;
    const end = Math.min(start + step, to);
    if (step === 1) return row(start);
    return (
      <Windowed key={start} estimate={(end - start) * rowHeight} always={start <= fanOut}>
        {() => contents(start, end, row)}
      </Windowed>
    );
  });
}
