import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "../fixtures";

export { expect } from "../fixtures";

/** `elsewhere` is an empty folder outside the checkout. */
export const test = base.extend<{ elsewhere: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  elsewhere: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), "kubewhy-"));
    await use(folder);
    await rm(folder, { recursive: true, force: true });
  },
});
