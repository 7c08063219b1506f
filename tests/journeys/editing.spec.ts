import { readFileSync } from "node:fs";
import { expect, test } from "./sandbox.ts";

test("an edit applies, and keeps the time and positions", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  await sandbox.step(30);
  const place = await sandbox.summary.locator("p").innerText();
  await sandbox.press("Code");
  const text = await sandbox.text();
  await sandbox.setText(text.replace('icon "baker";', 'icon "baker"; speed 3.25;'));
  await page.keyboard.press("Control+Enter");
  await expect(sandbox.notice).toContainText("Applied.");
  await expect(sandbox.summary).toContainText("speed3.25");
  await expect(sandbox.summary).toContainText(place);
  await expect(sandbox.clock).toHaveText("0:03.0");
  await expect(sandbox.button("Apply")).toBeDisabled();
});

test("an error shows at its line and leaves the world alone", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  await sandbox.step(10);
  const hash = await sandbox.hash.innerText();
  await sandbox.press("Code");
  const text = (await sandbox.text()).replace("approach(oven)", "aproach(oven)");
  const line = text.split("\n").findIndex((line) => line.includes("aproach")) + 1;
  await sandbox.setText(text);
  await sandbox.press("Apply");
  await expect(sandbox.notice).toContainText("Not applied");
  const problems = page.getByRole("list", { name: "Problems" });
  await expect(problems).toContainText(`Error at line ${line}:`);
  await expect(problems).toContainText(/did you mean approach/i);
  await expect(page.locator(".has-error")).toHaveText("do aproach(oven)");
  await expect(page.locator(".has-error")).toBeInViewport();
  await expect(sandbox.hash).toHaveText(hash);
});

test("HTML in titles and speech stays text", async ({ page, sandbox }) => {
  const html = "<img id=smuggled src=x onerror=alert(1)>";
  await sandbox.load(`// ${html}
title "${html}"
map open 8 by 8
actor parrot : creature at (2, 2) { every 0.2s { say "${html}" } }
`);
  await sandbox.step(5);
  await expect(sandbox.button(html)).toBeVisible();
  await expect(page).toHaveTitle(`${html} · Glassmind`);
  await expect(sandbox.log).toContainText(html);
  await sandbox.press("Code");
  await expect(sandbox.editor).toContainText(html);
  await expect(page.locator("#smuggled")).toHaveCount(0);
});

test("a crowd of a thousand runs, and can be searched", async ({ page, sandbox }) => {
  await sandbox.load(readFileSync("tests/acceptance/crowd.glass", "utf8"));
  await sandbox.step(3);
  await expect(page.getByRole("heading", { name: "Actors" })).toContainText("1000");
  await page.getByLabel("Find by name").fill("#777");
  await sandbox.select("walker#777");
  await expect(sandbox.details).toContainText("keep_apart");
});
