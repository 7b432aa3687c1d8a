import type { Extension } from "@codemirror/state";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useLazy } from "../ui/lazy";
import type { Language } from "./language";
import { Placeholder } from "./Placeholder";

interface Props {
  text: string;
  label: string;
  language?: Language;
  /** More CodeMirror extensions. A new value makes a new view, so keep it between renders. */
  extensions?: Extension;
  /** An earlier text, to show this one as a diff against. */
  before?: string;
}

/** Read-only text, of which only the visible lines are drawn. */
export function CodeView({ text, label, language, extensions, before }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const scrolled = useRef(0);
  const setup = useLazy(() => import("./setup"));
  useLayoutEffect(() => {
    if (!setup || !ref.current) return;
    const view = new setup.EditorView({
      parent: ref.current,
      doc: text,
      extensions: [
        setup.viewerExtensions(label, language),
        before === undefined ? [] : setup.diffExtension(before),
        extensions ?? [],
      ],
    });
    if (scrolled.current) view.scrollDOM.scrollTop = scrolled.current;
    return () => {
      scrolled.current = view.scrollDOM.scrollTop;
      view.destroy();
    };
  }, [setup, text, label, language, extensions, before]);
  return (
    <div class="editor viewer" ref={ref}>
      {!setup && <Placeholder text={text} />}
    </div>
  );
}

export function DiffView({ before, after, label }: { before: string; after: string; label: string }) {
  return <CodeView text={after} before={before} label={label} />;
}
