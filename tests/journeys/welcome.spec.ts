import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./sandbox.ts";

test.use({ contextOptions: { reducedMotion: "reduce" } });

test("a newcomer is led to the reason for a guard's turn, and is not welcomed twice", async ({ page, sandbox }) => {
  await page.goto("");
  const welcome = page.getByRole("region", { name: "Welcome" });
  await expect(welcome).toBeVisible();
  expect((await new AxeBuilder({ page }).include(".welcome").analyze()).violations).toEqual([]);

  await welcome.getByRole("button", { name: /^Play/ }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Past the guards" }).click();
  await expect(sandbox.summary.getByRole("heading")).toHaveText("gus");
  await welcome.getByRole("button", { name: /^Look into a head/ }).press("Enter");
  await expect(sandbox.details).toBeFocused();
  await sandbox.drag([1, 14], [14, 7]);
  await sandbox.step(3);
  await expect(page.getByRole("region", { name: "When it changed its mind" })).toContainText(/starts hunt\(you\).*gus sees you/);

  await sandbox.press("Dismiss the welcome");
  await expect(welcome).toBeHidden();
  await page.goto("");
  await expect(sandbox.canvas).toBeVisible();
  await expect(welcome).toBeHidden();
});
