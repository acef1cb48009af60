import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const DISABLED_FEATURES = [
  // Every window would load its address bar's pop-ups, which doubles the cost of opening one.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  // This list replaces Playwright's own, of which these matter here.
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "PaintHolding",
  "MediaRouter",
  "OptimizationHints",
  "NetworkTimeServiceQuerying",
  "AimEnabled",
  "PreconnectToSearch",
];

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error("No Chromium on PATH. Install it, or set CHROMIUM to its path.");
  return found;
}

export default defineConfig({
  testIgnore: ["engines/**", "class/**"],
  // Each test has a server of its own and mostly waits, so more run at once than there are cores.
  workers: 3,
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  outputDir: "../../test-results",
  // Generous, for a loaded machine: tests wait on events, so only a failure waits this long.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    actionTimeout: 20_000,
    locale: "en-GB",
    viewport: { width: 1100, height: 720 },
    serviceWorkers: "block",
    launchOptions: {
      executablePath: findChromium(),
      // noughts.test stands for a machine on the LAN: plain HTTP, and not localhost.
      args: [
        "--host-resolver-rules=MAP noughts.test 127.0.0.1",
        "--no-proxy-server",
        "--disable-gpu",
        `--disable-features=${DISABLED_FEATURES}`,
      ],
    },
  },
});
