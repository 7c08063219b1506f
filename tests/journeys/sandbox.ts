// The page as a user handles it. Time passes by stepping, so a journey is the same on any machine.

import { createHash } from "node:crypto";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };
export type Cell = readonly [x: number, y: number];

/** As in `web/src/canvas/camera.rs`. */
const MARGIN = 12;
const MOST_FITTED_ZOOM = 64;
const MOST_TICKS = 300;
/** These load when they are first opened. */
const PANES = ["Debug", "Why", "Senses", "Memory", "Social", "Wants"];
/** How many times slower to run the page. A busy page draws after the next key, which shows up a journey that does not wait. */
const SLOWDOWN = Number(process.env.GLASSMIND_TEST_SLOWDOWN ?? 1);

export class Sandbox {
  readonly canvas: Locator;
  readonly clock: Locator;
  readonly hash: Locator;
  readonly summary: Locator;
  readonly details: Locator;
  readonly runningStack: Locator;
  readonly log: Locator;
  readonly notice: Locator;
  readonly editor: Locator;

  constructor(readonly page: Page) {
    this.canvas = page.locator(".world canvas");
    this.clock = page.getByRole("timer");
    this.hash = page.locator(".stamp code");
    this.summary = page.locator(".summary");
    this.details = page.getByRole("group", { name: "Details" });
    this.runningStack = page.locator(".stack.running");
    this.log = page.getByRole("region", { name: "Event log" });
    this.notice = page.getByRole("status");
    this.editor = page.getByLabel("Scenario text");
  }

  /** Opens an example, paused at tick 0. */
  async open(example: string) {
    await this.page.goto(`?example=${example}`);
    await this.press("Pause");
    await this.press("Reset");
    await expect(this.clock).toHaveText("0:00.0");
  }

  /** Runs a scenario of the journey's own, paused at tick 0. */
  async load(text: string) {
    await this.open("sentry");
    await this.press("Code");
    await this.setText(text);
    await this.press("Restart");
    await expect(this.button("Apply")).toBeDisabled();
    await this.press("Run");
  }

  /** All the text in the Code view, which must be open. */
  async text() {
    // Only the lines in view are in the page, so the rest is had by copying.
    await this.editor.press("ControlOrMeta+a");
    return this.editor.evaluate((editor) => {
      const clipboardData = new DataTransfer();
      editor.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true }));
      return clipboardData.getData("text/plain");
    });
  }

  /** Replaces all the text in the Code view, which must be open. */
  async setText(text: string) {
    await this.editor.press("ControlOrMeta+a");
    if (text === "") return this.editor.press("Delete");
    await this.editor.evaluate((editor, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name: string) {
    await this.button(name).click();
    const holder = this.page.locator(name === "Debug" ? ".debug-panel" : ".tab-body");
    if (PANES.includes(name)) await expect(holder.locator(".guest > .guest > *").first()).toBeAttached();
  }

  /** An entity's row in the roster. */
  entity(name: string) {
    const has = this.page.locator(".name").getByText(name, { exact: true });
    return this.page.locator(".entities button").filter({ has });
  }

  async select(name: string) {
    await this.entity(name).click();
    await expect(this.summary.getByRole("heading")).toHaveText(name);
  }

  /** Presses the step key from inside the page, which is far quicker than a round trip a tick. */
  async step(ticks = 1) {
    await this.page.evaluate((count) => {
      for (let tick = 0; tick < count; tick++) {
        window.dispatchEvent(new KeyboardEvent("keydown", { key: "." }));
      }
    }, ticks);
  }

  async stepUntil(place: Locator, text: string, stride = 5) {
    const shown = place.filter({ hasText: text });
    for (let tick = 0; tick < MOST_TICKS && (await shown.count()) === 0; tick += stride) {
      await this.step(stride);
    }
    await expect(shown).toBeVisible();
  }

  /** Where a cell is on the screen, while the whole map is fitted to the view. */
  async pixelOf([x, y]: Cell): Promise<[number, number]> {
    const label = await this.canvas.getAttribute("aria-label");
    const [columns, rows] = label?.match(/\d+/g)?.map(Number) ?? [];
    const box = await this.canvas.boundingBox();
    if (!box || !columns || !rows) throw new Error("the world is not shown");
    const fit = (pixels: number, cells: number) => (pixels - 2 * MARGIN) / cells;
    const zoom = Math.min(fit(box.width, columns), fit(box.height, rows), MOST_FITTED_ZOOM);
    return [
      box.x + box.width / 2 + (x - (columns - 1) / 2) * zoom,
      box.y + box.height / 2 + (y - (rows - 1) / 2) * zoom,
    ];
  }

  async click(cell: Cell) {
    await this.page.mouse.click(...(await this.pixelOf(cell)));
  }

  async drag(from: Cell, to: Cell) {
    await this.page.mouse.move(...(await this.pixelOf(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pixelOf(to)), { steps: 2 });
    await this.page.mouse.up();
  }

  /** A digest of the canvas, once two frames running have drawn the same. */
  async picture() {
    const image = await this.canvas.evaluate(async (canvas: HTMLCanvasElement) => {
      for (let before = ""; ; ) {
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        const now = canvas.toDataURL();
        if (now === before) return now;
        before = now;
      }
    });
    return createHash("sha256").update(image).digest("hex");
  }
}

/** Every journey fails on an uncaught exception, a panic or an error in the console. */
export const test = base.extend<{ sandbox: Sandbox }>({
  sandbox: [
    async ({ page }, use) => {
      const errors: string[] = [];
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("console", (message) => {
        if (message.type() === "error") errors.push(message.text());
      });
      if (SLOWDOWN > 1) {
        const tools = await page.context().newCDPSession(page);
        await tools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
      }
      await use(new Sandbox(page));
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

/** How the inspector gives a position. */
export function at([x, y]: Cell) {
  return `at (${x.toFixed(1)}, ${y.toFixed(1)})`;
}
