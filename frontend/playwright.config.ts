import { defineConfig } from "@playwright/test";
import { findProgram } from "./tests/support/programs";

// The headless shell draws no browser window of its own, which saves much of the time.
const chromium = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
  .map(findProgram)
  .find(Boolean);

export default defineConfig({
  testDir: "tests",
  testIgnore: process.env.ROPEWALK_PICTURES ? [] : "gallery.spec.ts",
  outputDir: process.env.ROPEWALK_RESULTS ?? "test-results",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    // Without a path, as on macOS, the channel finds the installed Chrome.
    ...(chromium ? { launchOptions: { executablePath: chromium } } : { channel: "chrome" }),
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
  },
});
