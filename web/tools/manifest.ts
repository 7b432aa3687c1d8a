// What the last build wrote, for tests and benchmarks.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { EngineAssets } from "../src/engine/protocol";
import { cache } from "./paths";

const file = join(cache, "assets.json");

export const writeAssets = (assets: EngineAssets) => writeFile(file, JSON.stringify(assets));

export const readAssets = async (): Promise<EngineAssets> => JSON.parse(await readFile(file, "utf8"));
