const LINES = 40;

/** Stands in for CodeMirror, at about its size, until that is needed and loaded. */
export function Placeholder({ text }: { text: string }) {
  return (
    <pre class="editor-placeholder">
      {text.slice(0, 20_000).split("\n", LINES).join("\n")}
      {"\n"}
    </pre>
  );
}
