// Takes docs/screenshot.png from the built site: the opening example, once the engine has answered.
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { root, site } from "./paths";
import { findChromium } from "./programs";
import { serve } from "./server";

const server = await serve(site);
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, deviceScaleFactor: 1.5 });
  await page.goto(server.url);
  await page.locator("[data-live]").waitFor();
  await page.locator(".line-label.loser").waitFor();
  await page.screenshot({ path: join(root, "docs/screenshot.png") });
} finally {
  await browser.close();
  await server.close();
}
