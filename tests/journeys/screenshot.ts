import { expect, test } from "./sandbox.ts";

/** Just after the stone is thrown, as the thief slips by behind the archer. */
const TICKS = 380;

test("the README's picture: a way through the heist unseen", async ({ page, sandbox }) => {
  test.slow();
  await page.setViewportSize({ width: 1680, height: 900 });
  await sandbox.open("heist");
  for (const button of ["Tests", "Playtest", "Unseen", "Find a way"]) await sandbox.press(button);
  await expect(page.getByText("Looking for other ways")).toBeVisible({ timeout: 0 });
  await sandbox.press("Stop");
  await page.locator(".way").first().getByRole("button", { name: "Watch" }).click();
  await sandbox.press("Pause");
  await page.locator(".scrubber").press("Home");
  await page.locator(".scrubber").blur();
  await sandbox.step(TICKS);
  await sandbox.picture();
  await page.screenshot({ path: "docs/screenshot.png" });
});
