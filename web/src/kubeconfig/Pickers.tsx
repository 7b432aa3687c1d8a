import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { useStore } from "../state/context";
import { steady } from "../state/steady";
import { describeOrigin } from "../ui/OriginLink";

export function ClientOptions({ selected }: { selected: string }) {
  const clients = useStore().report.value?.clients ?? [];
  return (
    <>
      {clients.map(({ id, label }) => (
        <option key={id} value={id}>
          {label}
        </option>
      ))}
      {!clients.some(({ id }) => id === selected) && <option value={selected}>{selected}</option>}
    </>
  );
}

/** Picks whose answer leads. */
export function ClientPicker() {
  const store = useStore();
  const selected = store.client.value?.id ?? "kubectl";
  return (
    <select
      class="picker"
      aria-label="Tool"
      value={selected}
      onChange={(event) => store.setView({ client: event.currentTarget.value })}
    >
      <ClientOptions selected={selected} />
    </select>
  );
}

/** Lists every context with its file, and sets --context. One that lost its name to another cannot be chosen. */
export function ContextPicker() {
  const store = useStore();
  const chosen = useComputed(() => store.inputs.value.flags.context ?? "").value;
  const [contexts] = useState(() =>
    steady(() =>
      (store.report.value?.merged.entries ?? [])
        .filter(({ kind }) => kind === "context")
        .map(({ name, origin, losers = [] }) => ({
          name,
          place: describeOrigin(store, origin),
          lost: losers.map((loser) => describeOrigin(store, loser.origin)),
        })),
    ),
  );
  return (
    <select
      class="field context-picker"
      aria-label="Context"
      disabled={store.readOnly}
      value={chosen}
      onChange={(event) => store.setFlag("context", event.currentTarget.value)}
    >
      <option value="">Use current-context</option>
      {contexts.value.flatMap(({ name, place, lost }) => [
        <option key={`${name} ${place}`} value={name}>
          {name} ({place})
        </option>,
        ...lost.map((loser) => (
          <option key={`${name} ${loser} lost`} disabled>
            {name} ({loser}) loses to {place}
          </option>
        )),
      ])}
      {chosen && !contexts.value.some(({ name }) => name === chosen) && (
        <option value={chosen}>{chosen} (not defined)</option>
      )}
    </select>
  );
}
