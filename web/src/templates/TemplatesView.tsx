import { useMemo } from "preact/hooks";
import { Findings } from "../findings/Findings";
import { compare } from "../listing/SideBySide";
import { useStore } from "../state/context";
import { Resources } from "./Build";
import { choiceOf, templateOf } from "./choice";
import { Differences } from "./Differences";
import { Lookup } from "./Lookup";
import { Output } from "./Output";
import { TemplateAnswer } from "./TemplateAnswer";
import { Variables } from "./Variables";
import "./tables.css";
import "./templates.css";

/** What a template turns into under each engine, and why. `compact` leaves out the tables and downloads, for an embed. */
export function TemplatesView({ compact = false }: { compact?: boolean }) {
  const store = useStore();
  const report = store.report.value;
  // A report holds the outputs that its own scenario's view asked for, which may be a moment behind.
  const view = store.evaluated.value?.view ?? {};
  const template = templateOf(report, view);
  const choice = template && choiceOf(template);
  const [left, right] = choice?.gnu.ok && choice.chosen.ok ? [choice.gnu.output, choice.chosen.output] : ["", ""];
  const comparison = useMemo(() => compare(left, right), [left, right]);
  if (!report) return null;
  return (
    <div class="templates">
      {template ? (
        <TemplateAnswer template={template} choice={choice} differing={comparison.differing} />
      ) : (
        <p class="section empty">
          There is no template yet. Paste or drop a file with <code>$VARIABLES</code> in it, or a folder with a
          kustomization, to see what each envsubst makes of it.
        </p>
      )}
      <Findings limit={compact ? 2 : 3} />
      {report.lookup && <Lookup lookup={report.lookup} />}
      {template && (
        <Output key={template.path} template={template} choice={choice} comparison={comparison} compact={compact} />
      )}
      {template?.build && !compact && <Resources build={template.build} />}
      {choice && !compact && <Differences template={choice.template} chosen={choice.chosen.engine} />}
      {!compact && <Variables variables={report.variables ?? []} hasTemplate={template !== undefined} />}
    </div>
  );
}
