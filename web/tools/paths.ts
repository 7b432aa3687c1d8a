import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const web = join(root, "web");
export const site = join(root, "build/site");
/** Intermediate files, kept between builds. */
export const cache = join(root, "build/cache");
export const dist = join(root, "dist");
