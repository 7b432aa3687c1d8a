import { batch } from "@preact/signals";
import type { File, Role } from "../engine";
import { plural } from "../ui/Prose";
import type { Content } from "./bytes";
import { addFiles, adopted, changeFile, type Inputs, withoutExample } from "./inputs";
import { freePath } from "./paths";
import { messageOf } from "./query";
import { roleMatters, roleNames, type ViewName } from "./roles";
import type { Store } from "./store";

/** Something pasted, dropped or opened. A paste has no path. */
export interface Arrival extends Content {
  path?: string;
}

/** The name of a file that has none yet. */
const UNTITLED = "untitled.yaml";

const link = /^\s*(?:https?:\/\/[^\s#]*)?#v\d+\.\S*\s*$/;

/** Tells a link or a scenario file, even one cut short, from a file to add. The core reads and checks it. */
function isScenario({ text = "" }: Arrival): boolean {
  if (link.test(text)) return true;
  if (!/^\s*\{/.test(text)) return false;
  try {
    const { version, files } = JSON.parse(text);
    return typeof version === "number" && Array.isArray(files);
  } catch {
    return /^\s*\{\s*"version":\s*\d+,\s*"files":/.test(text);
  }
}

/** Opens a link or a scenario's JSON in place of the inputs, which stay as they are if it cannot be read. */
export async function openScenario(store: Store, text: string, name: string): Promise<boolean> {
  try {
    store.load(await store.engine.open(text), `open ${name}`);
    return true;
  } catch (error) {
    store.notify(`Cannot open ${name}: ${messageOf(error)}`, true);
    return false;
  }
}

/** Takes in what the user brought: a scenario is opened, and anything else becomes files with detected roles. */
export async function receive(store: Store, arrivals: Arrival[]): Promise<void> {
  const [first] = arrivals;
  if (!first) return;
  if (arrivals.length === 1 && isScenario(first)) {
    const name = first.path ?? "the pasted scenario";
    if (await openScenario(store, first.text ?? "", name)) store.offerUndo(`Opened ${name}.`);
    return;
  }
  store.notify(`Reading ${plural(arrivals.length, "file")}…`);
  add(store, await Promise.all(arrivals.map((arrival) => detect(store, arrival))));
}

/** Without the engine, or past its limits, the file still arrives, and the user can pick its role. */
async function detect(store: Store, arrival: Arrival): Promise<File> {
  const { path, role } = await store.engine.detect(arrival).catch(() => ({ path: UNTITLED, role: "other" as const }));
  return { ...arrival, path: arrival.path ?? path, role };
}

function add(store: Store, files: File[]): void {
  const before = store.inputs.value;
  const kept = withoutExample(before);
  const added = withFreePaths(kept, files);
  batch(() => {
    store.update(`add ${plural(files.length, "file")}`, () => addFiles(kept, added));
    showViewFor(store, added);
    store.reveal({ path: added[0]?.path, quiet: true });
    const [only] = added.length === 1 ? added : [];
    const what = only ? `${store.shortName(only.path)} (${roleNames[only.role]})` : plural(added.length, "file");
    if (!before.example) return store.offerUndo(`Added ${what}.`);
    store.offerUndo(`Added ${what} in place of the example.`, {
      label: "Keep the example too",
      run: () => store.update("keep the example", () => addFiles(adopted(before), withFreePaths(before, files))),
    });
  });
}

/** Nothing that arrives replaces a file: two clusters' files are often both called config. */
function withFreePaths(inputs: Inputs, files: File[]): File[] {
  const taken = new Set(inputs.files.map((file) => file.path));
  return files.map((file) => {
    const path = freePath(file.path, taken);
    taken.add(path);
    return { ...file, path };
  });
}

/** Turns to the other view when only that one has something to say about the new files. */
function showViewFor(store: Store, files: File[]): void {
  const matters = (view: ViewName) => files.some((file) => roleMatters(file.role, view));
  const other = store.viewName.value === "templates" ? "kubeconfig" : "templates";
  if (matters(other) && !matters(store.viewName.value)) store.setView({ name: other });
}

/** Adds a file to type into. */
export function addBlank(store: Store, role: Role, text = ""): void {
  const added = withFreePaths(store.inputs.value, [{ path: role === "variables" ? "vars.env" : UNTITLED, role, text }]);
  store.update("add a file", (inputs) => addFiles(inputs, added));
  store.reveal({ path: added[0]?.path });
}

/** What was pasted into an empty file decides its role. */
export async function redetect(store: Store, id: number): Promise<void> {
  const file = store.filesById.value.get(id);
  if (!file) return;
  const { role } = await detect(store, { text: file.text, base64: file.base64 });
  const now = store.filesById.value.get(id);
  if (now?.role !== file.role || role === file.role || role === "other") return;
  store.update(`detect the role of ${store.shortName(now.path)}`, (inputs) => changeFile(inputs, id, { role }));
  showViewFor(store, [{ ...now, role }]);
  store.offerUndo(`${store.shortName(now.path)} is now read as: ${roleNames[role]}.`);
}
