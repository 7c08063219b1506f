// How long a seek takes in an hour of a scene with 50 actors, from the input to the frame that
// shows it. It prints figures and judges none.

import { readFileSync } from "node:fs";
import { expect, test } from "./sandbox.ts";

const HOUR = 36_000;
const SEEKS = 100;

test("seeking in an hour of 50 actors", async ({ sandbox, page }) => {
  test.setTimeout(900_000);
  const crowd = readFileSync("tests/acceptance/crowd.glass", "utf8");
  await sandbox.load(crowd.replace("256 by 256", "48 by 48").replace("crowd 1000", "crowd 50"));
  await page.getByLabel("Speed").selectOption("64×");
  await sandbox.press("Play");
  await expect(sandbox.clock).toHaveText(/^1:\d\d:/, { timeout: 800_000 });
  await sandbox.press("Pause");

  const times = await page.evaluate(async ([hour, seeks]) => {
    const scrubber = document.querySelector<HTMLInputElement>(".scrubber");
    const clock = document.querySelector(".time");
    if (!scrubber || !clock) throw new Error("there is no timeline");
    const times = [];
    for (let seek = 1; seek <= seeks; seek++) {
      // A prime stride jumps back and forth all over the hour.
      const tick = (seek * 22_247) % hour;
      const start = performance.now();
      scrubber.value = String(tick);
      scrubber.dispatchEvent(new InputEvent("input", { bubbles: true }));
      do await new Promise(requestAnimationFrame);
      while (clock.getAttribute("title") !== `Tick ${String(tick)}`);
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b);
  }, [HOUR, SEEKS] as const);

  const at = (share: number) => (times[Math.floor(share * (SEEKS - 1))] ?? NaN).toFixed(0);
  console.log(`${String(SEEKS)} seeks: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, slowest ${at(1)} ms`);
});
