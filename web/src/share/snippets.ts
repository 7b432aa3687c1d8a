/** What the author picks for an embed, besides its scenario. */
export interface Look {
  readOnly: boolean;
  /** Empty follows the reader's system. */
  theme: string;
}

function attribute(value: string): string {
  return `"${value.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`;
}

/** `src` is a link's fragment or a scenario file's address. */
export function elementSnippet(site: string, src: string, { readOnly, theme }: Look): string {
  const look = (theme && ` theme=${attribute(theme)}`) + (readOnly ? " readonly" : "");
  return [
    `<script src=${attribute(`${site}kubewhy-embed.js`)} defer></script>`,
    `<kubewhy-playground${look} src=${attribute(src)}></kubewhy-playground>`,
  ].join("\n");
}

export function frameSnippet(site: string, fragment: string, { readOnly, theme }: Look): string {
  const query = [theme && `theme=${theme}`, readOnly && "readonly"].filter(Boolean).join("&");
  return [
    '<iframe title="kubewhy playground" loading="lazy" width="100%" height="560" frameborder="0"',
    '  sandbox="allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox"',
    `  src=${attribute(`${site}embed.html${query && `?${query}`}${fragment}`)}></iframe>`,
  ].join("\n");
}
