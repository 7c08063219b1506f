// How long the page takes to show a way through the heist unseen, and to finish it. It prints
// figures and judges none.

import { expect, test } from "./sandbox.ts";

test("finding a way through the heist unseen", async ({ sandbox, page }) => {
  test.setTimeout(900_000);
  await sandbox.open("heist");
  for (const button of ["Tests", "Playtest", "Unseen"]) await sandbox.press(button);

  const start = performance.now();
  await sandbox.press("Find a way");
  for (const [what, selector] of [
    ["shown", ".way"],
    ["tidied and graded", ".way:not(.rough)"],
  ] as const) {
    await page.waitForFunction((it) => document.querySelector(it), selector, { timeout: 0 });
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    console.log(`${what} after ${seconds} s: ${await page.getByRole("note").innerText()}`);
  }
  await expect(page.locator(".way").first()).toContainText("the jewel");
});
