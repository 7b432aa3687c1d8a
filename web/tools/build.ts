// Builds the site into build/site.
//   --quick        no minifying, and cheap compression
//   --lean         leave out the engine for Terraform and kustomize
//   --keep-engine  use the last engine, whatever has changed in Go
//   --types        only write the contract's TypeScript types
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Build, EngineAssets } from "../src/engine/protocol";
import { Bundler } from "./bundle";
import { writeFindingsPage } from "./findings";
import { compileEngine, compressEngine, contentHash, engineFlags, wasmFile, wasmSystem, writeContract } from "./go";
import { goComponents, licenceText, npmComponents } from "./licences";
import { writeAssets } from "./manifest";
import { site, web } from "./paths";
import { writeSlimModule } from "./slim";

const flag = { type: "boolean", default: false } as const;
const { values: flags } = parseArgs({ options: { quick: flag, lean: flag, "keep-engine": flag, types: flag } });

async function writeAsset(name: string, ending: string, bytes: Uint8Array): Promise<string> {
  const path = `assets/${name}-${contentHash(bytes)}.${ending}`;
  await writeFile(join(site, path), bytes);
  return path;
}

async function buildEngine(build: Build) {
  if (!flags["keep-engine"] || !existsSync(wasmFile(build))) await compileEngine(build);
  const bytes = await compressEngine(build, flags.quick);
  // With the ending .br, some servers would have the browser inflate it first.
  return [build, { path: await writeAsset(`engine-${build}`, "bin", bytes), size: bytes.length }] as const;
}

async function writeLicences(sources: Set<string>): Promise<void> {
  const modules = await goComponents([...engineFlags("full"), "./wasm"], [wasmSystem]);
  await writeFile(join(site, "licenses.txt"), await licenceText([...modules, ...(await npmComponents(sources))]));
}

async function buildSite(): Promise<void> {
  if (!existsSync(wasmFile("lean"))) console.log("Compiling the engine. The first time takes a minute or two.");
  await rm(site, { recursive: true, force: true });
  await mkdir(join(site, "assets"), { recursive: true });
  await writeSlimModule();

  const builds: Build[] = flags.lean ? ["lean"] : ["lean", "full"];
  const decoder = await readFile(join(web, "node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm"));
  const bundler = new Bundler(flags.quick);
  const assets: EngineAssets = {
    builds: Object.fromEntries(await Promise.all(builds.map(buildEngine))),
    decoder: await writeAsset("brotli", "wasm", decoder),
    worker: await bundler.asset("src/engine/worker.ts"),
  };
  await bundler.pages(assets);
  await bundler.embedScript();
  await writeFindingsPage(await bundler.asset("src/manual.css"));
  await writeLicences(bundler.inputs);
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
