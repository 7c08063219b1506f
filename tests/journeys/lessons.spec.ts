import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, test } from "./sandbox.ts";

const SAMPLE = readFileSync("tests/formats/lesson-1.md", "utf8");
const BARN = readFileSync("tests/formats/lesson-1-claims.md", "utf8");
const COURSE = readFileSync("static/lessons/index.md", "utf8").match(/^\d+\. /gm) ?? [];
const PROGRESS = readFileSync("tests/formats/progress-1.json", "utf8");

// No world then plays until it is told to, so time passes only by stepping.
test.use({ contextOptions: { reducedMotion: "reduce" } });

const lesson = (page: Page) => page.getByRole("region", { name: "Lesson", exact: true });
const heading = (page: Page) => lesson(page).getByRole("heading", { level: 3 });
const reading = (page: Page, label: string) => page.locator(".reading", { hasText: label }).locator("b");

async function openBarn(page: Page, step: number) {
  await page.route("**/lessons/barn.md", (route) => route.fulfill({ body: BARN }));
  await page.goto(`?lesson=barn&step=${step}`);
}

test("a learner goes through a lesson, and finds their progress kept", async ({ page, sandbox }) => {
  await page.goto("?example=sentry");
  await sandbox.press("Lessons");
  await expect(page.getByRole("dialog").getByRole("link")).toHaveCount(COURSE.length);
  await page.getByRole("link", { name: "The loop" }).click();
  await expect(page).toHaveURL("?lesson=loop&step=1");
  await sandbox.press("Next: Sense");

  await sandbox.step();
  await expect(reading(page, "She sees the fox")).toHaveText("no");
  await page.getByLabel("How far she sees").fill("10");
  await expect(page.locator(".excerpt")).toHaveText("vision 160 range 10");
  await sandbox.step();
  await expect(reading(page, "She sees the fox")).toHaveText("yes");
  await sandbox.press("Undo");
  await expect(page.getByLabel("How far she sees")).toHaveValue("6");

  await sandbox.press("Challenge: A sensible hen");
  await page.getByLabel("How far she sees").fill("7");
  await sandbox.press("Check my answer");
  await expect(lesson(page)).toContainText("Tests passed: 1 of 3");
  await sandbox.button("Show me").first().click();
  await expect(page.getByRole("region", { name: "The world in words" })).toContainText("fox (player) is at (11, 5)");
  await sandbox.press("Give me a hint");
  await page.getByLabel("Too close is under").fill("4");

  await page.goto("?lesson=loop");
  await expect(page.getByLabel("Too close is under")).toHaveValue("4");
  await expect(lesson(page)).toContainText("Each slider is one part of the loop");
  await page.getByLabel("Seconds that she stays afraid").fill("2.5");
  await sandbox.press("Check my answer");
  await expect(lesson(page)).toContainText("Solved!");
  await sandbox.press("Next lesson: State machines");
  await expect(page).toHaveURL("?lesson=states&step=1");
  await sandbox.press("Lessons");
  await expect(page.getByRole("link", { name: "The loop" })).toContainText("Done");
  await expect(page.getByRole("link", { name: "State machines" })).toContainText("Started");
});

test("typed code is checked where it is typed, and the tests are out of reach", async ({ page, sandbox }) => {
  await page.goto("?lesson=states&step=5");
  await page.getByLabel("In the chasing state").fill("when since_seen(you) > 2s goto restng");
  await expect(lesson(page).getByRole("alert")).toContainText("did you mean resting?");
  await sandbox.press("Check my answer");
  await expect(lesson(page)).toContainText("First mend the mistake");
  for (const help of ["Give me a hint", "Another hint", "Use the solution"]) await sandbox.press(help);
  await expect(page.getByLabel("In the resting state")).toHaveValue("when sees(you) goto chasing");

  await sandbox.press("Code");
  const text = await sandbox.text();
  expect(text).toContain("goto resting");
  expect(text).not.toContain("expect");
  await sandbox.setText(text.replace("range 5", "range 50"));
  await sandbox.press("Lesson");
  await expect(sandbox.button("Check my answer")).toBeDisabled();
  await sandbox.press("Put it back");
  await sandbox.press("Check my answer");
  await expect(lesson(page)).toContainText("Solved!");

  await sandbox.press("Open as my scenario");
  await expect(page).toHaveURL(/scenario=/);
  await sandbox.press("Code");
  await expect.poll(() => sandbox.text()).toContain('test "He keeps chasing while he sees you"');
});

test("A* expands cell by cell, and painted water turns the courier", async ({ page, sandbox }) => {
  await page.goto("?lesson=astar&step=5");
  const slider = page.getByLabel("Cells expanded");
  await expect(slider).toHaveValue("0");
  const start = await sandbox.picture();
  await sandbox.step(3);
  await sandbox.press("Expand one cell");
  await expect(slider).toHaveValue("4");
  expect(await sandbox.picture()).not.toBe(start);
  await slider.press("End");
  await expect(lesson(page)).toContainText("Found a route that costs 12.0.");
  for (const cell of [[5, 4], [5, 5], [9, 4], [9, 5]] as const) await sandbox.click(cell);
  await sandbox.press("Check my answer");
  await expect(lesson(page)).toContainText("Solved!");
});

test("a teacher's file opens without a build, and a broken one names its line", async ({ page }) => {
  let body = SAMPLE.replace("The owl sees only", "<img src=x> [Click](javascript:alert(1))");
  await page.route("**/lessons/owl.md", (route) => route.fulfill({ body }));
  await page.goto("?lesson=owl");
  await expect(heading(page)).toHaveText("Look");
  await expect(lesson(page)).toContainText("<img src=x> [Click](javascript:alert(1))");
  await expect(lesson(page).locator("img, a")).toHaveCount(0);

  body = SAMPLE.replace("@restart", "@restrat");
  await page.reload();
  await expect(page.getByRole("alert")).toHaveText(
    "owl.md was not opened: line 28: there is no @restrat (did you mean restart?).",
  );
  const buffer = Buffer.from(`\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`, "utf16le");
  await page.locator("#file-picker").setInputFiles({ name: "owl.md", mimeType: "text/plain", buffer });
  await expect(heading(page)).toHaveText("Look");
});

test("kept progress is read, and a newer version's is left alone", async ({ page, sandbox }) => {
  const keep = (text: string) => page.evaluate((it) => { localStorage.setItem("glassmind.lessons", it); }, text);
  await page.goto("?example=sentry");
  await keep(PROGRESS);
  await page.goto("?lesson=loop");
  await expect(sandbox.button("Passed: A sensible hen")).toHaveAttribute("aria-current", "step");
  await expect(page.getByLabel("Too close is under")).toHaveValue("5");

  const newer = '{"glassmind_progress":2}';
  await keep(newer);
  await sandbox.press("Back");
  await expect(lesson(page)).toContainText("Your progress is not being kept");
  expect(await page.evaluate(() => localStorage.getItem("glassmind.lessons"))).toBe(newer);
});

test("a wrong answer gets its reply and no test code, and the first click after typing counts", async ({ page, sandbox }) => {
  await openBarn(page, 2);
  await page.getByLabel("Range").fill("3");
  await sandbox.press("Check my answer");
  await expect(page.locator(".reply")).toHaveText("She never wakes.");
  await expect(page.locator(".judgement .failed")).toHaveText(
    "Fails: She stares at a mouse that is nearThe test gave up waiting at 0:01.0. Show me",
  );

  await page.getByLabel("Range").fill("4");
  await page.getByLabel("While she dozes").fill("when sees(m");
  await expect(lesson(page).getByRole("alert")).toBeVisible();
  await sandbox.button("Check my answer").hover();
  await page.keyboard.insertText("ouse) goto staring");
  await page.mouse.down();
  await page.mouse.up();
  await expect(lesson(page)).toContainText("Solved!");
});

test("a chart and a mind are lit, a heat map is drawn, and a way is found and watched", async ({ page, sandbox }) => {
  await openBarn(page, 1);
  await page.getByLabel("Range").fill("7");
  await sandbox.step(3);
  await expect(page.getByRole("img", { name: /^keep_watch: .*staring running/ })).toBeVisible();
  await expect(page.getByRole("img", { name: /^The mind of owl: .*running · 10/ })).toBeVisible();
  const heated = await sandbox.picture();
  await page.getByLabel("How far from her").uncheck();
  expect(await sandbox.picture()).not.toBe(heated);

  await sandbox.press("Get home");
  await expect(lesson(page)).toContainText(/Found a way.*Easy/);
  await sandbox.press("Watch");
  await expect(page.locator(".visit")).toContainText("Showing way A");
  await page.getByLabel("Range").fill("8");
  await expect(sandbox.button("Watch")).toBeHidden();
  await expect(sandbox.button("Take")).toBeVisible();
});

for (const viewport of [{ width: 844, height: 390 }, { width: 667, height: 375 }]) {
  test(`on a phone that is ${viewport.width} wide and held sideways, the world stays beside the text`, async ({ page, sandbox }) => {
    await page.setViewportSize(viewport);
    await page.goto("?lesson=vision&step=1");
    await expect(page.locator(".lesson-parts > p").first()).toBeInViewport({ ratio: 0.5 });
    await lesson(page).locator("footer").scrollIntoViewIfNeeded();
    for (const part of [sandbox.canvas, sandbox.clock, sandbox.button("Reset")]) await expect(part).toBeInViewport({ ratio: 1 });
    expect((await sandbox.canvas.boundingBox())?.height).toBeGreaterThan(270);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  });
}
