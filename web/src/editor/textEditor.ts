import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { lintKeymap } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type Text, type Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import type { Language } from "./language";
import { type LineMark, markExtensions, pointAt, setMarks } from "./marks";
import { baseExtensions, labelExtension } from "./setup";
import { applyChanges, replacement, toLF } from "./source";

export interface EditorSettings {
  label: string;
  language: Language;
  readOnly?: boolean;
}

/** `pasted` means that a paste replaced the whole text. */
export type OnEdit = (text: string, pasted: boolean) => void;

const REMEMBERED = 50;
const fromOutside = Annotation.define<boolean>();

/** CodeMirror on a text whose line ends it keeps. */
export class TextEditor {
  private readonly view: EditorView;
  private readonly settings = new Compartment();
  /** Earlier texts with carriage returns, so that undo brings back each line's own ending. */
  private earlier: { doc: Text; source: string }[] = [];
  private clipboard = "";
  private hasMarks = false;

  constructor(
    parent: Element,
    private source: string,
    settings: EditorSettings,
    private readonly onEdit: OnEdit,
  ) {
    this.view = new EditorView({
      parent,
      doc: toLF(source),
      extensions: [
        baseExtensions,
        markExtensions,
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        placeholder("Type or paste here"),
        this.settings.of(extensionsOf(settings)),
        EditorView.clipboardInputFilter.of((text) => {
          this.clipboard = text;
          return toLF(text);
        }),
        // A dropped file becomes a file of its own, which the page sees to.
        EditorView.domEventHandlers({
          drop: (event) => Boolean(event.dataTransfer?.files.length),
          blur: (_, view) => view.dispatch(pointAt(view.state)),
        }),
        EditorView.updateListener.of(({ transactions }) => {
          for (const transaction of transactions) this.follow(transaction);
        }),
      ],
    });
  }

  private follow(transaction: Transaction): void {
    if (!transaction.docChanged || transaction.annotation(fromOutside)) return;
    const { startState, newDoc, changes } = transaction;
    const pasted = transaction.isUserEvent("input.paste") && newDoc.toString() === toLF(this.clipboard);
    const travelled = transaction.isUserEvent("undo") || transaction.isUserEvent("redo");
    const known = travelled ? this.earlier.findLast(({ doc }) => doc.eq(newDoc))?.source : undefined;
    this.replaceSource(
      startState.doc,
      pasted ? this.clipboard : (known ?? applyChanges(this.source, startState.doc, changes)),
    );
    this.onEdit(this.source, pasted);
  }

  private replaceSource(doc: Text, next: string): void {
    if (this.source.includes("\r") || next.includes("\r")) {
      this.earlier = [...this.earlier.slice(-REMEMBERED), { doc, source: this.source }];
    }
    this.source = next;
  }

  setText(text: string): void {
    if (text === this.source) return;
    const { doc } = this.view.state;
    this.replaceSource(doc, text);
    this.view.dispatch({ changes: replacement(doc.toString(), toLF(text)), annotations: fromOutside.of(true) });
  }

  configure(settings: EditorSettings): void {
    this.view.dispatch({ effects: this.settings.reconfigure(extensionsOf(settings)) });
  }

  setMarks(marks: LineMark[]): void {
    if (this.hasMarks || marks.length > 0) this.view.dispatch(...setMarks(this.view.state, marks));
    this.hasMarks = marks.length > 0;
  }

  /** Goes to a line. Without one it goes to the top, or to the end of a file that is only just begun. */
  goTo(line?: number): void {
    const { state } = this.view;
    this.view.dispatch(
      line ? pointAt(state, line) : { selection: { anchor: state.doc.lines === 1 ? state.doc.length : 0 } },
    );
    this.view.focus();
  }

  select(anchor: number, head: number): void {
    this.view.dispatch({ selection: { anchor, head } });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }
}

function extensionsOf({ label, language, readOnly = false }: EditorSettings) {
  return [labelExtension(label), language === "yaml" ? yaml() : [], EditorState.readOnly.of(readOnly)];
}
