import { defineConfig } from "@playwright/test";
import { findChromium } from "./tools/programs";

export default defineConfig({
  testDir: "tests",
  outputDir: "../build/test-results",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: { launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] } },
});
