import { useComputed } from "@preact/signals";
import type { Guard } from "../engine";
import { ClientOptions } from "../kubeconfig/Pickers";
import { useStore } from "../state/context";
import { verbatim } from "../ui/CommitInput";

const fields = [
  { key: "server", label: "Expected server" },
  { key: "context", label: "Expected context" },
  { key: "namespace", label: "Expected namespace" },
] as const;

export function GuardEditor() {
  const store = useStore();
  const guard = useComputed(() => store.inputs.value.guard).value;

  function change(to: Guard, run?: string) {
    store.update("change the guard", (inputs) => ({ ...inputs, guard: { ...inputs.guard, ...to } }), run);
  }

  function expectAnswer() {
    const client = store.client.value;
    if (client)
      change({
        client: client.id,
        server: client.server.value,
        context: client.context.value,
        namespace: client.namespace.value,
      });
  }

  return (
    <fieldset class="form" disabled={store.readOnly}>
      <legend>Say where you mean to go, and get an error when the tool might go elsewhere</legend>
      {fields.map(({ key, label }) => (
        <label key={key} class="form-row">
          <span>{label}</span>
          <input
            {...verbatim}
            class="field"
            data-guard
            placeholder="any"
            value={guard[key] ?? ""}
            onInput={(event) => change({ [key]: event.currentTarget.value || undefined }, `guard ${key}`)}
          />
        </label>
      ))}
      <label class="form-row">
        <span>Guarded tool</span>
        <select
          class="field"
          value={guard.client ?? "kubectl"}
          onChange={(event) => change({ client: event.currentTarget.value })}
        >
          <ClientOptions selected={guard.client ?? "kubectl"} />
        </select>
      </label>
      <div class="toolbar">
        <button type="button" class="button small" onClick={expectAnswer}>
          Expect the present answer
        </button>
        <button
          type="button"
          class="button small"
          onClick={() => store.update("clear the guard", (inputs) => ({ ...inputs, guard: {} }))}
        >
          Clear the guard
        </button>
      </div>
    </fieldset>
  );
}
