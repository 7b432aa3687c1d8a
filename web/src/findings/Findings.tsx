import { useState } from "preact/hooks";
import type { Finding } from "../engine";
import { useStore } from "../state/context";
import { withFix } from "../state/inputs";
import { messageOf } from "../state/query";
import type { Store } from "../state/store";
import { useCap } from "../ui/Capped";
import { Icon } from "../ui/Icon";
import { OriginLink } from "../ui/OriginLink";
import { Prose } from "../ui/Prose";
import { FixPreview } from "./FixPreview";

/** The findings of the present view, worst first, each consequence under its cause. */
export function Findings({ limit = 4 }: { limit?: number }) {
  const store = useStore();
  const findings = store.findingsOf(store.viewName.value);
  const [shown, more] = useCap(findings, findings.length === limit + 1 ? limit + 1 : limit);
  if (!store.report.value) return null;
  return (
    <section class="findings" aria-label="Findings">
      {findings.length === 0 ? (
        <p class="all-clear">
          <Icon name="check" /> No findings.
        </p>
      ) : (
        <ul>
          {shown.map((finding, place) => (
            <FindingItem key={`${place} ${finding.code}`} finding={finding} />
          ))}
        </ul>
      )}
      {more}
    </section>
  );
}

function FindingItem({ finding }: { finding: Finding }) {
  const { code, severity, message, origin, related = [], consequence, fix } = finding;
  return (
    <li class={`finding ${severity} ${consequence ? "consequence" : ""}`} data-code={code}>
      <span class="finding-sign" role="img" aria-label={severity} title={severity}>
        <Icon name={severity} />
      </span>
      <div class="finding-body">
        <p>
          <Prose text={message} />
        </p>
        <p class="finding-places">
          <OriginLink origin={origin} />
          {related.slice(0, 6).map((place, i) => (
            <span key={i}>
              <Prose text={place.note} /> <OriginLink origin={place.origin} />
            </span>
          ))}
          <a href={`findings.html#${code}`} target="_blank" rel="noopener" title="What this finding means">
            {code}
          </a>
        </p>
        {fix && <FixButtons finding={finding} title={fix.title} />}
      </div>
    </li>
  );
}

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

function FixButtons({ finding, title }: { finding: Finding; title: string }) {
  const store = useStore();
  const [previewed, setPreviewed] = useState(false);
  const index = store.report.value?.findings.indexOf(finding) ?? -1;
  return (
    <>
      <div class="toolbar">
        <button
          type="button"
          class="button small fix"
          disabled={store.readOnly || !store.fresh.value}
          onClick={() => applyFix(store, index, title.replaceAll("`", ""))}
        >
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
