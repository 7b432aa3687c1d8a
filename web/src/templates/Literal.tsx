import { useState } from "preact/hooks";
import { visible } from "../listing/Line";

const shownAtFirst = 120;

/** A value in a table, in which nothing is invisible: not emptiness, spaces or line ends. */
export function Literal({ text }: { text: string }) {
  const [limit, setLimit] = useState(shownAtFirst);
  if (text === "") return <em class="muted">empty</em>;
  return (
    <>
      <code class="literal">{visible(text.slice(0, limit))}</code>
      {text.length > limit && (
        <button type="button" class="listing-more" onClick={() => setLimit(limit * 20)}>
          … {(text.length - limit).toLocaleString("en")} more
        </button>
      )}
    </>
  );
}
