import { at, type Cell, expect, test } from "./sandbox.ts";

test("the player walks by keys and by clicks", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  await sandbox.select("you");
  await page.keyboard.down("ArrowLeft");
  await sandbox.step(10);
  await page.keyboard.up("ArrowLeft");
  await sandbox.step(2);
  await expect(sandbox.summary).toContainText(/at \(1[12]\.\d, 10\.0\)/);
  const stopped = await sandbox.summary.locator("p").innerText();
  await sandbox.step(5);
  await expect(sandbox.summary).toContainText(stopped);
  await sandbox.click([8, 8]);
  await sandbox.stepUntil(sandbox.summary, at([8, 8]));
});

test("speaking interrupts the baker, who then goes on", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  await sandbox.drag([13, 10], [5, 5]);
  await sandbox.step(3);
  await page.keyboard.press("t");
  await expect(page.getByPlaceholder("Say to berta")).toBeFocused();
  await page.keyboard.type("Good morning");
  await page.keyboard.press("Enter");
  await sandbox.stepUntil(sandbox.runningStack, "converse(you)", 1);
  await expect(page.locator(".stack.interrupted")).toContainText("bakers_round");
  await expect(sandbox.log).toContainText("Good day to you!");
  await sandbox.stepUntil(sandbox.runningStack, "bakers_round", 20);
});

test("the player takes a coin and puts it down", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  await sandbox.drag([14, 2], [12, 10]);
  await expect(sandbox.button("Put down")).toBeDisabled();
  await page.keyboard.press("e");
  await sandbox.stepUntil(sandbox.entity("penny"), "with you");
  await sandbox.press("Put down");
  await sandbox.step(10);
  await expect(sandbox.entity("penny")).not.toContainText("with you");
});

test("a second click on a thing walks the player to it", async ({ sandbox }) => {
  await sandbox.load("map open 9 by 5\nplayer hero : creature at (1, 1)\nthing jewel : item at (6, 3)\n");
  await sandbox.click([6, 3]);
  await expect(sandbox.summary.getByRole("heading")).toHaveText("jewel");
  await sandbox.click([6, 3]);
  await sandbox.select("hero");
  await sandbox.stepUntil(sandbox.summary, at([6, 3]));
});

test("the player attacks whoever is clicked", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  await sandbox.select("marco");
  await expect(sandbox.summary).toContainText("hp10");
  await sandbox.press("Attack");
  await expect(page.getByText("Click who to attack")).toBeVisible();
  await sandbox.click([16, 13]);
  await sandbox.stepUntil(sandbox.summary, "hp9", 2);
});

test("a command with a key is aimed at a body", async ({ page, sandbox }) => {
  await sandbox.open("heist");
  await sandbox.drag([1, 17], [7, 2]);
  await page.keyboard.press("2");
  await expect(sandbox.button("ambush")).toHaveAttribute("aria-pressed", "true");
  await sandbox.click([6, 3]);
  await sandbox.stepUntil(sandbox.entity("warden"), "dead");
});

test("two stones, a key and a door win the heist", async ({ page, sandbox }) => {
  const walk = async (...stops: Cell[]) => {
    for (const stop of stops) {
      await sandbox.click(stop);
      await sandbox.stepUntil(sandbox.summary, at(stop));
    }
  };
  const lure = async (guard: string, stone: Cell, hasLeft: (x: number) => boolean) => {
    await sandbox.press("throw stone");
    await sandbox.click(stone);
    await sandbox.select(guard);
    const x = async () => Number(/at \(([\d.]+)/.exec(await sandbox.summary.innerText())?.[1]);
    for (let tick = 0; tick < 100 && !hasLeft(await x()); tick += 5) await sandbox.step(5);
    expect(hasLeft(await x()), `${guard} goes to look`).toBe(true);
    await sandbox.select("you");
  };
  const take = async (item: string, cell: Cell) => {
    await sandbox.press("Take");
    await sandbox.click(cell);
    await sandbox.stepUntil(sandbox.entity(item), "with you", 2);
  };

  await sandbox.open("heist");
  await sandbox.select("you");
  await walk([1, 8]);
  await lure("warden", [15, 3], (x) => x > 11);
  await take("brass_key", [3, 5]);
  await walk([1, 8], [1, 17], [34, 17], [34, 8]);
  await lure("ada", [19, 9], (x) => x < 24);
  await take("jewel", [30, 3]);
  await walk([34, 8]);
  await sandbox.click([34, 17]);
  await sandbox.stepUntil(page.getByRole("alert"), "You win");
  await expect(page.getByRole("alert")).toContainText("You got away with the jewel.");

  await sandbox.press("Play again");
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(sandbox.entity("jewel")).not.toContainText("with you");
});
