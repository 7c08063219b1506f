import { expect, test } from "./sandbox.ts";

const WATCH = `title "Watch"
map """
##############
#............#
#......#.....#
#............#
#............#
##############
"""
actor guard : creature at (4, 2) facing east { vision 90 range 6 }
actor cat : creature at (6, 2)
`;

test("stacks show their arithmetic and their levels", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  await sandbox.select("finn");
  await sandbox.stepUntil(sandbox.runningStack, "pick_up_anything", 1);
  await expect(sandbox.runningStack.locator(".amount")).toHaveText(["0", "+20"]);
  await expect(sandbox.runningStack.locator(".total")).toHaveText("20");
  await expect(page.locator(".stack", { hasText: "sell(marco)" })).toContainText("not given");
  await sandbox.stepUntil(sandbox.runningStack.locator(".tier"), "low", 1);
  await expect(sandbox.runningStack.locator(".tier")).toContainText(["high", "medium", "low"]);
});

test("a choice is ranked and drawn, and what runs meanwhile and cools down is listed", async ({ page, sandbox }) => {
  await sandbox.load(`map open 12 by 7
actor cat : creature at (3, 3) { pursue prowl() once }
goal hiss { cooldown 9s }
goal prowl {
  meanwhile look_around()
  do hiss()
  let spot = best p in open_cells(self, 1) if p.y == 3 by p.x
  wait 1h
}`);
  await sandbox.step(11);
  await expect(page.locator(".companions h3")).toHaveText("look_around()");
  await expect(page.getByRole("region", { name: "Cooldowns" })).toContainText("ready in 8s");
  await sandbox.press("Why");
  const rows = page.locator(".ranking tbody tr");
  await expect(rows).toContainText([/\(4, 3\).*chosen/, "(3, 3)", "(2, 3)", /p.y == 3.*does not hold/, "(3, 4)"]);
  const scored = await sandbox.picture();
  await page.getByLabel("Scores").uncheck();
  await expect.poll(() => sandbox.picture()).not.toBe(scored);
});

test("the verdict on a body changes as it is dragged about", async ({ sandbox }) => {
  await sandbox.load(WATCH);
  await sandbox.press("Senses");
  const verdict = sandbox.details.locator(".verdict");
  await sandbox.step();
  await expect(verdict).toHaveText("seen");
  await sandbox.drag([6, 2], [9, 2]);
  await expect(sandbox.details).toContainText(/its next look will lose cat.*hidden by a wall/);
  await sandbox.step();
  await expect(verdict).toHaveText("wall");
  await sandbox.drag([9, 2], [12, 4]);
  await sandbox.step();
  await expect(verdict).toHaveText("range");
});

test("memory keeps where a body was last seen, and it ages", async ({ sandbox }) => {
  await sandbox.load(WATCH);
  await sandbox.press("Memory");
  await sandbox.step(3);
  const row = sandbox.details.getByRole("row", { name: "cat" }).first();
  await expect(row).toContainText("(6, 2)");
  await sandbox.drag([6, 2], [2, 2]);
  await sandbox.step(20);
  await expect(row).toContainText("(6, 2)");
  await expect(row.getByRole("cell").last()).toHaveText(/^2(\.\d)?s$/);
});

test("clicking a body selects it, and a goal leads to its code", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  await sandbox.click([18, 2]);
  await expect(sandbox.summary.getByRole("heading")).toHaveText("finn");
  await sandbox.select("berta");
  await sandbox.step(2);
  await sandbox.details.getByTitle("Show this goal").first().click();
  await expect(page.locator(".cm-line", { hasText: "goal bakers_round" })).toBeInViewport();
});
