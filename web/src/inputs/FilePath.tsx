import { useStore } from "../state/context";
import { changeFile, type InputFile } from "../state/inputs";
import { baseName } from "../state/paths";
import { CommitInput } from "../ui/CommitInput";

/** A file's path, of which a narrow card gives up the folder first. The field that renames it lies on top, unseen. */
export function FilePath({ file: { id, path }, fixed }: { file: InputFile; fixed: boolean }) {
  const store = useStore();
  const name = store.shortName(path);
  const base = baseName(path);

  function rename(to: string) {
    if (to !== path && store.fileAt(to)) return store.notify(`Another file already has the path ${to}.`, true);
    store.update(`rename ${name}`, (inputs) => changeFile(inputs, id, { path: to }));
  }

  return (
    <div class="file-path">
      <span class="file-folder" aria-hidden={!fixed}>
        <bdi dir="ltr">{path.slice(0, -base.length)}</bdi>
      </span>
      <span class="file-name" aria-hidden={!fixed}>
        {base}
      </span>
      {!fixed && <CommitInput class="file-rename" label={`Path of ${name}`} value={path} onCommit={rename} />}
    </div>
  );
}
