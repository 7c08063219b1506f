// What a first visit downloads before its first frame, gzipped. It prints figures and judges none.

import { gzipSync } from "node:zlib";
import type { Response } from "@playwright/test";
import { expect, test } from "./sandbox.ts";

test("the first load", async ({ page, sandbox }) => {
  const responses: Response[] = [];
  page.on("response", (response) => responses.push(response));
  await page.addInitScript(() => {
    // The canvas gets its size as it is first painted, and the observer is told when that is done.
    new MutationObserver(() => {
      if (document.querySelector(".world canvas[width]")) performance.mark("drawn");
    }).observe(document, { subtree: true, attributeFilter: ["width"] });
  });
  await page.goto(".");
  await expect(sandbox.clock).toHaveText(/^0:0[3-9]|^0:[1-5]/);
  const later = await page.evaluate(() => {
    const drawn = performance.getEntriesByName("drawn")[0]?.startTime ?? Infinity;
    return performance.getEntriesByType("resource").filter((it) => it.startTime > drawn).map((it) => it.name);
  });

  const kilobytes = async (isLater: boolean) => {
    const chosen = responses.filter((response) => later.includes(response.url()) === isLater);
    const bodies = await Promise.all(chosen.map((response) => response.body()));
    return (bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000).toFixed(0);
  };
  console.log(`First load, gzipped: ${await kilobytes(false)} KB before the first frame, ${await kilobytes(true)} KB after it`);
});
