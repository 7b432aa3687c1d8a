import { useState } from "preact/hooks";
import type { Template } from "../engine";
import type { Comparison } from "../listing/SideBySide";
import { bytesOf } from "../state/bytes";
import { useStore } from "../state/context";
import { baseName } from "../state/paths";
import { messageOf } from "../state/query";
import { download } from "../ui/download";
import { Icon } from "../ui/Icon";
import { SecretsSwitch } from "../ui/SecretsSwitch";
import { Tabs } from "../ui/Tabs";
import { BaseStage, BuiltStage } from "./Build";
import type { Choice } from "./choice";
import { OutputDiff } from "./OutputDiff";
import { Parsed } from "./Parsed";

type Stage = "base" | "built" | "output" | "parsed";

interface Props {
  template: Template;
  choice: Choice | undefined;
  comparison: Comparison;
  compact: boolean;
}

/** A template's stages, from kustomize's base to what Kubernetes reads. */
export function Output({ template, choice, comparison, compact }: Props) {
  const [picked, setPicked] = useState<Stage>("output");
  const { build } = template;
  const { report, secretsShown } = useStore();
  const hasSecrets = secretsShown.value || report.value?.variables?.some(({ value }) => value?.secret);
  const tabs: { id: Stage; label: string }[] = [];
  if (build) tabs.push({ id: "base", label: "1 Base" }, { id: "built", label: "2 Built" });
  if (choice) tabs.push({ id: "output", label: build ? "3 Substituted" : "Output" });
  if (choice) tabs.push({ id: "parsed", label: "As Kubernetes reads it" });
  const stage = tabs.some(({ id }) => id === picked) ? picked : "built";
  return (
    <section class="template-output" aria-label="Output">
      <Tabs<Stage> label="Stage" tabs={tabs} selected={stage} onSelect={setPicked}>
        {build && stage === "base" && <BaseStage build={build} />}
        {build && stage === "built" && <BuiltStage build={build} />}
        {choice && stage === "output" && <OutputDiff choice={choice} comparison={comparison} />}
        {choice && stage === "parsed" && <Parsed choice={choice} />}
      </Tabs>
      <div class="toolbar">
        {choice && !compact && <Downloads choice={choice} />}
        {(!compact || hasSecrets) && <SecretsSwitch />}
      </div>
    </section>
  );
}

function Downloads({ choice: { template, chosen } }: { choice: Choice }) {
  const store = useStore();
  const name = template.build ? "manifest.yaml" : baseName(template.path);
  const save = async (envFile: boolean) => {
    try {
      const options = { path: template.path, engine: chosen.engine, envFile };
      const result = await store.engine.substitute(store.scenario.value, options);
      if (envFile) return download(`${name.replace(/\.[^.]*$/, "")}.env`, result.envFile ?? "");
      if (!result.ok) throw new Error(result.error);
      download(`rendered-${name}`, bytesOf({ text: result.output, base64: result.outputBase64 }));
      const lacking = result.warnings?.[0];
      if (lacking) store.notify(`Downloaded, but not whole. ${lacking.note.replaceAll("`", "")}`, true);
    } catch (error) {
      store.notify(`Not downloaded: ${messageOf(error)}`, true);
    }
  };
  const whole = "Secrets are included, unmasked.";
  return (
    <>
      <button
        type="button"
        class="button small"
        title={`What ${chosen.label} prints. ${whole}`}
        disabled={!chosen.ok}
        onClick={() => save(false)}
      >
        <Icon name="download" />
        Download output
      </button>
      <button
        type="button"
        class="button small"
        title={`The variables that were used, for making the same output offline. ${whole}`}
        onClick={() => save(true)}
      >
        <Icon name="download" />
        Download env file
      </button>
    </>
  );
}
