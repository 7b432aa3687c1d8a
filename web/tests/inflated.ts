import { inflateRawSync } from "node:zlib";

/** The JSON in a link, read without kubewhy's help. */
export function inflated(link: string): string {
  return inflateRawSync(Buffer.from(/#v1\.([\w-]+)/.exec(link)?.[1] ?? "", "base64url")).toString();
}
