import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, Sandbox, test } from "./sandbox.ts";

const YARD = 'title "Café «Двор»"\nmap open 12 by 8\nactor bob : creature at (2, 2) { pursue wander() }\n';

async function own(page: Page) {
  await page.getByTitle("Scenarios").click();
  return page.getByRole("list", { name: "Your scenarios" }).getByRole("listitem");
}

async function downloaded(page: Page, start: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

/** The open scenario's text, by way of a download. */
async function textOf(sandbox: Sandbox) {
  await sandbox.page.getByTitle("Scenarios").click();
  const { text } = await downloaded(sandbox.page, () => sandbox.press("Download this one"));
  await sandbox.press("Close");
  return text;
}

async function type(sandbox: Sandbox, text: string) {
  await sandbox.press("Code");
  await sandbox.setText(text);
}

async function pick(page: Page, name: string, buffer: Buffer) {
  await page.getByTitle("Scenarios").click();
  const open = page.getByRole("button", { name: "Open a file" });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), open.click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
}

test("a new scenario can be renamed, duplicated and deleted", async ({ page, sandbox }) => {
  await sandbox.open("sentry");
  const rows = await own(page);
  await sandbox.press("New scenario");
  await expect(sandbox.canvas).toHaveAttribute("aria-label", /24 by 16/);

  const title = '<i>"Night" {watch}</i>';
  await own(page);
  await sandbox.press("Rename My scenario");
  await page.keyboard.type(title);
  await page.keyboard.press("Enter");
  await expect(page).toHaveTitle(`${title} · Glassmind`);
  await sandbox.press(`Duplicate ${title}`);
  await expect(rows.locator("strong")).toHaveText([`${title} (copy)`, title]);
  await sandbox.press(`Delete ${title}`);
  await sandbox.press("Delete");
  await page.reload();
  await expect((await own(page)).locator("strong")).toHaveText([`${title} (copy)`]);
});

test("a file opens alike however it was saved, picked or dropped", async ({ page, sandbox }) => {
  await sandbox.open("sentry");
  const windows = `\ufeff${YARD.replaceAll("\n", "\r\n")}`;
  await pick(page, "yard.glass", Buffer.from(windows, "utf16le"));
  await expect(page).toHaveTitle("Café «Двор» · Glassmind");
  expect(await textOf(sandbox)).toBe(YARD);

  await pick(page, "photo.glass", readFileSync("docs/screenshot.png"));
  await expect(sandbox.notice).toContainText("photo.glass, line 1, column 1: this file is not UTF-8 text; save it as UTF-8");

  await sandbox.open("sentry");
  const dataTransfer = await page.evaluateHandle((text) => {
    const carried = new DataTransfer();
    carried.items.add(new File([text], "yard.GLASS"));
    return carried;
  }, windows);
  await sandbox.canvas.dispatchEvent("drop", { dataTransfer });
  await expect(page).toHaveTitle("Café «Двор» · Glassmind");
  await expect(await own(page)).toHaveCount(1);
  const file = await downloaded(page, () => sandbox.press("Download Café «Двор»"));
  expect(file).toEqual({ name: "yard.glass", text: YARD });
});

const STORAGE_FAULTS = {
  full: () => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(`ballast ${String(key)}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  blocked: () => {
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("blocked", "SecurityError");
      },
    });
  },
};

for (const [fault, cause] of Object.entries(STORAGE_FAULTS)) {
  test(`${fault} storage gives a warning and a download`, async ({ page, sandbox }) => {
    await page.addInitScript(cause);
    await sandbox.load(YARD);
    const warning = page.getByRole("alert").filter({ hasText: "Not saved" });
    expect((await downloaded(page, () => warning.getByRole("button").click())).text).toBe(YARD);

    // Nor is the text lost by looking at something else.
    await own(page);
    await page.getByRole("button", { name: "The heist" }).click();
    await (await own(page)).getByText("not saved").click();
    expect(await textOf(sandbox)).toBe(YARD);
  });
}

const BREAKAGES = {
  "the canvas is <b>gone</b>": () => {
    CanvasRenderingContext2D.prototype.beginPath = () => {
      throw new Error("the canvas is <b>gone</b>");
    };
  },
  // Yew panics if it cannot put a node in the page.
  panicked: () => {
    Node.prototype.insertBefore = () => {
      throw new Error("no room");
    };
  },
};

for (const [cause, breakIt] of Object.entries(BREAKAGES)) {
  test(`a page that breaks offers the user's text: ${cause}`, async ({ context }) => {
    // A page of its own, on which errors are expected.
    const sandbox = new Sandbox(await context.newPage());
    await sandbox.load(YARD);
    await type(sandbox, `${YARD}// not applied`);
    await sandbox.page.evaluate(breakIt);
    await sandbox.step(5);
    const rescue = sandbox.page.getByRole("dialog", { name: "Glassmind has stopped" });
    await expect(rescue).toContainText(cause);
    const file = await downloaded(sandbox.page, () => rescue.getByText("Download my scenario").click());
    expect(file.text).toBe(`${YARD}// not applied`);
  });
}
