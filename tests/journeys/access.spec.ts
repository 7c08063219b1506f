// The page without a mouse, without sight, without motion, and on a phone.

import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { Designer } from "./designer.ts";
import { at, expect, test } from "./sandbox.ts";

type Pixel = [x: number, y: number];

// No world then plays until it is told to, so time passes only by stepping.
test.use({ contextOptions: { reducedMotion: "reduce" } });

async function keys(page: Page, sequence: string) {
  for (const key of sequence.split(" ")) await page.keyboard.press(key);
}

/** Presses Tab until a control has the focus, which shows that it can be reached. */
async function tabTo(page: Page, name: string) {
  const focused = page.getByRole("button", { name, exact: true }).and(page.locator(":focus"));
  for (let tabs = 0; tabs < 60 && (await focused.count()) === 0; tabs++) await keys(page, "Tab");
  await expect(focused).toBeVisible();
}

test("with less motion asked for, nothing moves until it is started", async ({ page, sandbox }) => {
  await page.goto("?example=sentry");
  await expect(page.getByText("Paused, as your system asks for less motion.")).toBeVisible();
  await sandbox.picture();
  await expect(sandbox.clock).toHaveText("0:00.0");
  await sandbox.press("Start");
  await expect(sandbox.clock).not.toHaveText("0:00.0");
});

test("the keyboard alone selects, drags and walks, and the world is told in words", async ({ page, sandbox }) => {
  await page.goto("?example=sentry");
  const words = page.getByRole("region", { name: "The world in words" });
  await expect(words).toContainText("bot (creature) is at (9, 5) in hangar; facing east");
  await keys(page, "c");
  await expect(page.getByRole("application", { name: "Map cursor" })).toBeFocused();
  await expect(page.getByText("bot, on floor at (9, 5) in hangar")).toBeVisible();
  await keys(page, "Shift+Enter ArrowRight ArrowRight ArrowUp Enter");
  await expect(sandbox.summary).toContainText(at([11, 4]));

  await keys(page, "Shift+ArrowLeft Shift+ArrowLeft Shift+ArrowDown Shift+ArrowDown ArrowDown Enter");
  await expect(sandbox.summary.getByRole("heading")).toHaveText("you");
  await keys(page, "ArrowDown Shift+ArrowRight Enter");
  await sandbox.stepUntil(words, "you (player) are at (6, 16) in dock");

  await keys(page, "?");
  await expect(page.getByRole("dialog")).toContainText("Put a cursor on the map");
  await tabTo(page, "Close");
  await keys(page, "Enter");
  await expect(page.getByRole("application", { name: "Map cursor" })).toBeFocused();
});

test("the cursor paints in the Map view", async ({ page, sandbox }) => {
  await page.goto("?example=sentry");
  await sandbox.press("Map");
  await page.getByRole("button", { name: "Water" }).press("Enter");
  await keys(page, "c ArrowDown Shift+Enter ArrowRight ArrowRight Enter ArrowLeft");
  await expect(page.getByText("water at (10, 6) in hangar")).toBeVisible();
  await keys(page, "ArrowDown ArrowDown Enter");
  await expect(page.getByText("water at (10, 8) in hangar")).toBeVisible();
});

test("a challenge is solved by keyboard alone", async ({ page }) => {
  await page.goto("?lesson=feelers&step=4");
  await expect(page.getByRole("heading", { name: "The trap" })).toBeFocused();
  await tabTo(page, "Next: Be the route planner");
  await keys(page, "Enter");
  await expect(page.getByRole("heading", { name: "Be the route planner" })).toBeFocused();
  await keys(page, "Tab Control+a");
  await page.keyboard.type("(4, 9)");
  await keys(page, "Tab Escape c Shift+ArrowRight");
  await expect(page.getByText("second, on floor at (7, 5)")).toBeVisible();
  await keys(page, "Shift+Enter Shift+ArrowRight ArrowDown ArrowDown ArrowDown Enter");
  await expect(page.getByLabel("Waypoint 2")).toHaveValue("(12, 8)");
  await tabTo(page, "Check my answer");
  await keys(page, "Enter");
  await expect(page.getByText("Solved!")).toBeVisible();
});

test("no view, tab or dialog has a serious accessibility fault in either theme", async ({ page, sandbox }) => {
  test.slow();
  const faults = async (axe: AxeBuilder) =>
    (await axe.options({ resultTypes: ["violations"] }).analyze()).violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  const paint = (theme: string) => page.evaluate((it) => (document.documentElement.dataset.theme = it), theme);
  const audit = async (name: string, part = "html") => {
    await expect(page.locator(".awaited")).toHaveCount(0);
    for (const theme of ["dark", "light"]) {
      await paint(theme);
      const axe = new AxeBuilder({ page }).setLegacyMode().include(part);
      // Only colours differ between the themes.
      const found = await faults(theme === "dark" ? axe.withRules("color-contrast") : axe);
      expect.soft(found, `${name}, ${theme}`).toEqual([]);
    }
  };
  const buttonsOf = (name: string) => page.getByRole("group", { name, exact: true }).getByRole("button");

  await page.goto("?example=bakery");
  await sandbox.select("finn");
  await sandbox.step(20);
  await audit("Run");
  for (const tab of (await buttonsOf("What to inspect").all()).slice(1)) {
    await tab.click();
    await audit(await tab.innerText(), ".inspector");
  }
  for (const view of (await buttonsOf("View").all()).slice(1)) {
    await view.click();
    if ((await view.innerText()) === "Code") await expect(sandbox.editor).toBeVisible();
    await audit(await view.innerText(), ".app > :not(.top-bar, .side, .transport)");
  }
  await sandbox.press("Run");
  await sandbox.select("berta");
  await new Designer(sandbox).openGoal("bakers_round");
  await new Designer(sandbox).state("loading").click();
  await audit("A chart", ".goals-panel, .goal-details");
  for (const opener of await page.locator(".top-bar [aria-haspopup=dialog], .top-bar [aria-label^=Keyboard]").all()) {
    await opener.click();
    await expect(page.getByRole("dialog")).not.toContainText("Loading");
    await audit(await page.getByRole("dialog").getByRole("heading").first().innerText(), "dialog");
    await sandbox.press("Close");
  }

  await page.locator("#file-picker").setInputFiles("tests/maps/yard.map");
  await expect(page.getByRole("dialog").locator("canvas")).toBeVisible();
  await audit("Import", "dialog");

  await page.goto("?example=sentry");
  await sandbox.press("Map");
  await sandbox.entity("bot").click();
  await audit("a form", ".form-panel");
  await sandbox.press("Add");
  await audit("a menu", "dialog");

  await page.goto("?lesson=states&step=5");
  for (const button of ["Give me a hint", "Check my answer"]) await sandbox.press(button);
  await expect(page.locator(".reply")).toBeVisible();
  await sandbox.step(3);
  await audit("a challenge");
  await page.goto("?lesson=astar&step=2");
  await expect(page.getByLabel("Cells expanded")).toBeVisible();
  await audit("a search", ".lesson");
  await page.goto("?embed&example=sentry");
  await expect(sandbox.canvas).toBeVisible();
  await audit("embedded");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  /** Moves each finger from its first pixel to its second, as real touches. */
  async function swipe(page: Page, ...fingers: [Pixel, Pixel][]) {
    const screen = await page.context().newCDPSession(page);
    for (const share of [0, 0.5, 1]) {
      const touchPoints = fingers.map(([[x, y], [toX, toY]], id) => ({
        id,
        x: x + (toX - x) * share,
        y: y + (toY - y) * share,
      }));
      await screen.send("Input.dispatchTouchEvent", { type: share ? "touchMove" : "touchStart", touchPoints });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  test("fingers drag, pan, pinch and tap in the Run view", async ({ page, sandbox }) => {
    await page.goto("?example=sentry");
    await expect(sandbox.canvas).toBeVisible();
    const [bot, middle] = [await sandbox.pixelOf([9, 5]), await sandbox.pixelOf([15, 8])];
    await swipe(page, [bot, middle]);
    await expect(sandbox.summary).toContainText(at([15, 8]));

    // After a pan, and then a pinch about the same point, the player is where those have put it.
    const [x, y] = await sandbox.pixelOf([1, 15]);
    await swipe(page, [[200, y - 30], [300, y - 110]]);
    await page.touchscreen.tap(x + 100, y - 80);
    await expect(sandbox.summary.getByRole("heading")).toHaveText("you");
    await sandbox.button("Fit the map").tap();
    const [midX, midY] = await sandbox.pixelOf([19, 8]);
    await swipe(page, [[midX, midY - 30], [midX, midY - 75]], [[midX, midY + 30], [midX, midY + 75]]);
    await page.touchscreen.tap(midX + (middle[0] - midX) * 2.5, midY);
    await expect(sandbox.summary.getByRole("heading")).toHaveText("bot");
    expect(await page.evaluate(() => [scrollY, visualViewport?.scale])).toEqual([0, 1]);
  });

  test("every drag is kept from the browser, whose fling would swallow the next tap", async ({ page, sandbox }) => {
    const flingers = () =>
      [...document.querySelectorAll("body *")]
        .filter((it) => getComputedStyle(it).touchAction === "none")
        .filter((it) => it.dispatchEvent(new TouchEvent("touchmove", { cancelable: true })))
        .map((it) => it.outerHTML);
    await page.goto("?example=sentry");
    await new Designer(sandbox).openGoal("keep_watch");
    await new Designer(sandbox).state("roaming").tap();
    for (const dragged of ["canvas", ".dial", ".sheet"]) await expect(page.locator(dragged).first()).toBeAttached();
    await expect.poll(() => page.evaluate(flingers)).toEqual([]);
  });

  test("a challenge is solved by touch, with the world in view throughout", async ({ page, sandbox }) => {
    await page.goto("?lesson=feelers&step=5");
    await sandbox.button("Check my answer").tap();
    await expect(page.getByText("Not yet.")).toBeInViewport();
    await expect(sandbox.canvas).toBeInViewport({ ratio: 1 });
    await swipe(page, [await sandbox.pixelOf([4, 5]), await sandbox.pixelOf([4, 9])]);
    await swipe(page, [await sandbox.pixelOf([7, 5]), await sandbox.pixelOf([12, 8])]);
    await sandbox.button("Check my answer").tap();
    await expect(page.getByText("Solved!")).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
