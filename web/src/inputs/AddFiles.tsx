import { useRef } from "preact/hooks";
import { useStore } from "../state/context";
import { noInputs } from "../state/inputs";
import { addBlank, receive } from "../state/intake";
import { verbatim } from "../ui/CommitInput";
import { IconButton } from "../ui/Icon";
import { takePicked } from "./reading";

function Picker({ label, folder }: { label: string; folder?: boolean }) {
  const store = useStore();
  const ref = useRef<HTMLInputElement>(null);

  function onChange({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = "";
    if (files.length > 0) void takePicked(store, files);
  }

  return (
    <>
      <button type="button" class="button small" onClick={() => ref.current?.click()}>
        {label}
      </button>
      <input ref={ref} type="file" hidden multiple {...(folder && { webkitdirectory: true })} onChange={onChange} />
    </>
  );
}

/** The ways to bring files in, and to take changes back. */
export function AddFiles() {
  const store = useStore();
  const role = store.viewName.value === "templates" ? "template" : "kubeconfig";
  const { value: undoLabel } = store.undoLabel;
  const { value: redoLabel } = store.redoLabel;

  // The page handles a paste before it gets here. This is for typing, and for keyboards that insert a paste as typing.
  function onInput({ currentTarget }: { currentTarget: HTMLTextAreaElement }) {
    const text = currentTarget.value;
    currentTarget.value = "";
    if (text.length > 1) void receive(store, [{ text }]);
    else addBlank(store, role, text);
  }

  function clear() {
    store.update("start afresh", () => noInputs);
    store.setView({ client: undefined, engine: undefined, template: undefined });
    store.offerUndo("Everything is cleared.");
    document.getElementById("paste")?.focus();
  }

  return (
    <div class="add-files">
      <textarea
        {...verbatim}
        id="paste"
        class="paste-box"
        rows={1}
        aria-label="Paste a file"
        placeholder="Paste or drop your own files here"
        onInput={onInput}
      />
      <div class="toolbar">
        <Picker label="Open files" />
        <Picker label="Open folder" folder />
        <button type="button" class="button small" onClick={() => addBlank(store, role)}>
          New file
        </button>
        <span class="spacer" />
        <button type="button" class="button small quiet" onClick={clear}>
          Start afresh
        </button>
        <IconButton
          icon="undo"
          label={undoLabel ? `Undo: ${undoLabel}` : "Nothing to undo"}
          unavailable={!undoLabel}
          onClick={store.undo}
        />
        <IconButton
          icon="redo"
          label={redoLabel ? `Redo: ${redoLabel}` : "Nothing to redo"}
          unavailable={!redoLabel}
          onClick={store.redo}
        />
      </div>
    </div>
  );
}
