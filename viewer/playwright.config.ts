import { defineConfig } from "@playwright/test";
import { findProgram, launchOptions } from "./tests/support/browsers.ts";

export default defineConfig({
  testDir: "tests",
  testIgnore: "tutorial/**",
  globalSetup: "./tests/support/setup.ts",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Generous, so that a busy machine fails nothing. Speed is the benchmark's business.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { viewport: { width: 1440, height: 900 } },
  projects: [
    { name: "chromium", use: { launchOptions } },
    {
      name: "firefox",
      grep: /game program.*@main/,
      // The system's own Firefox, over WebDriver BiDi.
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: findProgram("FIREFOX", "firefox-esr", "firefox") },
      },
    },
  ],
});
