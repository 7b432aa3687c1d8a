// Packs the built site into dist, and unless --site is given, builds the command for each system.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { go } from "./go";
import { goComponents, licenceText } from "./licences";
import { dist, site } from "./paths";

const command = "./core/cmd/kubewhy";
const systems = ["linux", "darwin", "windows"].flatMap((GOOS) =>
  ["amd64", "arm64"].map((GOARCH) => ({ GOOS, GOARCH, CGO_ENABLED: "0" })),
);

async function packSite(): Promise<void> {
  // COPYFILE_DISABLE keeps macOS from adding files of its own.
  const env = { ...process.env, COPYFILE_DISABLE: "1" };
  execFileSync("tar", ["-czf", join(dist, "kubewhy-site.tar.gz"), "-C", site, ...(await readdir(site))], { env });
}

async function buildCommands(): Promise<void> {
  for (const system of systems) {
    const name = `kubewhy-${system.GOOS}-${system.GOARCH}${system.GOOS === "windows" ? ".exe" : ""}`;
    console.log(`Building ${name}`);
    await go(["build", "-trimpath", "-ldflags=-s -w", "-o", join(dist, name), command], system);
  }
  await writeFile(join(dist, "licenses.txt"), await licenceText(await goComponents([command], systems)));
}

async function writeChecksums(): Promise<void> {
  const lines = (await readdir(dist)).sort().map(async (name) => {
    const sum = createHash("sha256").update(await readFile(join(dist, name)));
    return `${sum.digest("hex")}  ${name}\n`;
  });
  await writeFile(join(dist, "SHA256SUMS"), await Promise.all(lines));
}

const { values: flags } = parseArgs({ options: { site: { type: "boolean" } } });
await rm(dist, { recursive: true, force: true });
await mkdir(dist);
await packSite();
if (!flags.site) await buildCommands();
await writeChecksums();
console.log(`Wrote ${(await readdir(dist)).map((name) => `dist/${name}`).join(", ")}`);
