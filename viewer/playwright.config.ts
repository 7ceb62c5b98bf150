import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/browsers.ts";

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
  use: { launchOptions, viewport: { width: 1440, height: 900 } },
});
