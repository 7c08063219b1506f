// Visits a site whose WebAssembly is instrumented, to learn which functions its first moments run.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";

/** Nothing listens here: every request is answered from the folder. */
const SITE = "http://localhost/";
const FRAMES = 30;
const PROFILE_BYTES = 1 << 20;

interface Instrumented {
  memory: WebAssembly.Memory;
  __wbindgen_malloc(bytes: number, alignment: number): number;
  __write_profile(address: number, bytes: number): number;
}

/** Runs in the page. Its clock is hurried, so that a few frames hold the first seconds of a run. */
function prepare(stored: string) {
  localStorage.setItem("glassmind.scenario.crowd", stored);
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request((time) => callback(time * 20));
  addEventListener("TrunkApplicationStarted", (event) => Object.assign(window, (event as CustomEvent<object>).detail));
}

/** Runs in the page. */
async function profile([frames, bytes]: readonly [number, number]) {
  while (frames-- > 0) await new Promise(requestAnimationFrame);
  const { wasm } = window as unknown as { wasm: Instrumented };
  const address = wasm.__wbindgen_malloc(bytes, 1);
  return new Uint8Array(wasm.memory.buffer, address, wasm.__write_profile(address, bytes)).join();
}

/** A profile of each example, and of a returning user whose last scenario is a crowd. */
export async function visit(folder: string, wasm: string, instrumented: string) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] });
  try {
    const page = await browser.newPage();
    await page.route("**/*", (route) => {
      const path = join(folder, new URL(route.request().url()).pathname.replace(/\/$/, "/index.html"));
      return route.fulfill({ path: path === wasm ? instrumented : path });
    });
    const text = readFileSync("tests/acceptance/crowd.glass", "utf8");
    await page.addInitScript(prepare, JSON.stringify({ glassmind_scenario: 1, name: "", text, edited: 0 }));
    const examples = readdirSync("static/examples").map((file) => `?example=${file.replace(".glass", "")}`);
    const profiles = [];
    for (const query of ["", ...examples]) {
      await page.goto(SITE + query, { timeout: 0 });
      await page.locator(".world canvas").waitFor({ timeout: 300_000 });
      const bytes = await page.evaluate(profile, [FRAMES, PROFILE_BYTES] as const);
      profiles.push(Uint8Array.from(bytes.split(","), Number));
    }
    return profiles;
  } finally {
    await browser.close();
  }
}
