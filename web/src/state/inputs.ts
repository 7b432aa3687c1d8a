import type { File, Fix, Guard, Scenario, System, View } from "../engine";

/** A file on the page. Its id and colour survive renaming and reordering. */
export interface InputFile extends File {
  id: number;
  colour: number;
  /** It came with an example, and makes way for the user's own files. */
  example?: boolean;
}

/** All that the user can edit. It is never changed in place, so undo keeps old ones. */
export interface Inputs {
  files: InputFile[];
  env: Record<string, string | null>;
  flags: Record<string, string>;
  system: System;
  guard: Guard;
  /** The example that the inputs started as. */
  example?: Example;
}

export interface Example {
  title: string;
  /** One sentence on what to notice. */
  notice: string;
  scenario: Scenario;
}

export const noInputs: Inputs = { files: [], env: {}, flags: {}, system: {}, guard: {} };

let lastId = 0;

export function inputsOf(scenario: Scenario, example?: Example): Inputs {
  const { env = {}, flags = {}, system = {}, guard = {} } = scenario;
  const files = (scenario.files ?? []).map((file) => ({ ...file, example: example !== undefined }));
  return addFiles({ files: [], env, flags, system, guard, example }, files);
}

export function scenarioOf({ files, env, flags, system, guard }: Inputs, view: View): Scenario {
  const guarded = guard.server || guard.context || guard.namespace;
  return {
    version: 1,
    files: files.map(({ path, role, text, base64, disabled }) => ({ path, role, text, base64, disabled })),
    env,
    flags,
    system,
    guard: guarded ? guard : undefined,
    view,
  };
}

/** Appends files. One whose path is taken replaces that file, in its place. */
export function addFiles(inputs: Inputs, added: File[]): Inputs {
  const files = [...inputs.files];
  const places = new Map(files.map((file, place) => [file.path, place]));
  let colour = Math.max(-1, ...files.map((file) => file.colour));
  for (const file of added) {
    const place = places.get(file.path) ?? files.length;
    const old = files[place];
    files[place] = { ...file, id: old?.id ?? ++lastId, colour: old?.colour ?? ++colour };
  }
  return { ...inputs, files };
}

export function changeFile(inputs: Inputs, id: number, change: Partial<InputFile>): Inputs {
  return { ...inputs, files: inputs.files.map((file) => (file.id === id ? { ...file, ...change } : file)) };
}

export function removeFiles(inputs: Inputs, removed: (file: InputFile) => boolean): Inputs {
  return { ...inputs, files: inputs.files.filter((file) => !removed(file)) };
}

export function moveFile(inputs: Inputs, id: number, place: number): Inputs {
  const moved = inputs.files.filter((file) => file.id === id);
  const { files } = removeFiles(inputs, (file) => file.id === id);
  return { ...inputs, files: [...files.slice(0, place), ...moved, ...files.slice(place)] };
}

/** Sets a key, or takes it out for undefined. */
export function withEntry<T>(record: Record<string, T>, key: string, value: T | undefined): Record<string, T> {
  if (value !== undefined) return { ...record, [key]: value };
  return Object.fromEntries(Object.entries(record).filter(([name]) => name !== key));
}

/** A fix replaces, appends or removes files by path, and is laid over the environment and flags. */
export function withFix(inputs: Inputs, { files = [], env, flags }: Fix): Inputs {
  const old = new Map(inputs.files.map((file) => [file.path, file]));
  const removed = new Set(files.filter((change) => change.remove).map((change) => change.path));
  const written = files
    .filter((change) => !change.remove)
    .map(({ path, role, text, base64 }) => ({
      path,
      role: role ?? old.get(path)?.role ?? "other",
      text,
      base64,
      example: old.get(path)?.example ?? inputs.example !== undefined,
    }));
  return {
    ...addFiles(
      removeFiles(inputs, (file) => removed.has(file.path)),
      written,
    ),
    env: { ...inputs.env, ...env },
    flags: Object.fromEntries(Object.entries({ ...inputs.flags, ...flags }).filter(([, value]) => value !== "")),
  };
}
