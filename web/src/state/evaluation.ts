import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { type Engine, EngineError, type EngineStatus, isSuperseded, type Report, type Scenario } from "../engine";
import { messageOf } from "./query";

/** Keeps a report in step with a scenario. When the engine fails or refuses, a report on other inputs goes. */
export function createEvaluation(engine: Engine, scenario: ReadonlySignal<Scenario>, first?: Report) {
  const report = signal(first);
  /** The scenario that the report was made for. */
  const evaluated = signal(first && scenario.value);
  const failure = signal<EngineError | undefined>(undefined);
  const status = signal<EngineStatus>({ state: "idle" });
  const secretsShown = signal(false);
  let newest = 0;

  async function evaluate() {
    const job = ++newest;
    const asked = scenario.value;
    try {
      const answer = await engine.evaluate(asked, { reveal: secretsShown.value });
      if (job !== newest) return;
      batch(() => {
        report.value = answer;
        evaluated.value = asked;
        failure.value = undefined;
      });
    } catch (error) {
      if (job !== newest || isSuperseded(error)) return;
      batch(() => {
        failure.value = error instanceof EngineError ? error : new EngineError("crashed", messageOf(error));
        if (evaluated.value === asked) return;
        report.value = undefined;
        evaluated.value = undefined;
      });
    }
  }

  const stops = [
    effect(() => void evaluate()),
    engine.watch((now) => {
      status.value = now;
    }),
  ];

  return {
    report,
    evaluated,
    failure,
    status,
    secretsShown,
    fresh: computed(() => evaluated.value === scenario.value),
    /** The report matches the inputs and comes from the engine, not from the build. */
    live: computed(() => evaluated.value === scenario.value && report.value !== first),

    retry() {
      failure.value = undefined;
      void evaluate();
    },
    dispose() {
      for (const stop of stops) stop();
    },
  };
}
