import { expect, test } from "./sandbox.ts";

const BUSY = `title "Something for every overlay"
map open 16 by 9
room yard from (1, 1) to (8, 7)
actor bot : creature at (2, 4) facing east {
  vision 90 range 6
  feelers (1, 0.4), (1, -0.4)
  pursue head_east()
  every 0.5s { say "Beep"; noise "clank" at self.position range 6 }
}
actor cat : creature at (6, 4)
goal head_east {
  let spot = best c in [(12, 2), (14, 7)] by c.x
  do go_to(spot)
}
`;

test("each overlay changes the picture, and changes it back", async ({ page, sandbox }) => {
  await sandbox.load(BUSY);
  await sandbox.step(3);
  await sandbox.drag([6, 4], [1, 1]);
  await sandbox.step(5);
  // Going back a tick leaves nothing gliding.
  await sandbox.press("Step back");
  await expect(sandbox.clock).toHaveText("0:00.7");
  const overlays = page.getByRole("group", { name: "Overlays" }).locator("label");
  await expect(overlays).toHaveCount(11);
  const whole = await sandbox.picture();
  for (const overlay of await overlays.all()) {
    const name = await overlay.innerText();
    await overlay.uncheck();
    expect(await sandbox.picture(), `${name} off`).not.toBe(whole);
    await overlay.check();
    expect(await sandbox.picture(), `${name} on`).toBe(whole);
  }
});

test("the map pans, zooms about the pointer and fits again", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  const selected = sandbox.summary.getByRole("heading");
  await sandbox.drag([10, 8], [13, 8]);
  await sandbox.click([18 + 3, 2]);
  await expect(selected).toHaveText("finn");
  await sandbox.press("Fit the map");
  await sandbox.click([21, 2]);
  await expect(selected).toHaveText("nell");

  const fitted = await sandbox.picture();
  await page.mouse.wheel(0, -500 * Math.LN2);
  await expect.poll(() => sandbox.picture()).not.toBe(fitted);
  // At twice the size, finn is twice as far from nell.
  await sandbox.click([21 - 2 * 3, 2]);
  await expect(selected).toHaveText("finn");
});

test("the picture follows the size of the window, while paused too", async ({ page, sandbox }) => {
  await sandbox.load(BUSY);
  const before = await sandbox.picture();
  await page.setViewportSize({ width: 1100, height: 700 });
  const stretch = (canvas: HTMLCanvasElement) => [canvas.width - canvas.clientWidth, canvas.height - canvas.clientHeight];
  await expect.poll(() => sandbox.canvas.evaluate(stretch)).toEqual([0, 0]);
  expect(await sandbox.picture()).not.toBe(before);
});
