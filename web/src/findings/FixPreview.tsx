import { DiffView } from "../editor/DiffView";
import type { FileChange, Fix, Scenario } from "../engine";
import { decodeFile } from "../state/bytes";
import { useStore } from "../state/context";
import { useEngineQuery } from "../state/query";
import { Capped } from "../ui/Capped";
import { FileBadge } from "../ui/OriginLink";

/** What the fix of the finding at an index would change, as a diff. */
export function FixPreview({ index }: { index: number }) {
  const store = useStore();
  const scenario = store.evaluated.value;
  const { value, error } = useEngineQuery(
    () => scenario && store.engine.fix(scenario, index).then((fix) => ({ fix, scenario })),
    [scenario, index],
  );
  if (!value) return <p class="muted">{error ?? "Working out the change…"}</p>;
  return (
    <div class="fix-preview">
      <Capped items={value.fix.files ?? []} limit={5}>
        {(change) => <FileDiff key={change.path} change={change} scenario={value.scenario} />}
      </Capped>
      <SettingsDiff {...value} />
    </div>
  );
}

function FileDiff({ change, scenario }: { change: FileChange; scenario: Scenario }) {
  const store = useStore();
  const old = scenario.files.find(({ path }) => path === change.path);
  const [before = "", after = ""] = [old ?? {}, change].map((file) => decodeFile(file).text);
  return (
    <div>
      <p class="fix-file">
        <FileBadge path={change.path} /> <span class="mono">{change.path}</span>
        {change.remove && <span class="tag error">removed</span>}
        {!old && <span class="tag ok">new</span>}
        {old && change.role && change.role !== old.role && <span class="tag">becomes {change.role}</span>}
        {old && !change.remove && before === after && <span class="tag">same text</span>}
      </p>
      {!change.remove && before !== after && (
        <DiffView before={before} after={after} label={`Change to ${store.shortName(change.path)}`} />
      )}
    </div>
  );
}

function SettingsDiff({ fix, scenario }: { fix: Fix; scenario: Scenario }) {
  const variable = (name: string, value?: string | null) =>
    value === null ? `unset ${name}` : value !== undefined && `${name}=${value}`;
  const flag = (name: string, value?: string) => value && `--${name}=${value}`;
  const changes = [
    ...Object.entries(fix.env ?? {}).map(([name, value]) => [
      variable(name, scenario.env?.[name]),
      variable(name, value),
    ]),
    ...Object.entries(fix.flags ?? {}).map(([name, value]) => [flag(name, scenario.flags?.[name]), flag(name, value)]),
  ];
  return (
    <>
      {changes.map(([before, after]) => (
        <div key={before || after} class="fix-setting">
          {before && <del>{before}</del>}
          {after && <ins>{after}</ins>}
        </div>
      ))}
    </>
  );
}
