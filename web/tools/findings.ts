// docs/findings.md as a page of the site, which each finding links to.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Marked } from "marked";
import { finishPage } from "./html";
import { root, site, web } from "./paths";

const markdown = new Marked({
  renderer: {
    heading({ tokens, depth, text }) {
      const id = anchorOf(text);
      return `<h${depth} id="${id}"><a href="#${id}">${this.parser.parseInline(tokens)}</a></h${depth}>\n`;
    },
    // The other pages of the manual are not part of the site.
    link({ href, tokens }) {
      return /^(#|https:)/.test(href) ? false : this.parser.parseInline(tokens);
    },
  },
});

/** As GitHub makes them, so that links within the file work in both places. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

export async function writeFindingsPage(style: string): Promise<void> {
  const frame = await readFile(join(web, "findings.html"), "utf8");
  const body = await markdown.parse(await readFile(join(root, "docs/findings.md"), "utf8"));
  const html = frame.replace("<!-- docs/findings.md -->", () => body);
  await writeFile(join(site, "findings.html"), finishPage(html, [`<link rel="stylesheet" href="${style}">`]));
}
