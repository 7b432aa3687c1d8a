import { baseName } from "../state/paths";

/** A name that is harmless in any file system: no folders, control characters or reordering marks. */
export function safeFileName(path: string): string {
  const name = baseName(path).replace(/[^\p{L}\p{N}._-]+/gu, "_");
  return name.replace(/^[.-]+/, "").slice(-100) || "file";
}

export function download(name: string, data: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  link.download = safeFileName(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
