import { useState } from "preact/hooks";
import type { MergeOptions, Renamed } from "../engine";
import { useStore } from "../state/context";
import { messageOf, useEngineQuery } from "../state/query";
import { Capped } from "../ui/Capped";
import { CopyButton } from "../ui/CopyButton";
import { download } from "../ui/download";
import { Icon } from "../ui/Icon";
import { OriginLink } from "../ui/OriginLink";
import { Prose } from "../ui/Prose";
import { SecretsSwitch } from "../ui/SecretsSwitch";
import { MergedLines } from "./MergedLines";

const forms = [
  { key: "minify", label: "Minified", hint: "Only the chosen context, with its cluster and user" },
  { key: "origins", label: "Origins as comments", hint: "Each value's file and line, as a comment" },
  { key: "rename", label: "Lose nothing", hint: "Colliding entries get new names, so that every context still works" },
] as const;

/** The kubeconfig that kubectl builds from its files. */
export function MergedPanel() {
  const store = useStore();
  const [form, setForm] = useState<MergeOptions>({});
  const scenario = store.evaluated.value;
  const mask = !store.secretsShown.value;
  const plain = !forms.some(({ key }) => form[key]);
  const other = useEngineQuery(
    () => (plain || !scenario ? undefined : store.engine.merge(scenario, { ...form, mask }, "merged")),
    [scenario, form, mask],
  );
  const merged = store.report.value?.merged;
  if (!merged) return null;

  // What leaves the page is whole and works wherever it is saved: real secrets, absolute paths.
  const usable = async () => (await store.engine.merge(store.scenario.value, { ...form, absolute: true })).text;
  const save = () =>
    usable().then(
      (text) => download("kubeconfig.yaml", text),
      (error) => store.notify(`Not downloaded: ${messageOf(error)}`, true),
    );
  const error = other.error ?? merged.error;
  return (
    <>
      <div class="toolbar section">
        {forms.map(({ key, label, hint }) => (
          <label key={key} class="check" title={hint}>
            <input
              type="checkbox"
              checked={form[key] ?? false}
              onChange={() => setForm({ ...form, [key]: !form[key] })}
            />
            {label}
          </label>
        ))}
        <SecretsSwitch />
        <span class="spacer" />
        <span class="toolbar" title="The whole file, with its secrets and absolute paths">
          <CopyButton text={usable}>Copy</CopyButton>
          <button type="button" class="button small" onClick={save}>
            <Icon name="download" /> Download
          </button>
        </span>
      </div>
      <div class="writes">
        <Writes command="kubectl config use-context" path={merged.useContextWrites} />
        <Writes command="set-context --current" path={merged.setContextWrites} />
      </div>
      {error && (
        <p class="callout error">
          <Prose text={error} />
        </p>
      )}
      {form.rename && other.value && <Renames renamed={other.value.renamed ?? []} />}
      {!other.error && <MergedLines document={(!plain && other.value) || merged} />}
    </>
  );
}

function Renames({ renamed }: { renamed: Renamed[] }) {
  return (
    <div class="callout info">
      {renamed.length === 0 && "No names collide, so nothing is renamed."}
      <Capped items={renamed} limit={6}>
        {({ kind, from, to, origin }) => (
          <p key={`${kind} ${to}`}>
            The {kind} <code>{from}</code> of <OriginLink origin={origin} /> becomes <code>{to}</code>.
          </p>
        )}
      </Capped>
    </div>
  );
}

function Writes({ command, path }: { command: string; path?: string }) {
  if (!path) return null;
  return (
    <p>
      <code>{command}</code> writes to <OriginLink origin={{ path }} />
    </p>
  );
}
