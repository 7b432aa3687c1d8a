import type { Finding, Loser, Origin, Report, Role } from "../engine";
import { type ViewName, viewOfRole } from "./roles";

/** A finding belongs to the view of the tools that it affects, else to that of its file, else to both. */
export function belongsTo(view: ViewName, finding: Finding, role: Role | undefined): boolean {
  const views: ViewName[] = [];
  if (finding.clients?.length) views.push("kubeconfig");
  if (finding.engines?.length) views.push("templates");
  return views.length > 0 ? views.includes(view) : ((role && viewOfRole[role]) ?? view) === view;
}

/** What the report says about one file's lines. */
export interface FileNotes {
  findings: Finding[];
  losers: (Loser & { winner: Origin })[];
}

export function notesByPath(report: Report | undefined): Map<string, FileNotes> {
  const notes = new Map<string, FileNotes>();
  function at({ path = "" }: Origin = {}): FileNotes {
    const found = notes.get(path) ?? { findings: [], losers: [] };
    notes.set(path, found);
    return found;
  }
  for (const finding of report?.findings ?? []) at(finding.origin).findings.push(finding);
  for (const entry of report?.merged.entries ?? []) {
    for (const loser of entry.losers ?? []) at(loser.origin).losers.push({ ...loser, winner: entry.origin });
  }
  return notes;
}
