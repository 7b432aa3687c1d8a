// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are envsubst expressions
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { answer, button, finding, openExample, openPage, showTab } from "./playground";

const results = (page: Page) => page.locator(".result");
const leadWith = (page: Page, id: string) => page.getByLabel("Tool", { exact: true }).selectOption(id);

/** What each example's sentence promises. */
const promises: Record<string, (page: Page) => Promise<void>> = {
  async "Three files, one user name"(page) {
    await expect(answer(page)).toContainText(/prod.example.com.*token from .*staging.yaml/);
    await expect(finding(page, "crossed-credentials")).toBeVisible();
    await showTab(page, "Templates");
    await expect(results(page)).toContainText("replicas: 2");
  },
  async "Crossed credentials"(page) {
    await expect(answer(page)).toContainText(/west.example.com.*token from .*east.yaml/);
    await button(page, "Move west.yaml up").click();
    await page.getByLabel("Context", { exact: true }).selectOption("east");
    await expect(answer(page)).toContainText(/east.example.com.*token from .*west.yaml/);
  },
  async "kubeadm twins"(page) {
    await expect(finding(page, "shadowed-entry")).toBeVisible();
    await expect(page.locator(".merged")).not.toContainText("198.51.100.20");
    await page.getByLabel("Lose nothing").check();
    await expect(page.locator(".merged")).toContainText("198.51.100.20");
  },
  async "A context that clusterctl 0.3.5 misses"(page) {
    await expect(answer(page)).toContainText(/fails.*management/);
    await leadWith(page, "kubectl");
    await expect(answer(page)).toContainText("connects to https://management.example.com");
  },
  async "Three files merged by Python"(page) {
    await expect(answer(page)).toContainText("prod.example.com");
    await leadWith(page, "kubectl");
    await expect(answer(page)).toContainText("dev.example.com");
  },
  async "Terraform's host beside KUBE_CONFIG_PATH"(page) {
    await expect(answer(page)).toContainText(/prod.example.com.*token from .*dev.yaml/);
    await expect(finding(page, "credentials-sent-elsewhere")).toBeVisible();
  },
  async "A typo inside a CI pod"(page) {
    await expect(answer(page)).toContainText("falls back to https://10.96.0.1");
    await expect(finding(page, "in-cluster-fallback")).toBeVisible();
  },
  async "A CI secret that is still base64"(page) {
    await expect(answer(page)).toContainText("fails");
    await finding(page, "wrapped-kubeconfig").locator("button.fix").click();
    await expect(answer(page)).toContainText("connects to https://ci.example.com");
  },
  async "Default values"(page) {
    await expect(results(page)).toContainText("region: ${REGION:-eu-west}");
    await expect(results(page)).toContainText("region: eu-west");
  },
  async "nginx's own variables"(page) {
    await expect(results(page)).toContainText("proxy_set_header Host ;");
    await expect(finding(page, "foreign-variable")).toContainText("$host");
    await button(page, "Replace only ${PORT} and ${BACKEND}").click();
    await expect(results(page)).toContainText("proxy_set_header Host $host;");
  },
  async "A Windows named pipe"(page) {
    await expect(results(page)).toContainText("path: \\.\\pipe");
    await expect(finding(page, "backslash-lost")).toBeVisible();
  },
  async "A hidden override"(page) {
    await expect(finding(page, "hidden-override")).toBeVisible();
    await expect(results(page)).toContainText("vmSize: Standard_B2s");
  },
  async "A kustomize overlay"(page) {
    await expect(results(page)).toContainText("version: 1.30");
    await expect(finding(page, "yaml-type-changed")).toBeVisible();
  },
};

test("the menu lists these examples, and works by keyboard", async ({ page }) => {
  await openPage(page);
  await button(page, "Examples").press("Enter");
  await expect(page.getByRole("menuitem").locator("strong")).toHaveText(Object.keys(promises));
  await expect(page.getByRole("menuitem").first()).toBeFocused();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.locator(".example-note")).toContainText("Crossed credentials");
  await expect(button(page, "Examples")).toBeFocused();
  await showTab(page, "Templates");
  await expect(page.locator(".example-note")).toHaveCount(0);
});

test("each example shows what its sentence says", async ({ page }) => {
  test.slow();
  await openPage(page);
  for (const [title, check] of Object.entries(promises)) {
    await test.step(title, async () => {
      await openExample(page, title);
      await check(page);
    });
  }
});
