import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { verbatim } from "../ui/CommitInput";
import { useLazy, useSeen } from "../ui/lazy";
import type { LineMark } from "./marks";
import { Placeholder } from "./Placeholder";
import type { EditorSettings, OnEdit, TextEditor } from "./textEditor";

interface Props extends EditorSettings {
  text: string;
  marks: LineMark[];
  /** A request to take the focus, which `onArrived` acknowledges. */
  goTo?: { line?: number };
  onArrived?(): void;
  onEdit: OnEdit;
}

/** An editor that is made only once it comes near the screen. */
export function Editor(props: Props) {
  const { text, label, language, readOnly, marks, goTo } = props;
  const ref = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const module = useLazy(() => import("./textEditor"), useSeen(ref) || goTo !== undefined);
  const [editor, setEditor] = useState<TextEditor>();

  useLayoutEffect(() => {
    if (!module || !ref.current) return;
    const made = new module.TextEditor(ref.current, latest.current.text, latest.current, (...edit) =>
      latest.current.onEdit(...edit),
    );
    const standIn = ref.current.querySelector("textarea");
    if (standIn?.matches(":focus")) made.select(standIn.selectionStart, standIn.selectionEnd);
    setEditor(made);
    return () => made.destroy();
  }, [module]);
  useLayoutEffect(() => editor?.setText(text), [editor, text]);
  useEffect(() => editor?.configure({ label, language, readOnly }), [editor, label, language, readOnly]);
  useLayoutEffect(() => editor?.setMarks(marks), [editor, marks]);
  useLayoutEffect(() => {
    if (!goTo) return;
    if (!editor) return focusStandIn(ref.current);
    editor.goTo(goTo.line);
    latest.current.onArrived?.();
  }, [editor, goTo]);

  return (
    <div class="editor" ref={ref}>
      {!editor && <StandIn {...props} />}
    </div>
  );
}

/** Takes typing until CodeMirror is there. A textarea would change carriage returns, and is slow on a long text. */
function StandIn({ text, label, readOnly, onEdit }: Props) {
  if (text.length > 20_000 || text.includes("\r")) return <Placeholder text={text} />;
  return (
    <textarea
      {...verbatim}
      class="editor-placeholder"
      aria-label={label}
      readOnly={readOnly}
      wrap="off"
      rows={text.split("\n").length}
      value={text}
      onInput={(event) => onEdit(event.currentTarget.value, false)}
    />
  );
}

function focusStandIn(parent: Element | null): void {
  const standIn = parent?.querySelector("textarea");
  standIn?.setSelectionRange(standIn.value.length, standIn.value.length);
  standIn?.focus();
}
