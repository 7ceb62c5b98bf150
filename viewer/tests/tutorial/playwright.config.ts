import { defineConfig } from "@playwright/test";
import base from "../../playwright.config.ts";

/** The tutorial starts from nothing, so it needs none of the other tests' tournaments. */
export default defineConfig({
  forbidOnly: true,
  reporter: "list",
  outputDir: "../../test-results",
  // It builds the Python interpreter.
  timeout: 1_200_000,
  expect: { timeout: 60_000 },
  use: { ...base.use, actionTimeout: 60_000 },
});
