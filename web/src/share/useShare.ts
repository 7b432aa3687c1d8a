import { useState } from "preact/hooks";
import type { Candidate, Shared, ShareOptions } from "../engine";
import { useStore } from "../state/context";
import { useEngineQuery } from "../state/query";

export interface Sharing {
  /** The latest result, for showing. */
  shown: Shared | undefined;
  /** The result for the choices as they are now. Only this may be handed out: an older one can hold what was just hidden. */
  settled: Shared | undefined;
  error: string | undefined;
  anonymize: boolean;
  setAnonymize(on: boolean): void;
  /** Hides a value that is kept, or keeps one that is hidden. */
  turn(candidate: Candidate): void;
}

/** The folder that holds this page, the embed script and the frames. */
export function siteAddress(): string {
  return new URL(".", location.href).href;
}

/** The scenario as it will leave, following the user's choices of what to hide. */
export function useShare(): Sharing {
  const store = useStore();
  const scenario = store.scenario.value;
  const [options, setOptions] = useState<ShareOptions>({ base: siteAddress() });
  const { value, error } = useEngineQuery(
    async () => ({ scenario, options, shared: await store.engine.share(scenario, options, "share") }),
    [scenario, options],
  );
  return {
    shown: value?.shared,
    settled: value?.options === options && value.scenario === scenario ? value.shared : undefined,
    error,
    anonymize: options.anonymize ?? false,
    setAnonymize: (anonymize) => setOptions((now) => ({ ...now, anonymize })),
    turn: ({ id, hidden }) =>
      setOptions((now) => {
        const [keep, hide] = [now.keep, now.hide].map((ids = []) => ids.filter((other) => other !== id));
        (hidden ? keep : hide)?.push(id);
        return { ...now, keep, hide };
      }),
  };
}
