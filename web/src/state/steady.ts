import { computed, type ReadonlySignal } from "@preact/signals";

/** A computed signal that keeps its old value while the new one has the same JSON, so that its readers rest. */
export function steady<T>(compute: () => T): ReadonlySignal<T> {
  let last: { value: T; json: string } | undefined;
  return computed(() => {
    const value = compute();
    const json = JSON.stringify(value);
    if (!last || last.json !== json) last = { value, json };
    return last.value;
  });
}
