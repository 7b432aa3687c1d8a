import type { File } from "../engine";

export type Language = "yaml" | "plain";

export function languageOf({ path, role }: Pick<File, "path" | "role">): Language {
  if (role === "variables" || role === "terraform") return "plain";
  return role !== "template" && role !== "other" ? "yaml" : /\.(ya?ml|json)\b|^[^.]*$/i.test(path) ? "yaml" : "plain";
}
