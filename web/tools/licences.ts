// The licences of everything that is compiled into the site or the command.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { go } from "./go";
import { root, web } from "./paths";

interface Component {
  name: string;
  folder: string;
  /** What a package without a licence file says of itself. */
  statement?: string;
}

/** Go itself, and the modules that a program, given with its build flags, is linked from on any of the systems. */
export async function goComponents(target: string[], systems: Record<string, string>[]): Promise<Component[]> {
  const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}";
  const listings = await Promise.all(systems.map((env) => go(["list", "-deps", "-f", format, ...target], env)));
  const [version, folder = ""] = (await go(["env", "GOVERSION", "GOROOT"])).split("\n");
  const modules = [...new Set(listings.join("").split("\n"))].filter(Boolean).sort();
  return [
    { name: `Go ${version?.replace("go", "")}`, folder },
    ...modules.map((line) => line.split("\t")).map(([name = "", folder = ""]) => ({ name, folder })),
  ];
}

/** The npm packages that these source files belong to. */
export function npmComponents(inputs: Iterable<string>): Promise<Component[]> {
  const folders = [...inputs].flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);
  return Promise.all(
    [...new Set(folders)].sort().map(async (path) => {
      const folder = join(web, path);
      const { name, version, license, author } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
      const statement = license && `Licensed under ${license} by ${author?.name ?? author ?? "its authors"}.`;
      return { name: `${name} ${version}`, folder, statement };
    }),
  );
}

export async function licenceText(components: Component[]): Promise<string> {
  const sections = await Promise.all([{ name: "kubewhy", folder: root }, ...components].map(section));
  return sections.join("\n");
}

async function section({ name, folder, statement }: Component): Promise<string> {
  const files = (await readdir(folder, { withFileTypes: true }))
    .filter((file) => file.isFile() && /^(licen[cs]e|copying|notice|patents)/i.test(file.name))
    .map((file) => join(folder, file.name));
  const texts = await Promise.all(files.sort().map((file) => readFile(file, "utf8")));
  const text = texts.join("\n").trimEnd() || statement;
  if (!text) throw new Error(`${name} has no licence in ${folder}`);
  return `${"=".repeat(80)}\n${name}\n${"=".repeat(80)}\n\n${text}\n`;
}
