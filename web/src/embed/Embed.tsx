import { useEffect, useMemo, useState } from "preact/hooks";
import type { Engine, EngineStatus, Scenario } from "../engine";
import { Findings } from "../findings/Findings";
import { FileList } from "../inputs/FileList";
import { Settings } from "../inputs/Settings";
import { Answer } from "../kubeconfig/Answer";
import { KubeconfigView } from "../kubeconfig/KubeconfigView";
import { Notice } from "../shell/Notice";
import { Status } from "../shell/Status";
import { StoreContext, useStore } from "../state/context";
import { useEngineQuery } from "../state/query";
import { createStore } from "../state/store";
import { TemplatesView } from "../templates/TemplatesView";
import { Prose } from "../ui/Prose";
import { Bar } from "./Bar";
import { sharedEngine } from "./hub";
import { type Source, tellHeight, tellHost } from "./messages";
import { scenarioFrom } from "./scenario";

let connection: Engine | undefined;

/** Reads an embed's scenario, which takes the engine, and then shows it. */
export function Loader({ source }: { source: Source }) {
  connection ??= sharedEngine();
  const engine = connection;
  const [attempt, setAttempt] = useState(0);
  const [status, setStatus] = useState<EngineStatus>();
  useEffect(() => engine.watch(setStatus), [engine]);
  const { value, error } = useEngineQuery(() => scenarioFrom(source, engine), [source, attempt]);
  if (value) return <Embed engine={engine} scenario={value} readOnly={source.options.readOnly} />;
  if (error && status?.state !== "loading") {
    return (
      <p class="embed-message error" role="alert">
        <Prose text={error} />
        {status?.state === "failed" && (
          <button type="button" class="button small" onClick={() => setAttempt(attempt + 1)}>
            Try again
          </button>
        )}
      </p>
    );
  }
  return (
    <p class="embed-message">
      Loading the live example…
      {status?.state === "loading" && <progress aria-label="Download" value={status.loaded} max={status.total} />}
    </p>
  );
}

function Embed({ engine, scenario, readOnly }: { engine: Engine; scenario: Scenario; readOnly: boolean }) {
  const store = useMemo(() => createStore(engine, { scenario, readOnly }), [engine, scenario, readOnly]);
  useEffect(() => {
    // A frame that is off the screen is not told of its own size.
    tellHeight();
    tellHost({ kubewhy: "shown" });
    return store.dispose;
  }, [store]);
  return (
    <StoreContext.Provider value={store}>
      <Bar scenario={scenario} />
      <div class="embed-panes">
        <div class="embed-inputs">
          <FileList compact />
          <Settings folded />
        </div>
        <div class="embed-answer">
          <Status />
          <Result />
        </div>
      </div>
      <Notice />
    </StoreContext.Provider>
  );
}

/** The answer and its findings, and on request all that the page would show. */
function Result() {
  const [whole, setWhole] = useState(false);
  const { viewName, report } = useStore();
  const templates = viewName.value === "templates";
  if (!report.value) return null;
  return (
    <>
      {templates ? (
        <TemplatesView compact={!whole} />
      ) : whole ? (
        <KubeconfigView />
      ) : (
        <>
          <Answer />
          <Findings limit={2} />
        </>
      )}
      <button type="button" class="link embed-more" aria-expanded={whole} onClick={() => setWhole(!whole)}>
        {whole ? "Show less" : templates ? "Show the differences and variables" : "Show the merged file and every tool"}
      </button>
    </>
  );
}
