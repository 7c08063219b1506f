import { at, expect, test } from "./sandbox.ts";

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

test("a command with a key is aimed at a body", async ({ page, sandbox }) => {
  await sandbox.open("heist");
  await sandbox.drag([1, 17], [24, 4]);
  await page.keyboard.press("2");
  await expect(sandbox.button("pick pocket")).toHaveAttribute("aria-pressed", "true");
  await sandbox.click([22, 3]);
  await sandbox.stepUntil(sandbox.entity("iron_key"), "with you");
});

test("an item is taken with an aimed tool, which wins, and the game is played again", async ({ page, sandbox }) => {
  await sandbox.load(`map open 9 by 5
player you : creature at (1, 1) { every 0.1s { if carries(jewel) { win("You got away.") } } }
thing jewel : item at (6, 3)`);
  await expect(sandbox.button("Put down")).toBeDisabled();
  await sandbox.press("Take");
  await expect(page.getByText("Click an item to take")).toBeVisible();
  await sandbox.click([6, 3]);
  await sandbox.stepUntil(page.getByRole("alert"), "You win", 20);
  await expect(page.getByRole("alert")).toContainText("You got away.");

  await sandbox.press("Play again");
  await expect(page.getByRole("alert")).toBeHidden();
  await expect(sandbox.entity("jewel")).not.toContainText("with you");
});

test("a list that was clicked leaves the arrows to the player, and one that was tabbed to keeps them", async ({ page, sandbox }) => {
  await sandbox.load("map open 16 by 9\nplayer you : creature at (8, 4)");
  const speed = page.getByLabel("Speed");
  await speed.click();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(speed).toHaveValue("2×");
  await page.keyboard.down("ArrowRight");
  await sandbox.stepUntil(sandbox.summary, "at (9.", 2);
  await page.keyboard.up("ArrowRight");
  await expect(speed).toHaveValue("2×");
  await sandbox.button("Step").press("Tab");
  await page.keyboard.press("ArrowDown");
  await expect(speed).toHaveValue("4×");
});

test("the page names the keys of another layout, and leaves a composition its Escape", async ({ page, sandbox }) => {
  await sandbox.load("map open 16 by 9\nplayer you : creature at (8, 4) { carries coin }\nthing coin : item");
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.dispatchKeyEvent", { type: "keyDown", key: "a", code: "KeyQ" });
  await expect(sandbox.button("Put down").locator("kbd")).toHaveText("A");
  await expect(page.getByText("Z Q S D")).toBeVisible();
  await sandbox.step(10);
  await expect(sandbox.button("Put down")).toBeDisabled();

  const compose = async () => {
    await browser.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
    await page.keyboard.press("Escape");
  };
  await page.keyboard.press("t");
  await compose();
  await expect(page.getByLabel("Say")).toBeFocused();
  await sandbox.press("Map");
  await sandbox.press("New kind");
  await expect(page.getByRole("dialog").getByRole("textbox")).toBeFocused();
  await compose();
  await expect(page.getByRole("dialog").getByRole("textbox")).toBeFocused();
});
