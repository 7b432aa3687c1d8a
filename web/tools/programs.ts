import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The program that a setting names, else the first of these names on PATH, else the first of these paths. */
function findProgram(setting: string, names: string[], paths: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = [...names.flatMap((name) => folders.map((folder) => join(folder, name))), ...paths];
  const found = process.env[setting] || candidates.find((path) => existsSync(path));
  if (!found) throw new Error(`${names[0]} is not on PATH. Run \`make tools\`, or set ${setting} to its path.`);
  return found;
}

export const findChromium = () =>
  findProgram(
    "CHROMIUM",
    ["chromium", "chromium-browser", "google-chrome"],
    [
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ],
  );

export const findFirefox = () =>
  findProgram("FIREFOX", ["firefox-esr", "firefox"], ["/Applications/Firefox.app/Contents/MacOS/firefox"]);
