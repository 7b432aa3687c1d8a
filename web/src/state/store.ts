import { batch, computed, signal } from "@preact/signals";
import type { Engine, Origin, Report, Scenario, View } from "../engine";
import { createEvaluation } from "./evaluation";
import { belongsTo, notesByPath } from "./findings";
import { createHistory } from "./history";
import { type Example, type Inputs, inputsOf, scenarioOf, withEntry } from "./inputs";
import { baseName, shortNames } from "./paths";
import { type ViewName, viewNameOf } from "./roles";
import { steady } from "./steady";

export interface StoreOptions {
  scenario: Scenario;
  /** The scenario's report, when it is known before the engine arrives. */
  report?: Report;
  example?: Example;
  readOnly?: boolean;
}

export interface Notice {
  text: string;
  failure?: boolean;
  actions?: { label: string; run(): void }[];
}

/** A place that the inputs are asked to show. Whoever shows it calls `arrived`. */
export interface Target extends Origin {
  /** The guard's fields. */
  guard?: boolean;
  /** It is shown without taking the focus. */
  quiet?: boolean;
}

export type Store = ReturnType<typeof createStore>;

/** One playground: its inputs, what the reader is looking at, and the report that follows both. */
export function createStore(engine: Engine, options: StoreOptions) {
  const history = createHistory(inputsOf(options.scenario, options.example));
  const inputs = history.value;
  const view = signal<View>(options.scenario.view ?? {});
  const scenario = computed(() => scenarioOf(inputs.value, view.value));
  const evaluation = createEvaluation(engine, scenario, options.report);
  const { report } = evaluation;
  const notice = signal<Notice | undefined>(undefined);
  const target = signal<Target | undefined>(undefined);
  const saved = signal(inputs.value);

  const files = computed(() => inputs.value.files);
  const outline = steady(() => files.value.map(({ id, path, role, colour }) => ({ id, path, role, colour })));
  const labels = computed(() => {
    const names = shortNames(outline.value.map((file) => file.path));
    return new Map(outline.value.map((file, i) => [file.path, { ...file, number: i + 1, name: names[i] }]));
  });

  /** Makes one undoable change. Changes in a row with the same `run` are undone together. */
  function update(label: string, change: (inputs: Inputs) => Inputs, run?: string) {
    batch(() => {
      history.push(change(inputs.value), label, run);
      notice.value = undefined;
    });
  }

  function undo() {
    const label = history.undo();
    if (label) notice.value = { text: `Undone: ${label}`, actions: [{ label: "Redo", run: redo }] };
  }

  function redo() {
    const label = history.redo();
    if (label) offerUndo(`Redone: ${label}`);
  }

  function offerUndo(text: string, ...others: NonNullable<Notice["actions"]>) {
    notice.value = { text, actions: [...others, { label: "Undo", run: undo }] };
  }

  return {
    ...evaluation,
    engine,
    readOnly: options.readOnly ?? false,
    inputs,
    view,
    scenario,
    notice,
    target,
    files,
    /** The files without their content, which does not change while the user types. */
    outline,
    filesById: computed(() => new Map(files.value.map((file) => [file.id, file]))),
    notes: computed(() => notesByPath(report.value)),
    viewName: computed(() => viewNameOf(view.value)),
    /** The client whose answer leads. */
    client: computed(
      () => report.value?.clients?.find(({ id }) => id === view.value.client) ?? report.value?.clients?.[0],
    ),
    unsaved: computed(
      () => inputs.value !== saved.value && (files.value.length > 0 || Object.keys(inputs.value.env).length > 0),
    ),
    undoLabel: history.undoLabel,
    redoLabel: history.redoLabel,
    update,
    undo,
    redo,
    offerUndo,

    labelOf: (path: string) => labels.value.get(path),
    shortName: (path: string) => labels.value.get(path)?.name ?? baseName(path),
    fileAt: (path: string) => files.value.find((file) => file.path === path),
    findingsOf: (name: ViewName) =>
      (report.value?.findings ?? []).filter((finding) =>
        belongsTo(name, finding, labels.value.get(finding.origin?.path ?? "")?.role),
      ),

    load(next: Scenario, label: string, example?: Example) {
      batch(() => {
        update(label, () => inputsOf(next, example));
        view.value = next.view ?? {};
        // The last answer has nothing to do with these inputs.
        report.value = undefined;
        saved.value = inputs.value;
      });
    },
    setView(change: View) {
      view.value = { ...view.value, ...change };
    },
    /** Null unsets a variable on purpose, and undefined takes it out of the scenario. */
    setEnv(name: string, value: string | null | undefined) {
      const run = typeof value === "string" ? `env ${name}` : undefined;
      update(`change ${name}`, (now) => ({ ...now, env: withEntry(now.env, name, value) }), run);
    },
    setFlag(name: string, value: string) {
      update(
        `change --${name}`,
        (now) => ({ ...now, flags: withEntry(now.flags, name, value || undefined) }),
        `flag ${name}`,
      );
    },
    reveal(place: Target) {
      target.value = { ...place };
    },
    arrived() {
      target.value = undefined;
    },
    notify(text: string, failure = false) {
      notice.value = { text, failure };
    },
    dismiss() {
      notice.value = undefined;
    },
    markSaved() {
      saved.value = inputs.value;
    },
  };
}
