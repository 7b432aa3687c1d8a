import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { button, editor, expectAccessible, finding, openExample, openPage, settled, showTab } from "./playground";

async function check(page: Page) {
  await expectAccessible(page);
  const tooWide = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll(".results, .inputs-files, [role=tabpanel]")]
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => element.className || element.tagName),
  );
  expect(tooWide).toEqual([]);
}

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [1280, 360]) {
    test.describe(`${colorScheme} at ${width} px`, () => {
      test.use({ colorScheme, viewport: { width, height: 800 } });

      test("each part of the Kubeconfig view fits and has no serious axe violation", async ({ page }) => {
        test.slow();
        await openPage(page);
        await button(finding(page, "crossed-credentials"), "Preview").click();
        await expect(page.locator(".cm-deletedChunk").first()).toBeVisible();
        await check(page);
        for (const [detail, setting] of [
          ["Why this context", "Flags"],
          ["Every tool", "Guard"],
        ] as const) {
          await showTab(page, detail);
          await showTab(page, setting);
          await check(page);
        }
        await button(page, "Examples").click();
        await check(page);
        await page.keyboard.press("Escape");

        await openExample(page, "Terraform's host");
        await showTab(page, "Why this context");
        await showTab(page, "System");
        await page.getByLabel("Use dev.yaml").uncheck();
        await settled(page);
        await check(page);
        await button(page, "Start afresh").click();
        await settled(page);
        await check(page);
      });
    });
  }
}

test("tabs follow the arrow keys, and Tab leaves an editor", async ({ page }) => {
  await openPage(page);
  await page.getByRole("tab", { name: "Merged" }).press("ArrowLeft");
  await expect(page.getByRole("tab", { name: "Every tool" })).toBeFocused();
  await expect(page.getByRole("table")).toBeVisible();
  await editor(page, "staging.yaml").press("Tab");
  await expect(button(page, "2 prod.yaml")).toBeFocused();
});
