import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, test, type Sandbox } from "./sandbox.ts";

async function openPlaytest(sandbox: Sandbox, level: string) {
  await sandbox.load(readFileSync(`tests/ways/${level}.glass`, "utf8"));
  await sandbox.press("Tests");
  await sandbox.press("Playtest");
}

test("a way is found, drawn, watched to the win and kept as a test", async ({ page, sandbox }) => {
  await openPlaytest(sandbox, "storeroom");
  const bare = await sandbox.picture();
  await sandbox.press("Find a way");
  const way = page.locator(".way").first();
  await expect(way).toContainText("the iron key");
  await expect(way).toContainText("any one order may be");
  expect(await sandbox.picture()).not.toBe(bare);
  expect((await new AxeBuilder({ page }).include(".tests-panel").analyze()).violations).toEqual([]);

  await way.getByRole("button", { name: "Watch" }).click();
  await sandbox.press("Pause");
  await sandbox.step(10 * parseFloat((await way.locator(".way-name").innerText()).slice(1)) + 1);
  await expect(page.locator(".ending")).toContainText("You win");

  await way.getByRole("button", { name: "Keep as a test" }).click();
  await sandbox.press("Scenario tests");
  await expect(page.locator(".tally")).toHaveText("1 passed, 0 failed");
});

test("a search that finds nothing leaves the page free, and says how far it came", async ({ page, sandbox }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openPlaytest(sandbox, "no-shrine");
  await sandbox.press("Find a way");
  await expect(page.getByRole("progressbar")).not.toHaveAttribute("value", "0");
  await sandbox.step(3);
  await expect(sandbox.clock).toHaveText("0:00.3");
  await sandbox.press("Stop");
  await expect(page.getByRole("note")).toHaveText(/Stopped after [\d,]+ attempts and [\d,]+ ticks/);
  await expect(page.getByRole("region", { name: "Ways" })).toContainText("Never entered: shrine.");
  await expect.poll(() => page.workers().length).toBe(0);
  const lost = await sandbox.picture();
  await sandbox.press("Never reached");
  expect(await sandbox.picture()).not.toBe(lost);
  expect(await page.locator(".lab").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});
