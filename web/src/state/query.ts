import { useEffect, useState } from "preact/hooks";
import { isSuperseded } from "../engine";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Asks the engine again whenever `deps` change. The last answer stays until the next one, and the newest wins. */
export function useEngineQuery<T>(ask: () => Promise<T> | undefined, deps: unknown[]): { value?: T; error?: string } {
  const [answer, setAnswer] = useState<{ value?: T; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    const asked = ask();
    if (!asked && (answer.value || answer.error)) setAnswer({});
    asked?.then(
      (value) => wanted && setAnswer({ value }),
      (error) => wanted && !isSuperseded(error) && setAnswer({ error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, deps);
  return answer;
}
