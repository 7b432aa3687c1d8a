// What every way of shipping kubewhy must be able to do.
import { expect, type Page } from "@playwright/test";
import { kubeconfig, linkTo } from "./playground";

/** kubectl reaches west with east's token. */
export const twoClusters = {
  version: 1,
  files: ["east", "west"].map((name) => ({
    path: `${name}.yaml`,
    role: "kubeconfig",
    text: kubeconfig(name, { user: "admin" }),
  })),
  flags: { context: "west" },
};

export const liveAnswer = "[data-testid=answer][data-live]";

export async function expectMainJob(page: Page, siteURL: string) {
  await page.goto(siteURL + linkTo(twoClusters));
  await expect(page.locator(liveAnswer)).toContainText(/https:\/\/west\.test:6443.*east\.yaml:11/);
}
