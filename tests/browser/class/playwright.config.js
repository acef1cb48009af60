import { defineConfig } from "@playwright/test";
import ordinary from "../playwright.config.js";

export default defineConfig({
  ...ordinary,
  testIgnore: [],
  outputDir: "../../../test-results",
  workers: 1,
  timeout: 30 * 60_000,
  // Dozens of pages share the machine.
  expect: { timeout: 60_000 },
  use: { ...ordinary.use, actionTimeout: 60_000 },
});
