// Builds the site into build/site.
//   --quick        no minifying, and cheap compression
//   --lean         leave out the engine for Terraform and kustomize
//   --keep-engine  use the last engine, whatever has changed in Go
//   --types        only write the contract's TypeScript types
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Build, EngineAssets } from "../src/engine/protocol";
import { Bundler } from "./bundle";
import { compileEngine, compressEngine, contentHash, wasmFile, writeContract } from "./go";
import { writeAssets } from "./manifest";
import { site } from "./paths";

const flag = { type: "boolean", default: false } as const;
const { values: flags } = parseArgs({ options: { quick: flag, lean: flag, "keep-engine": flag, types: flag } });

async function buildEngine(build: Build) {
  if (!flags["keep-engine"] || !existsSync(wasmFile(build))) await compileEngine(build);
  const bytes = await compressEngine(build, flags.quick);
  // With the ending .br, some servers would have the browser inflate it first.
  return { build, bytes, path: `assets/engine-${build}-${contentHash(bytes)}.bin` };
}

async function buildSite(): Promise<void> {
  const builds: Build[] = flags.lean ? ["lean"] : ["lean", "full"];
  const engines = await Promise.all(builds.map(buildEngine));
  await rm(site, { recursive: true, force: true });
  await mkdir(join(site, "assets"), { recursive: true });
  for (const { path, bytes } of engines) await writeFile(join(site, path), bytes);

  const bundler = new Bundler(flags.quick);
  const assets: EngineAssets = {
    worker: await bundler.workerScript("src/engine/worker.ts"),
    inflater: await bundler.workerScript("src/engine/inflater.ts"),
    builds: Object.fromEntries(engines.map(({ build, path, bytes }) => [build, { path, size: bytes.length }])),
  };
  await bundler.pages(assets);
  await writeAssets(assets);
}

try {
  await writeContract();
  if (!flags.types) await buildSite();
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
// The engine that computed the opening report may still have a timer set.
process.exit(0);
