// What a run owes to the browser: its random seed, its storage and the link that leaves it.

import { expect, test } from "./sandbox.ts";

const TEXT = `map open 9 by 5
// A secret.
actor ann : creature at (1, 2) { persistent; pursue wander() }
player you : creature at (7, 2)
`;

test("a seed is typed or drawn, and travels in a link without deleted text", async ({ page, sandbox }) => {
  await sandbox.load(TEXT);
  const seed = page.getByRole("textbox", { name: "Seed" });
  const drawn = new Set([await seed.inputValue()]);
  await expect(async () => {
    await sandbox.press("New seed");
    expect(drawn.add(await seed.inputValue()).size).toBeGreaterThan(2);
  }).toPass();
  await seed.fill("77");
  await seed.press("Enter");
  await sandbox.step(5);
  await sandbox.press("Code");
  await sandbox.setText(TEXT.replace("A secret", "Plain"));
  await sandbox.press("Apply");
  await sandbox.press("Share");
  const link = page.getByLabel("Link", { exact: true });
  await expect(page.getByText("The reader can scrub back to tick 5.")).toBeVisible();
  const discreet = await link.inputValue();
  await page.getByLabel("Include what I have since changed or deleted").check();
  await expect(page.getByText("The reader can scrub back to tick 0.")).toBeVisible();
  await page.goto(discreet);
  await expect(page.getByRole("slider", { name: "Timeline" })).toHaveAttribute("min", "5");
  await expect(seed).toHaveValue("77");
});

test("storage is asked to last once there is work, and a reload keeps the present", async ({ page, sandbox }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = () => Promise.resolve(document.documentElement.toggleAttribute("data-asked"));
  });
  await sandbox.open("sentry");
  await expect(page.locator("html")).not.toHaveAttribute("data-asked");
  await sandbox.load(TEXT);
  await expect(page.locator("html")).toHaveAttribute("data-asked");
  await sandbox.step(20);
  await sandbox.press("Memory");
  for (const [field, text] of Object.entries({ about: "you", key: "owes", value: "5" })) {
    await page.getByLabel(`New fact: ${field}`).fill(text);
  }
  await sandbox.press("Add");
  await page.getByRole("slider", { name: "Timeline" }).fill("5");
  await expect(sandbox.details).not.toContainText("owes");
  await page.reload();
  await sandbox.press("Memory");
  await expect(sandbox.details).toContainText("owes");
});
