import { useComputed } from "@preact/signals";
import { AddFiles } from "../inputs/AddFiles";
import { FileList } from "../inputs/FileList";
import { Settings } from "../inputs/Settings";
import { KubeconfigView } from "../kubeconfig/KubeconfigView";
import { ShareButtons } from "../share/ShareButtons";
import { useStore } from "../state/context";
import { type ViewName, viewNameOf } from "../state/roles";
import { LazyTemplatesView } from "../templates/LazyTemplatesView";
import { Prose } from "../ui/Prose";
import { Tabs } from "../ui/Tabs";
import { ExamplesMenu } from "./ExamplesMenu";
import { Notice } from "./Notice";
import { Result } from "./Result";
import { Status } from "./Status";
import { Welcome } from "./Welcome";

function Problems({ view }: { view: ViewName }) {
  const problems = useStore()
    .findingsOf(view)
    .filter(({ severity }) => severity !== "info");
  if (problems.length === 0) return null;
  return (
    <span class={`tag ${problems.some(({ severity }) => severity === "error") ? "error" : "warning"}`}>
      {problems.length}
      <span class="sr-only"> to look at</span>
    </span>
  );
}

const views = (
  [
    ["kubeconfig", "Kubeconfig"],
    ["templates", "Templates"],
  ] as const
).map(([id, title]) => ({
  id,
  label: (
    <>
      {title} <Problems view={id} />
    </>
  ),
}));

export function App() {
  const store = useStore();
  const view = store.viewName.value;
  const example = useComputed(() => store.inputs.value.example).value;
  const blank = useComputed(() => {
    const { files, env, flags } = store.inputs.value;
    return files.length + Object.keys(env).length + Object.keys(flags).length === 0;
  }).value;
  return (
    <>
      <header class="header">
        <h1>kubewhy</h1>
        <Tabs label="View" tabs={views} selected={view} onSelect={(name) => store.setView({ name })} />
        <ExamplesMenu />
        <button type="button" class="button quiet to-inputs" onClick={() => document.getElementById("paste")?.focus()}>
          Go to the files
        </button>
        <span class="header-promise">Runs in your browser. Nothing you paste leaves it.</span>
        <div class="header-actions">
          <ShareButtons />
        </div>
      </header>
      <main class="panes">
        <div class="results">
          <Status />
          {example && viewNameOf(example.scenario.view) === view && (
            <p class="example-note">
              <strong>Example: {example.title}.</strong> <Prose text={example.notice} />
            </p>
          )}
          <Result>{blank ? <Welcome /> : view === "templates" ? <LazyTemplatesView /> : <KubeconfigView />}</Result>
        </div>
        <section class="inputs" aria-label="Inputs">
          <AddFiles />
          <div class="inputs-files">
            <FileList />
          </div>
          <Settings />
        </section>
      </main>
      <Notice />
    </>
  );
}
