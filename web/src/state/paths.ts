export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) || path;
}

/** Each path's shortest ending, in whole elements, that no other path shares. */
export function shortNames(paths: string[]): string[] {
  const endings = paths.map((path) => [
    ...[...path.matchAll(/[\\/](?=.)/g)].map(({ index }) => path.slice(index + 1)).reverse(),
    path,
  ]);
  const counts = new Map<string, number>();
  for (const ending of endings.flat()) counts.set(ending, (counts.get(ending) ?? 0) + 1);
  return paths.map((path, i) => endings[i]?.find((ending) => counts.get(ending) === 1) ?? path);
}

/** The path itself when it is free, else config-2.yaml, config-3.yaml and so on. */
export function freePath(path: string, taken: Set<string>): string {
  let free = path;
  for (let n = 2; taken.has(free); n++) free = path.replace(/(?<=[^\\/])(\.[^.\\/]+)?$/, `-${n}$1`);
  return free;
}
