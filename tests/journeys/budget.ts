// Holds what a first visit downloads to its budget. Only the site of `scripts/build` is that small.

import { gzipSync } from "node:zlib";
import type { Response } from "@playwright/test";
import { expect, test } from "./sandbox.ts";

const BUDGET_KB = 950;

test("a first visit stays within its budget", async ({ context, page, sandbox }) => {
  const responses: Response[] = [];
  context.on("response", (response) => responses.push(response));
  await page.goto(".");
  await expect(sandbox.clock).toHaveText(/^0:0[3-9]|^0:[1-5]|^[1-9]/);
  await page.waitForLoadState("networkidle");

  // Fetched again, since the browser keeps no copy of a body that the page read as a stream.
  const gzipped = async (response: Response) => gzipSync(await (await page.request.get(response.url())).body()).length;
  const sizes = await Promise.all(responses.map(gzipped));
  const kilobytes = sizes.reduce((sum, size) => sum + size) / 1000;
  console.log(`A first visit, gzipped: ${kilobytes.toFixed(0)} KB in ${sizes.length} files`);
  expect(responses.filter((response) => response.url().endsWith(".wasm"))).toHaveLength(1);
  expect(kilobytes).toBeLessThanOrEqual(BUDGET_KB);
});
