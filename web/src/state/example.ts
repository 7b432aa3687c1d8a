import { batch } from "@preact/signals";
import { type Inputs, noInputs } from "./inputs";
import { leavePod } from "./pod";
import type { Store } from "./store";

/** Takes out an example and all that was tried on it. The user's own files, variables and system stay. */
export function withoutExample(inputs: Inputs): Inputs {
  if (!inputs.example) return inputs;
  const given = inputs.example.scenario;
  const own = Object.entries(leavePod(inputs).env).filter(
    ([name, value]) =>
      value !== null && value !== given.env?.[name] && !given.files.some(({ path }) => value.includes(path)),
  );
  return {
    ...noInputs,
    files: inputs.files.filter((file) => !file.example),
    env: Object.fromEntries(own),
    system: inputs.system,
  };
}

/** Makes an example the user's own, so that it no longer makes way for their files. */
function adopted(inputs: Inputs): Inputs {
  return { ...inputs, example: undefined, files: inputs.files.map((file) => ({ ...file, example: false })) };
}

/**
 * Makes a change that brings in the user's own text. That must not get mixed up with an example,
 * so the example goes, and the notice offers to keep it after all.
 */
export function bringIn(store: Store, label: string, change: (inputs: Inputs) => Inputs, said: () => string): void {
  const before = store.inputs.value;
  batch(() => {
    store.update(label, (inputs) => change(withoutExample(inputs)));
    if (!before.example) return store.offerUndo(said());
    if (store.view.value.client === before.example.scenario.view?.client) store.setView({ client: undefined });
    if (store.view.value.engine === before.example.scenario.view?.engine) store.setView({ engine: undefined });
    store.offerUndo(`${said()} The example is put away.`, {
      label: "Keep the example too",
      run: () => store.update("keep the example", () => change(adopted(before))),
    });
  });
}
