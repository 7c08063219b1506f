import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./sandbox.ts";

const EXAMPLES = readdirSync("static/examples").map((file) => ({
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
  // The notice must not time out before a slow machine has looked at it.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto("?example=nonesuch");
  await expect(sandbox.notice).toContainText('no example called "nonesuch"');
  await expect(sandbox.button("The baker's round")).toBeVisible();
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

test("the page works before the second half of its code has come", async ({ page, sandbox }) => {
  // Only the download in the background is held up.
  await page.route("**/*_rest.wasm", (route) => (route.request().resourceType() === "fetch" ? undefined : route.continue()));
  await sandbox.open("sentry");
  await sandbox.press("Share");
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#link=1\./);
});
