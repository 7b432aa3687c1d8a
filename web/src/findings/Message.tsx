import type { Finding, Origin } from "../engine";
import { useStore } from "../state/context";
import { describeOrigin, OriginLink } from "../ui/OriginLink";
import { Prose } from "../ui/Prose";

const MOST_PLACES = 8;

/** A finding's message. Each place that it names becomes a link, and the places that it does not name follow it. */
export function Message({ finding: { message, origin = {}, related = [] } }: { finding: Finding }) {
  const store = useStore();
  const places = [{ note: "", origin }, ...related].slice(0, MOST_PLACES);
  const origins = new Map<string, Origin>(places.map((place) => [describeOrigin(store, place.origin), place.origin]));
  // Code is matched first, so that a name inside backquotes stays as it is.
  const parts = message.split(/(`[^`]*`|[^\s`(]+:\d+)/);
  const others = places.filter(
    (place) => !parts.includes(describeOrigin(store, place.origin)) && describeOrigin(store, place.origin),
  );
  return (
    <>
      {parts.map((part, i) =>
        i % 2 && origins.has(part) ? <OriginLink key={i} origin={origins.get(part)} /> : <Prose key={i} text={part} />,
      )}{" "}
      {others.map((place, i) => (
        <span key={i} class="finding-place">
          <Prose text={place.note} /> <OriginLink origin={place.origin} />{" "}
        </span>
      ))}
    </>
  );
}
