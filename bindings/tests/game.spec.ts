// The stealth game, played by keyboard. The page's clock is the test's, so any machine plays alike.

import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";
import { Sandbox } from "../../tests/journeys/sandbox.ts";

const LEVEL = readFileSync("bindings/game/moonstone.glass", "utf8");
const startingAt = (place: string, level = LEVEL) => level.replace("creature at (2, 14)", `creature at ${place}`);

let errors: string[];
test.beforeEach(({ page }) => {
  errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
});
test.afterEach(() => expect(errors).toEqual([]));
test.use({ viewport: { width: 900, height: 740 } });

async function play(page: Page, level = LEVEL) {
  await page.route("**/moonstone.glass", (route) => route.fulfill({ body: level }));
  await page.clock.install({ time: 0 });
  await page.goto("../bindings/game/");
  await expect(page.getByRole("button", { name: "Play" })).toBeFocused();
  await page.clock.pauseAt(3_600_000);
  await page.keyboard.press("Enter");
  await expect(page.locator("#curtain")).toBeHidden();
}

async function hold(page: Page, key: string | null, seconds: number) {
  if (key) await page.keyboard.down(key);
  for (let step = 0; step < Math.round(seconds * 5); step++) await page.clock.fastForward(200);
  if (key) await page.keyboard.up(key);
}

async function waitFor(page: Page, id: string, text: string, seconds: number) {
  for (let step = 0; step < seconds * 5 && !(await page.locator(id).innerText()).includes(text); step++) await hold(page, null, 0.2);
  await expect(page.locator(id)).toContainText(text, { timeout: 1000 });
}

test("a snuffed lamp hides you until a guard kindles it", async ({ page }) => {
  await play(page, startingAt("(6, 12)"));
  await hold(page, null, 0.2);
  await expect(page.locator("#cover")).toHaveText("In the light");
  await page.keyboard.press("e");
  await hold(page, null, 0.2);
  await expect(page.locator("#cover")).toHaveText("In shadow");
  await hold(page, "d", 0.6);
  await expect(page.locator("#cover")).toHaveText("Hidden");
  await waitFor(page, "#mind", "kindle(lamp1) (up to the game)", 40);
  await hold(page, null, 2.4);
  await hold(page, "a", 0.6);
  await expect(page.locator("#cover")).toHaveText("In the light");
});

test("a pebble draws a guard", async ({ page }) => {
  await play(page);
  await hold(page, "ArrowRight", 1.4);
  await hold(page, "ArrowUp", 0.4);
  await page.keyboard.press("Space");
  await expect(page.locator("#pebbles")).toHaveText("4");
  await waitFor(page, "#mind", "investigate(", 1);
});

for (const [where, key, aim] of [["without", "(14, 1)", "Take the moonstone"], ["with", "(18, 3)", "Get back to the gate"]] as const) {
  test(`walking into a locked door ${where} the key`, async ({ page }) => {
    const level = LEVEL.replace("gem at (23, 2)", "gem at (20, 3)").replace("key at (14, 1)", `key at ${key}`);
    await play(page, startingAt("(17, 3)", level));
    await hold(page, "d", 1.6);
    await expect(page.getByRole("status")).toContainText(aim);
  });
}

test("standing in the light gets you shot, and you may try again", async ({ page }) => {
  await play(page, startingAt("(23, 6)"));
  await waitFor(page, "#mind", "shoot(you) (up to the game)", 3);
  await waitFor(page, "#headline", "Caught", 15);
  await expect(page.locator("#health")).toHaveText("0");
  await page.getByRole("button", { name: "Play again" }).click();
  await expect(page.locator("#curtain")).toBeHidden();
  await hold(page, null, 0.2);
  await expect(page.locator("#health")).toHaveText("2");
});

test("bringing the moonstone to the gate wins", async ({ page }) => {
  await play(page, LEVEL.replace("gem at (23, 2)", "gem at (6, 14)"));
  await hold(page, "d", 1.8);
  await expect(page.getByRole("status")).toHaveText("Get back to the gate");
  await hold(page, "a", 1.8);
  await expect(page.locator("#story")).toContainText("The moonstone is yours.");
  await page.clock.resume();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("a night's recording, dropped on the sandbox, tells why a guard turned", async ({ page, browser, baseURL }) => {
  await play(page);
  await hold(page, "ArrowRight", 1.4);
  await hold(page, "ArrowUp", 0.4);
  await page.keyboard.press("Space");
  await hold(page, null, 2);
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("r")]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);

  const sandbox = new Sandbox(await browser.newPage({ baseURL: baseURL ?? "", viewport: { width: 1440, height: 900 } }));
  await sandbox.open("sentry");
  await sandbox.page.locator("#file-picker").setInputFiles(path);
  const chip = sandbox.page.locator(".chip.recording");
  await expect(chip).toContainText("The game's recording ends here.");
  await expect(sandbox.log).toContainText("What was that?");
  await sandbox.press("Why");
  await expect(sandbox.details).toContainText(/investigate.*runs/);
  await sandbox.press("Reset");
  await expect(chip).toHaveText("This is a game's recording.");
  await expect(sandbox.log).not.toContainText("What was that?");
  await sandbox.page.close();
});

test("steering by finger is kept from the browser, whose fling would swallow the next tap", async ({ page }) => {
  await play(page);
  const goesOn = (canvas: Element) => canvas.dispatchEvent(new Event("touchmove", { cancelable: true }));
  expect(await page.locator("canvas").evaluate(goesOn)).toBe(false);
});
