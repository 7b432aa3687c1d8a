import { useComputed } from "@preact/signals";
import type { System } from "../engine";
import { useStore } from "../state/context";
import { enterPod, isInPod, leavePod } from "../state/pod";
import { verbatim } from "../ui/CommitInput";

export function SystemEditor() {
  const store = useStore();
  const system = useComputed(() => store.inputs.value.system).value;
  const inPod = useComputed(() => isInPod(store.inputs.value)).value;
  const usualHome = system.os === "windows" ? "C:\\Users\\me" : "/home/me";
  const set = (key: keyof System) => (event: { currentTarget: { value: string } }) => {
    const change = { [key]: event.currentTarget.value || undefined };
    store.update(
      "change the system",
      (inputs) => ({ ...inputs, system: { ...inputs.system, ...change } }),
      `system ${key}`,
    );
  };
  return (
    <fieldset class="form" disabled={store.readOnly}>
      <legend>The machine that the tools run on</legend>
      <label class="form-row">
        <span>Operating system</span>
        <select class="field" value={system.os ?? "linux"} onChange={set("os")}>
          <option value="linux">Linux</option>
          <option value="darwin">macOS</option>
          <option value="windows">Windows</option>
        </select>
      </label>
      <label class="form-row">
        <span>Home folder</span>
        <input
          {...verbatim}
          class="field"
          data-env="HOME"
          placeholder={usualHome}
          value={system.home ?? ""}
          onInput={set("home")}
        />
      </label>
      <label class="form-row">
        <span>Working folder</span>
        <input
          {...verbatim}
          class="field"
          placeholder={system.home || usualHome}
          value={system.cwd ?? ""}
          onInput={set("cwd")}
        />
      </label>
      <label class="check">
        <input
          type="checkbox"
          class="switch"
          checked={inPod}
          onChange={() =>
            inPod ? store.update("leave the pod", leavePod) : store.update("run inside a pod", enterPod)
          }
        />
        Inside a pod <span class="muted">(adds the service account's files and variables)</span>
      </label>
    </fieldset>
  );
}
