import { useState } from "preact/hooks";
import { Findings } from "../findings/Findings";
import { useStore } from "../state/context";
import { Tabs } from "../ui/Tabs";
import { Answer } from "./Answer";
import { countDissenters, EveryTool } from "./EveryTool";
import { MergedPanel } from "./MergedPanel";
import { WhyPanel } from "./WhyPanel";

type Detail = "merged" | "why" | "tools";

const panels = { merged: MergedPanel, why: WhyPanel, tools: EveryTool };

function Dissenters() {
  const store = useStore();
  const leader = store.client.value;
  const count = leader ? countDissenters(store.report.value?.clients ?? [], leader) : 0;
  return count > 0 ? <span class="tag">{count === 1 ? "1 differs" : `${count} differ`}</span> : null;
}

const tabs = [
  { id: "merged" as const, label: "Merged" },
  { id: "why" as const, label: "Why this context" },
  {
    id: "tools" as const,
    label: (
      <>
        Every tool <Dissenters />
      </>
    ),
  },
];

export function KubeconfigView() {
  const [detail, setDetail] = useState<Detail>("merged");
  const Panel = panels[detail];
  return (
    <>
      <Answer />
      <Findings />
      <Tabs label="Details" tabs={tabs} selected={detail} onSelect={(id) => setDetail(id)}>
        <Panel />
      </Tabs>
    </>
  );
}
