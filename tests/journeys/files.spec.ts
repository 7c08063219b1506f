import { readFileSync } from "node:fs";
import { expect, test } from "./sandbox.ts";

test("a second file is made, used, renamed into, and comes back from a zip", async ({ page, sandbox }) => {
  const tabs = page.getByRole("group", { name: "Files" }).getByRole("button");
  const front = tabs.and(page.locator("[aria-pressed=true]"));
  await sandbox.load('title "Yard"\nactor bob : creature at (2, 2)');
  await sandbox.press("Code");
  await expect(tabs).toHaveCount(0);
  await sandbox.press("Add a file");
  await page.getByLabel("File name").fill("cast/guards");
  await page.keyboard.press("Enter");
  await expect(front).toHaveText("cast/guards.glass");
  await sandbox.setText("kind sentinel : creature");

  await tabs.first().click();
  await expect(sandbox.editor).toContainText('include "cast/guards.glass"');
  await sandbox.editor.press("ControlOrMeta+End");
  await page.keyboard.type("\ncrowd 2 senti");
  await page.getByRole("option", { name: "sentinel" }).click();
  await page.keyboard.insertText(" anywhere");
  for (const key of ["ControlOrMeta+ArrowLeft", "ArrowLeft", "F12"]) await page.keyboard.press(key);
  await expect(front).toHaveText("cast/guards.glass");
  await expect(sandbox.editor).toBeFocused();
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("warden");
  await page.keyboard.press("Enter");
  await expect(sandbox.editor).toHaveText("kind warden : creature");

  const [download] = await Promise.all([page.waitForEvent("download"), sandbox.press("Download all files as a zip")]);
  const [name, buffer] = [download.suggestedFilename(), readFileSync(await download.path())];
  const drop = (buffer: Buffer) => page.locator("input[type=file]").setInputFiles({ name, mimeType: "application/zip", buffer });
  await sandbox.open("sentry");
  await drop(buffer.subarray(0, 100));
  await expect(sandbox.notice).toContainText(".zip: it is damaged");
  await drop(buffer);
  await expect(sandbox.entity("warden#2")).toBeVisible();
});
