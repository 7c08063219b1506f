import { expect, test } from "./sandbox.ts";

test("the first visit is alive, with an actor selected", async ({ page, sandbox }) => {
  await page.goto("");
  await expect(sandbox.summary.getByRole("heading")).toHaveText("berta");
  await expect(sandbox.clock).not.toHaveText("0:00.0");
  await expect(sandbox.details).toContainText("bakers_round");
  const about = page.getByRole("region", { name: "About this scenario" });
  await expect(about).toContainText("A baker does her round");
  await expect(about).toContainText("Click the ground to walk");
  await expect(page.locator(".stamp")).toBeHidden();
});

test("the mouse steps, goes back, sets the speed, plays and resets", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  await sandbox.press("Step");
  await sandbox.press("Step");
  await expect(sandbox.clock).toHaveText("0:00.2");
  await sandbox.press("Step back");
  await expect(sandbox.clock).toHaveText("0:00.1");
  await page.getByLabel("Speed").selectOption("64×");
  await sandbox.press("Play");
  await expect(sandbox.clock).not.toHaveText(/^0:/);
  await sandbox.press("Pause");
  await sandbox.press("Reset");
  await expect(sandbox.clock).toHaveText("0:00.0");
});

test("the keyboard does the same", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  await page.keyboard.type("...");
  await expect(sandbox.clock).toHaveText("0:00.3");
  await page.getByLabel("Speed").focus();
  await page.keyboard.press(",");
  await page.getByLabel("Speed").blur();
  await expect(sandbox.clock).toHaveText("0:00.2");
  await page.keyboard.type("]]");
  await expect(page.getByLabel("Speed")).toHaveValue("4×");
  await page.keyboard.press("[");
  await expect(page.getByLabel("Speed")).toHaveValue("2×");
  await page.keyboard.press("Space");
  await expect(sandbox.clock).not.toHaveText("0:00.2");
  await page.keyboard.press("Space");
  await expect(sandbox.button("Play")).toBeVisible();
  await page.keyboard.press("Shift+R");
  await expect(sandbox.clock).toHaveText("0:00.0");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Step one tick");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("the village's time of day follows the clock", async ({ page, sandbox }) => {
  await sandbox.open("village");
  await expect(page.locator(".time-of-day")).toHaveText("Day 1, 08:00");
  await sandbox.step(150);
  await expect(page.locator(".time-of-day")).toHaveText("Day 1, 09:30");
});
