import type { Role } from "../engine";
import { bytesOf } from "../state/bytes";
import { useStore } from "../state/context";
import { changeFile, type InputFile, moveFile, removeFiles } from "../state/inputs";
import { roleNames } from "../state/roles";
import type { Store } from "../state/store";
import { download } from "../ui/download";
import { IconButton } from "../ui/Icon";

export function move(store: Store, file: InputFile, place: number): void {
  const name = store.shortName(file.path);
  store.update(`move ${name}`, (inputs) => moveFile(inputs, file.id, place));
  store.offerUndo(`${name} is now file ${place + 1}.`);
}

/** A file's role, its switch, and the buttons that move, download and remove it. */
export function FileControls({ file, onRoleChange }: { file: InputFile; onRoleChange(): void }) {
  const store = useStore();
  const name = store.shortName(file.path);
  const place = (store.labelOf(file.path)?.number ?? 1) - 1;
  const change = (label: string, to: Partial<InputFile>) =>
    store.update(label, (inputs) => changeFile(inputs, file.id, to));

  function moveBy(step: number) {
    // Moving an element takes the focus off it.
    const button = document.activeElement as HTMLElement | null;
    move(store, file, place + step);
    requestAnimationFrame(() => button?.focus());
  }

  function changeRole(role: Role) {
    onRoleChange();
    change(`change the role of ${name}`, { role });
  }

  function remove() {
    const card = document.activeElement?.closest("li");
    const neighbour = card?.nextElementSibling ?? card?.previousElementSibling;
    (neighbour?.querySelector<HTMLElement>("button") ?? document.getElementById("paste"))?.focus();
    store.update(`remove ${name}`, (inputs) => removeFiles(inputs, ({ id }) => id === file.id));
    store.offerUndo(`Removed ${name}.`);
  }

  return (
    <div class="file-controls">
      <select
        class="file-role"
        aria-label={`Role of ${name}`}
        value={file.role}
        onChange={(event) => changeRole(event.currentTarget.value as Role)}
      >
        {Object.entries(roleNames).map(([role, label]) => (
          <option key={role} value={role}>
            {label}
          </option>
        ))}
        {!Object.hasOwn(roleNames, file.role) && <option value={file.role}>{file.role}</option>}
      </select>
      <IconButton icon="download" label={`Download ${name}`} onClick={() => download(file.path, bytesOf(file))} />
      <input
        type="checkbox"
        class="switch"
        aria-label={`Use ${name}`}
        title="Switched off, the file is missing to every tool"
        checked={!file.disabled}
        onChange={() => change(`switch ${name} ${file.disabled ? "on" : "off"}`, { disabled: !file.disabled })}
      />
      <IconButton icon="up" label={`Move ${name} up`} unavailable={place === 0} onClick={() => moveBy(-1)} />
      <IconButton
        icon="down"
        label={`Move ${name} down`}
        unavailable={place === store.outline.value.length - 1}
        onClick={() => moveBy(1)}
      />
      <IconButton icon="close" label={`Remove ${name}`} onClick={remove} />
    </div>
  );
}
