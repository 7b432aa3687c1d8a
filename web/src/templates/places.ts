import type { Origin, Template } from "../engine";

/** Where a line of a template is. A built one has no file of its own, so it is where its resource came from. */
export function placeIn({ path, build }: Template, line: number): Origin {
  if (!build) return { path, line };
  return build.resources?.findLast((resource) => resource.line <= line)?.origin ?? { path };
}
