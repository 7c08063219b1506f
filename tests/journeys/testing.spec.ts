import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { at, expect, test, type Sandbox } from "./sandbox.ts";

const WALK = `map open 12 by 6
actor bob : creature at (1, 1) { pursue go_to((9, 1)) once }
player hero : creature at (1, 4)
`;
const YARD = readFileSync("tests/experiments/yard.glass", "utf8");

async function faults(page: Page) {
  const { violations } = await new AxeBuilder({ page }).include(".tests-panel").analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

async function setUp(sandbox: Sandbox, fields: Record<string, string>) {
  await sandbox.load(YARD);
  await sandbox.press("Tests");
  await sandbox.press("Experiment");
  for (const [label, value] of Object.entries(fields)) {
    await sandbox.page.getByLabel(label, { exact: true }).and(sandbox.page.locator("input")).fill(value);
  }
  await sandbox.press("Run the experiment");
}

test("a failure opens the world at its seed and tick, with the values", async ({ page, sandbox }) => {
  await sandbox.load(`${WALK}test "arrives" { expect bob.x == 9 within 5s }
test "<b>dawdles</b>" { seeds 7, 8; run 1s; place bob at (1, 1); expect bob.x < 4.1 for 9s }`);
  const own = await sandbox.hash.innerText();
  await sandbox.press("Tests");
  await expect(page.locator(".tally")).toHaveText("1 passed, 1 failed");
  const failed = page.locator(".test-list .failed");
  await expect(failed).toContainText("<b>dawdles</b>failed with 2 of 2 seeds");
  await expect(failed).toContainText("bob.x is 4.2");
  await sandbox.press("Open seed 7 at tick 26");
  await expect(sandbox.clock).toHaveText("0:02.6");
  await expect(sandbox.summary).toContainText(at([4.2, 1]));
  const withSeed7 = await sandbox.hash.innerText();
  expect(await faults(page)).toEqual([]);
  await page.keyboard.press(",");
  await expect(sandbox.summary).toContainText(at([4, 1]));
  await sandbox.press("seed 8");
  await expect(sandbox.clock).toHaveText("0:02.6");
  await expect(sandbox.hash).not.toHaveText(withSeed7);
  await sandbox.press("Back to my run");
  await expect(sandbox.hash).toHaveText(own);
});

test("a test that runs for hours leaves the page free, and can be stopped", async ({ page, sandbox }) => {
  await sandbox.load(`${WALK}crowd 20 creature anywhere { pursue wander() }
test "long" { seeds 1..1000; run 50h }`);
  await sandbox.press("Tests");
  await expect.poll(() => page.workers().length).toBeGreaterThan(0);
  await sandbox.step(3);
  await expect(sandbox.clock).toHaveText("0:00.3");
  await sandbox.press("Stop");
  await expect(page.locator(".tally")).toHaveText("0 passed, 0 failed, 1 not finished");
  await expect.poll(() => page.workers().length).toBe(0);
});

test("one click makes a test of the moment, which fails when behaviour changes", async ({ page, sandbox }) => {
  await sandbox.load(WALK);
  await sandbox.step(5);
  await sandbox.click([6, 4]);
  await sandbox.step(15);
  await sandbox.press("Tests");
  await sandbox.press("Make a test of this moment");
  await expect(page.locator(".tally")).toHaveText("1 passed, 0 failed");
  await sandbox.press("the moment at 0:02.0");
  const text = await sandbox.text();
  expect(text).toContain("run 0.5s\n  hero.order(go_to, (6, 4))\n  run 1.5s\n");
  await sandbox.setText(text.replace("{ pursue", "{ speed 1; pursue"));
  await sandbox.press("Tests");
  await expect(page.locator(".tally")).toHaveText("0 passed, 1 failed");
});

test("an experiment gives the command's results, and a point opens as a run", async ({ page, sandbox }) => {
  await setUp(sandbox, { From: "20", To: "260", Step: "120", Seeds: "1..6", "Run for": "10s" });
  await expect(page.getByRole("note")).toHaveText("Finished 18 runs");
  const [file] = await Promise.all([page.waitForEvent("download"), sandbox.press("Download CSV")]);
  const rows = readFileSync("tests/experiments/yard.csv", "utf8").split(/\r?\n/);
  expect(readFileSync(await file.path(), "utf8")).toBe(`\ufeff${rows.join("\r\n")}`);

  await sandbox.press("How soon");
  await page.locator("circle.point").last().click();
  const run = page.getByRole("list", { name: "Runs of the chosen point" }).getByText(/\ds$/).first();
  const [, seed, seconds] = /seed (\d+): ([\d.]+)s/.exec(await run.innerText()) ?? [];
  expect(rows).toContain(`260,${seed},${seconds},`);
  await run.click();
  await expect(sandbox.clock).toHaveText(`0:${Number(seconds).toFixed(1).padStart(4, "0")}`);
  await sandbox.press("Why");
  await expect(page.getByRole("region", { name: "Whom it sees" })).toContainText("It sees thief");
  expect(await faults(page)).toEqual([]);

  await sandbox.press("Keep these values");
  await sandbox.press("Code");
  expect(await sandbox.text()).toBe(YARD.replace("vision 60", "vision 260"));
});

test("the second number that an experiment offers is not the map's size", async ({ page, sandbox }) => {
  await sandbox.load(YARD);
  await sandbox.press("Tests");
  await sandbox.press("Experiment");
  await sandbox.press("Vary another number");
  await expect(page.getByLabel("Second number to vary").locator(":checked")).toContainText("guard.vision_range");
});

test("a long experiment shows its progress, and keeps its results when stopped", async ({ page, sandbox }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await setUp(sandbox, { Seeds: "1..10000", "Run for": "5s" });
  await expect(page.getByRole("progressbar")).not.toHaveAttribute("value", "0");
  await sandbox.press("Stop");
  await expect(page.getByRole("note")).toHaveText(/Stopped after \d+ run/);
  await expect(page.locator("circle.point").first()).toBeVisible();
  expect(await page.locator(".lab").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test("the table of two numbers fits a phone", async ({ page, sandbox }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await setUp(sandbox, { Seeds: "1..3", "Run for": "5s" });
  await expect(page.getByRole("note")).toHaveText("Finished 15 runs");
  await sandbox.press("Vary another number");
  await sandbox.press("Run the experiment");
  await expect(page.getByRole("columnheader", { name: "guard.vision_range" })).toBeVisible();
  await expect(page.getByRole("note")).toContainText("Finished");
  expect(await page.locator(".lab").evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
});

test("an experiment with a mistake is refused with the cause", async ({ page, sandbox }) => {
  await setUp(sandbox, { Condition: "guard.sees(theif)" });
  await expect(page.getByRole("alert")).toContainText("did you mean thief?");
  await page.getByLabel("Step", { exact: true }).and(page.locator("input")).fill("0");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("a step must be more than 0");
});
