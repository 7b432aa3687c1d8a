import { useEffect, useMemo, useState } from "preact/hooks";
import type { Engine, EngineStatus, Scenario } from "../engine";
import { Findings } from "../findings/Findings";
import { FileList } from "../inputs/FileList";
import { Settings } from "../inputs/Settings";
import { Answer } from "../kubeconfig/Answer";
import { Notice } from "../shell/Notice";
import { Status } from "../shell/Status";
import { StoreContext } from "../state/context";
import { useEngineQuery } from "../state/query";
import { createStore } from "../state/store";
import { TemplatesView } from "../templates/TemplatesView";
import { Prose } from "../ui/Prose";
import { Bar } from "./Bar";
import { sharedEngine } from "./hub";
import { type Source, tellHost } from "./messages";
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
          {store.viewName.value === "templates" ? (
            <TemplatesView compact />
          ) : (
            <>
              <Answer />
              <Findings limit={2} />
            </>
          )}
        </div>
      </div>
      <Notice />
    </StoreContext.Provider>
  );
}
