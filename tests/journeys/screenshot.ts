import { expect, test } from "./sandbox.ts";

test("the README's picture: a way through the heist unseen", async ({ page, sandbox }) => {
  test.slow();
  await page.setViewportSize({ width: 1680, height: 940 });
  await sandbox.open("heist");
  await sandbox.step(10);
  await sandbox.press("Tests");
  await sandbox.press("Playtest");
  await sandbox.press("Unseen");
  await sandbox.press("Find a way");
  await expect(page.locator(".way")).toBeVisible({ timeout: 0 });
  await sandbox.press("Stop");
  await sandbox.picture();
  await page.screenshot({ path: "docs/screenshot.png" });
});
