// What a frame costs with a crowd at normal speed, and whether the crowd keeps real time. It prints
// figures and judges none.

import { readFileSync } from "node:fs";
import { expect, test } from "./sandbox.ts";

const SECONDS = 20;
const CROWD = readFileSync("tests/acceptance/crowd.glass", "utf8");

/** A pillar in every eight cells each way, so that nearly every cone is clipped. */
const PILLARS = Array.from({ length: 256 }, (_, y) => (y % 8 < 2 ? "##......" : "........").repeat(32));

const SCENES = {
  "1,000 actors": CROWD,
  "1,000 actors among pillars": CROWD.replace(/map open.*/, `map """\n${PILLARS.join("\n")}\n"""`),
  "10,000 actors": CROWD.replace("crowd 1000", "crowd 10000"),
};

for (const [name, text] of Object.entries(SCENES)) {
  test(name, async ({ sandbox, page }) => {
    test.setTimeout(900_000);
    // Callbacks keep their order from frame to frame, so this one runs before all of the page's.
    await page.addInitScript(() => {
      const mark = () => {
        performance.clearMarks("frame");
        performance.mark("frame");
        requestAnimationFrame(mark);
      };
      requestAnimationFrame(mark);
    });
    await page.goto("?example=sentry");
    await page.locator("[type=file]").setInputFiles({ name: "crowd.glass", mimeType: "", buffer: Buffer.from(text) });
    await expect(page).toHaveTitle(/Benchmark crowd/);
    await page.getByLabel("Speed").selectOption("64×");
    await expect(sandbox.clock).toHaveText(/^[1-9]/, { timeout: 800_000 });
    await page.getByLabel("Speed").selectOption("1×");

    const { frames, pace } = await page.evaluate(async (seconds) => {
      const tick = () => Number(document.querySelector(".time")?.getAttribute("title")?.slice("Tick ".length));
      await new Promise(requestAnimationFrame);
      const [frames, start, first] = [[] as number[], performance.now(), tick()];
      while (performance.now() - start < 1000 * seconds) {
        await new Promise(requestAnimationFrame);
        // Reading a size makes the browser do the frame's styles and layout now.
        document.body.getBoundingClientRect();
        frames.push(performance.now() - (performance.getEntriesByName("frame")[0]?.startTime ?? NaN));
      }
      return { frames: frames.sort((a, b) => a - b), pace: (100 * (tick() - first)) / (performance.now() - start) };
    }, SECONDS);

    const mean = frames.reduce((sum, time) => sum + time) / frames.length;
    const high = frames[Math.floor(0.95 * frames.length)] ?? NaN;
    console.log(
      `${name}: ${mean.toFixed(1)} ms a frame, 95th percentile ${high.toFixed(1)} ms, ` +
        `${(frames.length / SECONDS).toFixed(0)} frames a second, ${pace.toFixed(2)} of real time`,
    );
  });
}
