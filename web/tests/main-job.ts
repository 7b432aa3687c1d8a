// What every way of shipping kubewhy must be able to do.
import { deflateRawSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";

const kubeconfig = (name: string) => `apiVersion: v1
kind: Config
current-context: ${name}
clusters:
- name: ${name}
  cluster:
    server: https://${name}.example:6443
contexts:
- name: ${name}
  context: {cluster: ${name}, user: admin}
users:
- name: admin
  user: {token: token-of-${name}}
`;

/** kubectl reaches west with east's token. */
export const twoClusters = {
  version: 1,
  files: ["east", "west"].map((name) => ({ path: `${name}.yaml`, role: "kubeconfig", text: kubeconfig(name) })),
  flags: { context: "west" },
};

export const fragmentOf = (scenario: object) => `#v1.${deflateRawSync(JSON.stringify(scenario)).toString("base64url")}`;

export const liveAnswer = "[data-testid=answer][data-live]";

export async function expectMainJob(page: Page, siteURL: string) {
  await page.goto(siteURL + fragmentOf(twoClusters));
  await expect(page.locator(liveAnswer)).toContainText(/https:\/\/west\.example:6443.*east\.yaml:13/);
}
