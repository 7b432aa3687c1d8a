import { batch, computed, signal } from "@preact/signals";

const DEPTH = 200;

interface Step<T> {
  value: T;
  label: string;
  run?: string;
}

/** A value with undo and redo. Changes in a row with the same `run`, such as typing in one field, are one step. */
export function createHistory<T>(first: T) {
  const value = signal(first);
  const past = signal<Step<T>[]>([]);
  const future = signal<Step<T>[]>([]);

  function travel(from: typeof past, to: typeof past): string | undefined {
    const step = from.value.at(-1);
    if (!step) return undefined;
    batch(() => {
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, { value: value.value, label: step.label }];
      value.value = step.value;
    });
    return step.label;
  }

  return {
    value,
    undoLabel: computed(() => past.value.at(-1)?.label),
    redoLabel: computed(() => future.value.at(-1)?.label),
    undo: () => travel(past, future),
    redo: () => travel(future, past),
    push(next: T, label: string, run?: string) {
      const continues = run !== undefined && past.value.at(-1)?.run === run && future.value.length === 0;
      batch(() => {
        if (!continues) past.value = [...past.value.slice(1 - DEPTH), { value: value.value, label, run }];
        future.value = [];
        value.value = next;
      });
    },
  };
}
