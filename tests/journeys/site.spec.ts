import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./sandbox.ts";

const EXAMPLES = readdirSync("static/examples").filter((file) => file.endsWith(".glass")).map((file) => ({
  name: file.replace(".glass", ""),
  title: /^title "(.*)"/m.exec(readFileSync(`static/examples/${file}`, "utf8"))?.[1] ?? file,
}));

test("every example opens from the gallery, and runs", async ({ page, sandbox }) => {
  await sandbox.open("sentry");
  for (const { name, title } of EXAMPLES) {
    await page.getByTitle("Scenarios").click();
    await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(EXAMPLES.length);
    await page.getByRole("dialog").getByRole("button", { name: title }).click();
    await expect(page).toHaveURL(`?example=${name}`);
    await expect(page).toHaveTitle(`${title} · Glassmind`);
    await expect(sandbox.clock).not.toHaveText("0:00.0");
  }
});

test("the address picks the example, and an unknown one is explained", async ({ page, sandbox }) => {
  await page.goto("?example=heist");
  await expect(sandbox.button("The heist")).toBeVisible();
  await page.goto("?example=nonesuch");
  await expect(page.getByRole("alert")).toContainText('no example called "nonesuch"');
  await sandbox.press("Choose a scenario");
  await page.getByRole("dialog").getByText("The heist").click();
  await expect(page).toHaveURL("?example=heist");
});

test("Back and Forward walk through views and lessons, but a frame adds nothing to its host's history", async ({ page, sandbox }) => {
  await sandbox.open("sentry");
  await sandbox.step(12);
  await sandbox.press("Lessons");
  await page.getByRole("link", { name: "The loop" }).click();
  await expect(page).toHaveURL("?lesson=loop&step=1");
  await sandbox.press("Debug");
  await expect(page).toHaveURL("?lesson=loop&step=1&view=debug");
  await page.goBack();
  await expect(page.getByRole("region", { name: "Lesson" })).toBeVisible();
  await page.goBack();
  await expect(sandbox.clock).toHaveText("0:01.2");
  await page.goForward();
  await expect(page.getByRole("region", { name: "Lesson" })).toBeVisible();

  const body = `<link rel="icon" href="data:,"><iframe width="1200" height="800" src="./?lesson=loop"></iframe>`;
  await page.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("course.html");
  const length = await page.evaluate(() => history.length);
  await page.frameLocator("iframe").getByRole("button", { name: /^Next/ }).click();
  await expect.poll(() => page.frames()[1]?.url()).toContain("step=2");
  expect(await page.evaluate(() => history.length)).toBe(length);
});

test("the chosen theme is remembered", async ({ page, sandbox }) => {
  await sandbox.open("sentry");
  await sandbox.press("Dark theme");
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("nothing overflows sideways on a phone", async ({ page, sandbox }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await sandbox.open("village");
  await sandbox.step(20);
  const tabs = ["Goals", "Why", "Senses", "Memory", "Social", "Wants"];
  for (const view of [...tabs, "Map", "Goals", "Debug", "Code", "A day in the village"]) {
    // The first Goals is the inspector's tab. The Map view has no inspector, so the second is the view.
    await sandbox.button(view).last().click();
    const overflowing = await page
      .locator("html, dialog, .tab-body, .editor")
      .evaluateAll((parts) =>
        parts
          .filter((part) => part.scrollWidth > part.clientWidth)
          .map((part) => `${part.tagName} ${part.className}`),
      );
    expect.soft(overflowing, view).toEqual([]);
  }
});
