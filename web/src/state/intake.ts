import { batch } from "@preact/signals";
import type { File, Role } from "../engine";
import { plural } from "../ui/Prose";
import type { Content } from "./bytes";
import { bringIn } from "./example";
import { addFiles, changeFile, type InputFile, type Inputs } from "./inputs";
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
  const count = plural(files.length, "file");
  const first = () => store.files.value.at(-files.length) as InputFile;
  const said = () => `Added ${files.length > 1 ? count : nameAndRole(store, first())}.`;
  batch(() => {
    bringIn(store, `add ${count}`, (inputs) => addFiles(inputs, withFreePaths(inputs, files)), said);
    showViewFor(store, files);
    store.reveal({ path: first().path, quiet: true });
  });
}

function nameAndRole(store: Store, { path, role }: File): string {
  return `${store.shortName(path)} (${roleNames[role]})`;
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

/** Turns to the other view when only that one has something to say about the new files, and to Terraform for its own. */
function showViewFor(store: Store, files: File[]): void {
  const matters = (view: ViewName) => files.some((file) => roleMatters(file.role, view));
  const other = store.viewName.value === "templates" ? "kubeconfig" : "templates";
  if (matters(other) && !matters(store.viewName.value)) store.setView({ name: other });
  if (!store.view.value.client && files.some(({ role }) => role === "terraform"))
    store.setView({ client: "terraform" });
}

/** Adds a file to type into. */
export function addBlank(store: Store, role: Role, text = ""): void {
  const added = withFreePaths(store.inputs.value, [{ path: UNTITLED, role, text }]);
  store.update("add a file", (inputs) => addFiles(inputs, added));
  store.reveal({ path: added[0]?.path });
}

/** A paste that fills an empty file, or replaces an example's, is taken as a new arrival in that file's place. */
export async function adoptPaste(store: Store, id: number): Promise<void> {
  const pasted = store.filesById.value.get(id);
  if (!pasted) return;
  const detected = await detect(store, { text: pasted.text, base64: pasted.base64 });
  const file = store.filesById.value.get(id);
  if (!file) return;
  const role = detected.role === "other" ? file.role : detected.role;
  if (role === file.role && !store.inputs.value.example) return;
  const said = () => `Pasted ${nameAndRole(store, { ...file, role })}.`;
  batch(() => {
    bringIn(store, `take in ${store.shortName(file.path)}`, (inputs) => changeFile(inputs, id, { role }), said);
    showViewFor(store, [{ ...file, role }]);
  });
}
