import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { useStore } from "../state/context";
import { steady } from "../state/steady";
import { useCap } from "../ui/Capped";
import { CommitInput, verbatim } from "../ui/CommitInput";
import { IconButton } from "../ui/Icon";
import { OriginLink } from "../ui/OriginLink";

const KUBECONFIG = "KUBECONFIG";

export function EnvEditor() {
  const store = useStore();
  const env = useComputed(() => store.inputs.value.env).value;
  const wanted = useComputed(() => store.target.value?.env).value;
  const [names, more] = useCap(
    Object.keys(env).filter((name) => name !== KUBECONFIG),
    50,
  );
  if (wanted && wanted !== KUBECONFIG && Object.hasOwn(env, wanted) && !names.includes(wanted)) names.push(wanted);
  return (
    <div class="env">
      {(store.viewName.value === "kubeconfig" || Object.hasOwn(env, KUBECONFIG)) && (
        <KubeconfigRow value={env[KUBECONFIG]} />
      )}
      {names.map((name, place) => (
        <EnvRow key={place} name={name} value={env[name] ?? null} />
      ))}
      {more}
      {!store.readOnly && <NewVariable />}
    </div>
  );
}

/** Until it is edited, KUBECONFIG lists the kubeconfig files in their order. */
function KubeconfigRow({ value }: { value: string | null | undefined }) {
  const store = useStore();
  const implied = useComputed(() => {
    const listed = store.files.value.filter((file) => file.role === "kubeconfig" && !file.disabled);
    return listed.map((file) => file.path).join(store.inputs.value.system.os === "windows" ? ";" : ":");
  }).value;
  const [source] = useState(() => steady(() => store.report.value?.clients?.[0]?.files?.[0]?.origin));
  return (
    <div class="env-row wide">
      <span class="env-name">{KUBECONFIG}</span>
      <ValueField name={KUBECONFIG} value={value === undefined ? implied : value} />
      {!store.readOnly && (
        <IconButton
          icon="undo"
          label="Let KUBECONFIG follow the files"
          unavailable={value === undefined}
          onClick={() => store.setEnv(KUBECONFIG, undefined)}
        />
      )}
      <p class="env-note">
        {source.value?.env === KUBECONFIG && source.value.path ? (
          <>
            set again by <OriginLink origin={source.value} />
          </>
        ) : value === undefined ? (
          "follows the files until you edit it"
        ) : (
          "overrules the order of the files"
        )}
      </p>
    </div>
  );
}

function EnvRow({ name, value }: { name: string; value: string | null }) {
  const store = useStore();

  function rename(to: string) {
    if (to !== name && Object.hasOwn(store.inputs.value.env, to)) return store.notify(`${to} is already set.`, true);
    store.update(`rename ${name}`, (inputs) => ({
      ...inputs,
      env: Object.fromEntries(Object.entries(inputs.env).map(([key, held]) => [key === name ? to : key, held])),
    }));
  }

  return (
    <div class="env-row">
      <CommitInput
        class="field env-name"
        label={`Name of ${name}`}
        value={name}
        readOnly={store.readOnly}
        onCommit={rename}
      />
      <ValueField name={name} value={value} />
      {!store.readOnly && (
        <IconButton icon="close" label={`Remove ${name}`} onClick={() => store.setEnv(name, undefined)} />
      )}
    </div>
  );
}

function ValueField({ name, value }: { name: string; value: string | null }) {
  const store = useStore();
  const [beforeUnset, setBeforeUnset] = useState("");

  function toggleUnset() {
    setBeforeUnset(value ?? "");
    store.setEnv(name, value === null ? beforeUnset : null);
  }

  return (
    <>
      <textarea
        {...verbatim}
        class="field env-value"
        rows={1}
        aria-label={`Value of ${name}`}
        data-env={name}
        placeholder={value === null ? "unset" : "empty"}
        readOnly={store.readOnly}
        value={value ?? ""}
        onInput={(event) => store.setEnv(name, event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && event.preventDefault()}
      />
      <label class="check">
        <input
          type="checkbox"
          aria-label={`Unset ${name}`}
          disabled={store.readOnly}
          checked={value === null}
          onChange={toggleUnset}
        />
        unset
      </label>
    </>
  );
}

function NewVariable() {
  const store = useStore();
  const [draft, setDraft] = useState("");

  function add(event: Event) {
    event.preventDefault();
    const [, name, value] = /^\s*(?:export\s+)?([^=]*?)\s*(?:=(.*))?$/.exec(draft) ?? [];
    if (!name) return;
    store.setEnv(name, value ?? store.inputs.value.env[name] ?? "");
    setDraft("");
    if (value === undefined) store.reveal({ env: name });
  }

  return (
    <div class="env-new">
      <input
        {...verbatim}
        class="field"
        aria-label="New variable"
        data-env=""
        placeholder="NAME=value"
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && add(event)}
      />
      <button type="button" class="button small" onClick={add}>
        Add variable
      </button>
    </div>
  );
}
