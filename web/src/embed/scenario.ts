import type { Engine, File, Role, Scenario } from "../engine";
import { freePath } from "../state/paths";
import type { Source } from "./messages";

/** The scenario that an embed starts from, and to which Reset goes back. */
export async function scenarioFrom({ text, blocks, options }: Source, engine: Engine): Promise<Scenario> {
  if (text === "" && blocks.length === 0) {
    throw new Error("This playground has no scenario. Give it a link or a file in `src`, or `<pre>` blocks.");
  }
  const base: Scenario = text === "" ? { version: 1, files: [] } : await engine.open(text);
  const files = new Map<string, File>(base.files.map((file) => [file.path, file]));
  for (const block of blocks) {
    const role = (block.role || files.get(block.path)?.role || "") as Role;
    const detected = await engine.detect({ path: block.path, role, text: endingInNewline(block.text) });
    const path = block.path || freePath(detected.path, new Set(files.keys()));
    files.set(path, { ...detected, path, role: role || detected.role });
  }
  const scenario = { ...base, files: [...files.values()], flags: { ...base.flags, ...options.flags } };
  return { ...scenario, view: { name: likelyView(scenario), ...base.view, ...options.view } };
}

// Markdown drops a code block's last newline, and flux would then differ from GNU for no reason.
function endingInNewline(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}

function likelyView({ files }: Scenario): string {
  const has = (...roles: Role[]) => files.some(({ role }) => roles.includes(role));
  return has("template", "kustomization") && !has("kubeconfig", "terraform") ? "templates" : "kubeconfig";
}
