import { openHarness } from "./engine-harness";
import { expect, test } from "./fixtures";

test("answers", async ({ page }) => {
  await openHarness(page);
  const report = await page.evaluate(() => lib.startEngine().connect().evaluate({ version: 1, files: [] }));
  expect(report.version).toBe(1);
});
