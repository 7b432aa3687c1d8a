import { type ComponentChildren, toChildArray } from "preact";

/** The names above a listing's one or two columns. `signs` ties them to the − and + of lines that differ. */
export function Heads({ signs, children }: { signs?: boolean; children: ComponentChildren }) {
  const names = toChildArray(children);
  return (
    <div class={names.length > 1 ? "listing-pair" : ""}>
      {names.map((name, side) => (
        <div key={side} class="listing-head">
          {signs && <span class="listing-sign">{side === 0 ? "−" : "+"}</span>}
          {name}
        </div>
      ))}
    </div>
  );
}
