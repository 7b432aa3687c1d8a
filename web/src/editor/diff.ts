import { standardKeymap } from "@codemirror/commands";
import { unifiedMergeView } from "@codemirror/merge";
import { EditorState, Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { baseExtensions, labelExtension } from "./setup";
import { toLF } from "./source";

export function showDiff(parent: Element, before: string, after: string, label: string): EditorView {
  const diff = unifiedMergeView({
    original: Text.of(toLF(before).split("\n")),
    mergeControls: false,
    collapseUnchanged: { margin: 2, minSize: 4 },
    diffConfig: { timeout: 100 },
  });
  const extensions = [
    baseExtensions,
    keymap.of(standardKeymap),
    EditorState.readOnly.of(true),
    labelExtension(label),
    diff,
  ];
  return new EditorView({ parent, doc: toLF(after), extensions });
}
