import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Editor } from "../editor/Editor";
import { languageOf } from "../editor/language";
import type { LineMark } from "../editor/marks";
import { type Decoded, encodeFile } from "../state/bytes";
import { useStore } from "../state/context";
import type { FileNotes } from "../state/findings";
import { changeFile, type InputFile } from "../state/inputs";
import { adoptPaste } from "../state/intake";
import type { Store } from "../state/store";
import { describeOrigin } from "../ui/OriginLink";

const noMarks: LineMark[] = [];

function loserMark(
  store: Store,
  { origin, startLine, endLine, winner, differences = [] }: FileNotes["losers"][number],
): LineMark {
  const place = describeOrigin(store, winner);
  const fields = differences.map(({ field }) => field).join(", ");
  return {
    kind: "loser",
    line: origin.line ?? startLine,
    startLine,
    endLine,
    label: fields ? `← loses to ${place}` : `← same as ${place}`,
    message: fields
      ? `${place} defines this name first, and wins. They differ in ${fields}.`
      : `An identical copy of ${place}.`,
    onClick: () => store.reveal(winner),
  };
}

function marksOf(store: Store, { findings, losers }: FileNotes): LineMark[] {
  const labelled = new Set(losers.map(({ origin }) => origin.line));
  const marks = losers.map((loser) => loserMark(store, loser));
  for (const { severity, origin: { line } = {}, code, message } of findings) {
    if (!line) continue;
    marks.push({
      kind: severity,
      line,
      label: labelled.has(line) || severity === "info" ? undefined : code,
      message: message.replaceAll("`", ""),
    });
    labelled.add(line);
  }
  return marks;
}

/** A file's text, with what the report says about its lines. */
export function FileEditor({ file, decoded }: { file: InputFile; decoded: Decoded }) {
  const store = useStore();
  const { id, path } = file;
  const marks = useMemo(
    () =>
      computed(() => {
        const notes = store.notes.value.get(path);
        return notes ? marksOf(store, notes) : noMarks;
      }),
    [store, path],
  );
  const goTo = useMemo(
    () =>
      computed(() => (store.target.value?.path === path && !store.target.value.quiet ? store.target.value : undefined)),
    [store, path],
  );

  function onEdit(text: string, pasted: boolean) {
    const { text: plain, base64 } = encodeFile({ ...decoded, text });
    const change = { text: plain, base64, example: file.example && !pasted };
    store.update(`edit ${store.shortName(path)}`, (inputs) => changeFile(inputs, id, change), `edit ${id}`);
    if (pasted && (file.example || decoded.text.trim() === "")) void adoptPaste(store, id);
  }

  return (
    <Editor
      text={decoded.text}
      label={`Text of ${store.shortName(path)}`}
      language={languageOf(file)}
      readOnly={store.readOnly}
      marks={marks.value}
      goTo={goTo.value}
      onArrived={store.arrived}
      onEdit={onEdit}
    />
  );
}
