import type { Finding } from "../engine";
import { useStore } from "../state/context";
import { Capped, useCap } from "../ui/Capped";
import { Icon } from "../ui/Icon";
import { Linked } from "../ui/Linked";
import { FixButtons } from "./FixButtons";

/** A cause, then its consequences. */
type Group = [Finding, ...Finding[]];

function grouped(findings: Finding[]): Group[] {
  const groups: Group[] = [];
  for (const finding of findings) {
    const group = finding.consequence ? groups.at(-1) : undefined;
    if (group) group.push(finding);
    else groups.push([finding]);
  }
  return groups;
}

/** The findings of the present view, worst first, each cause together with its consequences. */
export function Findings({ limit = 4 }: { limit?: number }) {
  const store = useStore();
  const groups = grouped(store.findingsOf(store.viewName.value));
  // Notes wait behind the button while there is anything worse.
  const problems = groups.findLastIndex((group) => group.some(({ severity }) => severity !== "info")) + 1;
  const [shown, more] = useCap(groups, Math.min(limit, problems || 2), problems > limit ? "finding" : "note");
  if (!store.report.value) return null;
  return (
    <section class="findings" aria-label="Findings" tabIndex={-1}>
      {groups.length === 0 ? (
        <p class="all-clear">
          <Icon name="check" /> No findings.
        </p>
      ) : (
        <ul>
          {shown.map((group, place) => (
            <GroupItem key={`${place} ${group[0].code}`} group={group} />
          ))}
        </ul>
      )}
      {more}
    </section>
  );
}

function GroupItem({ group }: { group: Group }) {
  const worst = ["error", "warning", "info"].find((tone) => group.some(({ severity }) => severity === tone));
  // A cause and its consequence often have the same fix, which is offered once.
  const fixable = group.filter(({ fix }, i) => fix && group.findIndex((other) => other.fix?.title === fix.title) === i);
  return (
    <li class={`finding ${worst}`} data-codes={group.map(({ code }) => code).join(" ")}>
      <Capped items={group} limit={4}>
        {(finding, i) => <Statement key={i} finding={finding} />}
      </Capped>
      <Capped items={fixable} limit={4}>
        {(finding, i) => <FixButtons key={i} finding={finding} />}
      </Capped>
    </li>
  );
}

function Statement({ finding }: { finding: Finding }) {
  const { code, severity, message, origin, related } = finding;
  return (
    <p class={`statement ${severity}`} data-code={code}>
      <span class="finding-sign" role="img" aria-label={severity} title={severity}>
        <Icon name={severity} />
      </span>
      <Linked text={message} origin={origin} related={related} />
      <a href={`findings.html#${code}`} target="_blank" rel="noopener" title="What this finding means">
        {code}
      </a>
    </p>
  );
}
