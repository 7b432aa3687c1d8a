import { useLayoutEffect, useRef } from "preact/hooks";
import { useLazy } from "../ui/lazy";
import { Placeholder } from "./Placeholder";

/** What a text changes of an earlier one, with the rest folded. */
export function DiffView({ before, after, label }: { before: string; after: string; label: string }) {
  const ref = useRef<HTMLDivElement>(null);
  const module = useLazy(() => import("./diff"));
  useLayoutEffect(() => {
    if (!module || !ref.current) return;
    const view = module.showDiff(ref.current, before, after, label);
    return () => view.destroy();
  }, [module, before, after, label]);
  return (
    <div class="editor viewer" ref={ref}>
      {!module && <Placeholder text={after} />}
    </div>
  );
}
