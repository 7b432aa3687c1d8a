import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useStore } from "../state/context";
import type { Inputs } from "../state/inputs";
import type { Target } from "../state/store";
import { IconButton } from "../ui/Icon";
import { Tabs } from "../ui/Tabs";
import { EnvEditor } from "./EnvEditor";
import { FlagsEditor } from "./FlagsEditor";
import { GuardEditor } from "./GuardEditor";
import { SystemEditor } from "./SystemEditor";

const panels = {
  env: { title: "Environment", Panel: EnvEditor },
  flags: { title: "Flags", Panel: FlagsEditor },
  system: { title: "System", Panel: SystemEditor },
  guard: { title: "Guard", Panel: GuardEditor },
};
type PanelId = keyof typeof panels;

/** The panel that holds a target, and the selectors of its field, best first. */
function placeOf({ path, env, flag, guard, default: supplied }: Target): [PanelId, ...string[]] | undefined {
  if (path) return undefined;
  if (guard) return ["guard", "[data-guard]"];
  if (flag) return ["flags", `[data-flag="${CSS.escape(flag)}"]`];
  if (!env) return undefined;
  return [env === "HOME" && supplied ? "system" : "env", `[data-env="${CSS.escape(env)}" i]`, '[data-env=""]'];
}

function countsOf({ env, flags, system, guard }: Inputs): Record<PanelId, number> {
  const set = (...values: unknown[]) => values.filter(Boolean).length;
  return {
    env: Object.keys(env).length,
    flags: set(...Object.values(flags)),
    system: set(system.os && system.os !== "linux", system.home, system.cwd),
    guard: set(guard.server, guard.context, guard.namespace),
  };
}

function Count({ id }: { id: PanelId }) {
  const store = useStore();
  const count = useComputed(() => countsOf(store.inputs.value)[id]).value;
  return count > 0 ? <span class="tag">{count}</span> : null;
}

/** All of a scenario that is not a file. `folded` starts it closed, unless there is a variable to show. */
export function Settings({ folded }: { folded?: boolean }) {
  const store = useStore();
  const ref = useRef<HTMLDivElement>(null);

  const [selected, setSelected] = useState<PanelId>("env");
  const [open, setOpen] = useState(() => !folded || countsOf(store.inputs.peek()).env > 0);
  const target = store.target.value;

  function show(id: PanelId) {
    setSelected(id);
    setOpen(true);
  }

  useLayoutEffect(() => {
    const [id, ...selectors] = (target && placeOf(target)) ?? [];
    if (!id) return;
    if (id !== selected || !open) return show(id);
    selectors
      .map((selector) => ref.current?.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.focus();
    store.arrived();
  });

  const { Panel } = panels[selected];
  const tabs = (Object.keys(panels) as PanelId[]).map((id) => ({
    id,
    label: (
      <>
        {panels[id].title} <Count id={id} />
      </>
    ),
  }));
  const fold = (
    <IconButton
      icon={open ? "collapse" : "expand"}
      label={open ? "Fold the settings" : "Unfold the settings"}
      onClick={() => setOpen(!open)}
    />
  );
  return (
    <div class={open ? "settings" : "settings folded"} ref={ref}>
      <Tabs label="Settings" tabs={tabs} selected={selected} onSelect={show} aside={fold}>
        {open && <Panel />}
      </Tabs>
    </div>
  );
}
