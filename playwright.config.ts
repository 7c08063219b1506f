import { defineConfig } from "@playwright/test";

const port = process.env.GLASSMIND_TEST_PORT ?? "8391";
// The project's root is served, so the journeys also show that the site works from a sub-path.
const site = `http://127.0.0.1:${port}/dist/`;

export default defineConfig({
  testDir: "tests/journeys",
  // Not the nearest one, whose `paths` would lead the package's tests to its source.
  tsconfig: "tsconfig.json",
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // The limits only end a journey that hangs. A slow machine must not reach them.
  timeout: 300_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: site,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      args: ["--disable-background-networking"],
    },
  },
  webServer: { command: `npx sirv . --dev --quiet --host 127.0.0.1 --port ${port}`, url: site },
  projects: [
    { name: "journeys", testMatch: "*.spec.ts" },
    { name: "package", testDir: "bindings/tests" },
    { name: "browsers", testDir: "tests/browsers", testMatch: "journey.ts" },
    { name: "seek", testMatch: "seek.bench.ts" },
    { name: "playtest", testMatch: "playtest.bench.ts" },
    { name: "frames", testMatch: "frames.bench.ts" },
    { name: "budget", testMatch: "budget.ts" },
    { name: "screenshot", testMatch: "screenshot.ts" },
  ],
});
