import { defineConfig } from "@playwright/test";

// Playwright only runs these tests. The browsers come from `drivers.js`.
export default defineConfig({
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  outputDir: "../../../test-results/engines",
  timeout: 300_000,
  expect: { timeout: 30_000 },
  projects: [{ name: "firefox" }, { name: "webkit" }],
});
