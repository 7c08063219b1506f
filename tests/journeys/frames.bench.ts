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
    await page.goto("?example=sentry");
    await expect(sandbox.clock).not.toHaveText("0:00.0");
    await page.locator("[type=file]").setInputFiles({ name: "crowd.glass", mimeType: "", buffer: Buffer.from(text) });
    await expect(sandbox.summary).toContainText("walker");
    await page.getByLabel("Speed").selectOption("64×");
    await expect(sandbox.clock).toHaveText(/^[1-9]/, { timeout: 800_000 });
    await page.getByLabel("Speed").selectOption("1×");

    // All that the page's thread does is counted, the browser's styles, layout and painting included.
    const tools = await page.context().newCDPSession(page);
    await tools.send("Performance.enable", { timeDomain: "threadTicks" });
    const busy = async () => {
      const { metrics } = await tools.send("Performance.getMetrics");
      return 1000 * (metrics.find((metric) => metric.name === "TaskDuration")?.value ?? NaN);
    };
    await tools.send("Profiler.enable");
    await tools.send("Profiler.start");
    const before = await busy();
    const { frames, pace } = await page.evaluate(async (seconds) => {
      const tick = () => Number(document.querySelector(".time")?.getAttribute("title")?.slice("Tick ".length));
      const [start, first] = [performance.now(), tick()];
      let frames = 0;
      for (; performance.now() - start < 1000 * seconds; frames++) await new Promise(requestAnimationFrame);
      return { frames, pace: (100 * (tick() - first)) / (performance.now() - start) };
    }, SECONDS);

    const each = ((await busy()) - before) / frames;
    // Ours is the share of samples that fall in our code, or in what that calls.
    const { nodes } = (await tools.send("Profiler.stop")).profile;
    const samples = (...but: string[]) =>
      nodes.reduce((sum, node) => sum + (but.includes(node.callFrame.functionName) ? 0 : (node.hitCount ?? 0)), 0);
    const own = (each * samples("(idle)", "(program)")) / samples("(idle)");
    console.log(
      `${name}: ${own.toFixed(1)} ms of our own a frame, of ${each.toFixed(1)} ms in all; ` +
        `${(frames / SECONDS).toFixed(0)} frames a second, ${pace.toFixed(2)} of real time`,
    );
  });
}
