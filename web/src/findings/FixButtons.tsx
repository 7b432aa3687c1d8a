import { useState } from "preact/hooks";
import type { Finding } from "../engine";
import { useStore } from "../state/context";
import { withFix } from "../state/inputs";
import { messageOf } from "../state/query";
import type { Store } from "../state/store";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";
import { FixPreview } from "./FixPreview";

async function applyFix(store: Store, index: number, title: string): Promise<void> {
  const { value: inputs } = store.inputs;
  try {
    const fix = await store.engine.fix(store.scenario.value, index);
    // A fix holds whole files, so it would wipe out whatever was typed meanwhile.
    if (store.inputs.value !== inputs) throw new Error("the inputs changed meanwhile");
    store.update(title, (now) => withFix(now, fix));
    store.offerUndo(`Applied: ${title}`);
  } catch (error) {
    store.notify(`The fix was not applied: ${messageOf(error)}`, true);
  }
}

export function FixButtons({ finding }: { finding: Finding }) {
  const title = finding.fix?.title ?? "";
  const store = useStore();
  const [previewed, setPreviewed] = useState(false);
  const index = store.report.value?.findings.indexOf(finding) ?? -1;

  function apply({ currentTarget }: { currentTarget: Element }) {
    // The button goes with its finding, and the focus must not go with it.
    currentTarget.closest("section")?.focus({ preventScroll: true });
    void applyFix(store, index, title.replaceAll("`", ""));
  }

  return (
    <>
      <div class="toolbar">
        <button type="button" class="button small fix" disabled={store.readOnly || !store.fresh.value} onClick={apply}>
          <span>
            <Prose text={title} />
          </span>
        </button>
        <button
          type="button"
          class="button small quiet"
          aria-expanded={previewed}
          onClick={() => setPreviewed(!previewed)}
        >
          <Icon name={previewed ? "collapse" : "expand"} /> Preview
        </button>
      </div>
      {previewed && <FixPreview index={index} />}
    </>
  );
}
