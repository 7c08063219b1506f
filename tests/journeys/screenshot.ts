import { expect, test } from "./sandbox.ts";

test("the README's picture: a guard breaks off his patrol", async ({ page, sandbox }) => {
  await sandbox.open("heist");
  await sandbox.step(10);
  await sandbox.drag([1, 17], [18, 9]);
  await sandbox.stepUntil(sandbox.log, "Who's there?", 1);
  await sandbox.step(2);
  await expect(sandbox.runningStack).toContainText("challenge(you)");
  await expect(sandbox.hash).toBeVisible();
  await sandbox.picture();
  await page.screenshot({ path: "docs/screenshot.png" });
});
