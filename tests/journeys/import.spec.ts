import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./sandbox.ts";

const dialogOf = (page: Page) => page.getByRole("dialog", { name: "Import a map" });

async function pick(page: Page, button: string, ...files: string[]) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button }).click();
  await (await chooser).setFiles(files.map((file) => `tests/maps/${file}`));
}

async function drop(page: Page, files: Record<string, string>) {
  await page.evaluate((texts) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) dataTransfer.items.add(new File([text], name));
    window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, files);
}

function fixtures(...files: string[]) {
  const read = (file: string) => [basename(file), readFileSync(`tests/maps/${file}`, "utf8")] as const;
  return Object.fromEntries(files.map(read));
}

test("Escape closes the dialog even once the focus has left it", async ({ page, sandbox }) => {
  await sandbox.open("sentry");
  await drop(page, fixtures("keep.tmx"));
  await pick(page, "Add files…", "tiles/stone.tsx");
  await expect(dialogOf(page)).toContainText("Guessed 38 walls");
  await page.evaluate(() => (document.activeElement as HTMLElement).blur());
  await page.keyboard.press("Escape");
  await expect(dialogOf(page)).toBeHidden();
});

test("a Tiled map asks for its tileset, shows its guess, and becomes a scenario that runs", async ({
  page,
  sandbox,
}) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await sandbox.open("sentry");
  expect(fetched.filter((url) => url.includes("importer"))).toEqual([]);

  const dialog = dialogOf(page);
  await page.getByTitle("Scenarios").click();
  await pick(page, "Open a file…", "keep.tmx");
  await expect(dialog.getByRole("alert")).toContainText("This map needs stone.tsx");
  await expect(dialog).toContainText("Nothing in this map marks walls");
  expect((await new AxeBuilder({ page }).include("dialog").analyze()).violations).toEqual([]);

  await pick(page, "Add files…", "tiles/stone.tsx");
  await expect(dialog).toContainText("Guessed 38 walls in 12 by 7 cells");
  await expect(dialog.getByRole("alert")).toBeEmpty();

  const picture = dialog.getByRole("img");
  const isPondTaken = () =>
    picture.evaluate((it: HTMLCanvasElement) => it.getContext("2d")?.getImageData(8, 2, 1, 1).data[3] === 255);
  expect(await isPondTaken()).toBe(false);
  const cell = await picture.evaluate((it) => it.clientWidth / 12);
  await picture.click({ position: { x: 8.5 * cell, y: 2.5 * cell } });
  await expect(dialog.getByRole("checkbox", { name: "pond" })).toBeChecked();
  expect(await isPondTaken()).toBe(true);

  await sandbox.press("Guess again");
  await expect(dialog.getByRole("checkbox", { name: "pond" })).not.toBeChecked();
  await dialog.getByRole("checkbox", { name: "Crates" }).press("Space");
  await expect(dialog).toContainText("40 walls");

  await sandbox.press("Create scenario");
  await expect(dialog).toBeHidden();
  await expect(sandbox.button("Map")).toHaveAttribute("aria-pressed", "true");
  await sandbox.press("Run");
  await expect(sandbox.entity("Bob")).toHaveCount(1);
  await sandbox.select("Bob");
  await expect(sandbox.runningStack).toContainText("follow_path");
  await sandbox.press("Code");
  await page.getByRole("group", { name: "Files" }).getByRole("button", { name: "keep.level.glass" }).click();
  await expect.poll(() => sandbox.text()).toContain("###..#.....#\n############");
});

test("an LDtk project is dropped with its level files, and a level is picked", async ({ page, sandbox }) => {
  await sandbox.open("sentry");
  await drop(page, fixtures("caves/Deep.ldtkl", "caves.ldtk"));
  await expect(dialogOf(page)).toContainText("3 walls in 4 by 2 cells");
  await dialogOf(page).getByRole("combobox", { name: "Level" }).selectOption("Deep");
  await expect(dialogOf(page)).toContainText("1 wall in 2 by 1 cells");
  await sandbox.press("Create scenario");
  await expect(page.getByTitle("Scenarios")).toContainText("Deep");
});

test("a level whose kinds have a mistake opens on that mistake", async ({ page, sandbox }) => {
  await sandbox.open("sentry");
  await drop(page, { ...fixtures("keep.tmx", "tiles/stone.tsx"), "guards.glass": "kind guard : creature { hp lots }" });
  await sandbox.press("Create scenario");
  await expect(sandbox.button("Code")).toHaveAttribute("aria-pressed", "true");
  await expect.poll(() => sandbox.text()).toContain("hp lots");
});

test("a map that cannot be imported says why, and its names stay text", async ({ page, sandbox }) => {
  await sandbox.open("sentry");
  const map = readFileSync("tests/maps/keep.tmx", "utf8");
  await drop(page, { "<b>a.tmx": map.replace("orthogonal", "hexagonal") });
  await expect(dialogOf(page).getByRole("alert")).toContainText("<b>a.tmx: this map is hexagonal");
  await expect(sandbox.button("Create scenario")).toBeDisabled();

  await drop(page, { "b.tmx": map.replace("Crates", "&lt;img src=x&gt;") });
  await expect(dialogOf(page).getByRole("checkbox", { name: "<img src=x>" })).toBeVisible();
});

/** Three tiles of 16 pixels, in green, red and blue. */
const SHEET = "iVBORw0KGgoAAAANSUhEUgAAADAAAAAQCAIAAADfzGvmAAAAKklEQVR42mNg+M9AEiJROQMDyTpGHTTqoFEHjTpo1EGjDhp10KiD6OogADw1/R86goEDAAAAAElFTkSuQmCC";

const keptKeys = (page: Page) =>
  page.evaluate(
    () =>
      new Promise<number>((resolve) => {
        const opening = indexedDB.open("glassmind");
        opening.onsuccess = () => {
          const counting = opening.result.transaction("kept").objectStore("kept").count();
          counting.onsuccess = () => resolve(counting.result);
        };
      }),
  );

test("artwork outlasts a reload, an update, its undo and a zip, and goes with its scenario", async ({ page, sandbox }) => {
  const map = readFileSync("tests/maps/keep.tmx", "utf8");
  const tiles = readFileSync("tests/maps/tiles/stone.tsx", "utf8").replace("<tile ", '<image source="stone.png"/><tile ');
  const give = (files: Record<string, Buffer | string>) =>
    page
      .locator("#file-picker")
      .setInputFiles(Object.entries(files).map(([name, it]) => ({ name, mimeType: "", buffer: Buffer.from(it) })));
  /** Of the cell that the update makes a wall. */
  const colour = async () => {
    const [[x, y], box] = [await sandbox.pixelOf([3, 4]), await sandbox.canvas.boundingBox()];
    const [red = 0, green = 0] = await sandbox.canvas.evaluate(
      (it: HTMLCanvasElement, [x = 0, y = 0]) => [...(it.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [])],
      [x - (box?.x ?? 0), y - (box?.y ?? 0)],
    );
    return red > green + 80 ? "red" : green > red + 80 ? "green" : "plain";
  };

  await sandbox.open("sentry");
  await give({ "keep.tmx": map, "stone.tsx": tiles, "stone.png": Buffer.from(SHEET, "base64") });
  await expect(dialogOf(page).locator("img")).toBeVisible();
  await sandbox.press("Create scenario");
  await expect.poll(colour).toBe("green");
  await page.reload();
  await expect.poll(colour).toBe("green");
  await sandbox.press("Run");
  await page.getByRole("checkbox", { name: "Artwork" }).uncheck();
  await expect.poll(colour).toBe("plain");
  await page.getByRole("checkbox", { name: "Artwork" }).check();

  await sandbox.press("Map");
  await sandbox.press("Update the level…");
  await expect(dialogOf(page)).toContainText("the newer version of keep.tmx");
  await give({ "keep.tmx": map.replace("2,1,1,1,1,2,1,1,1,1,1,2,\n2,1,1,1,1,2,1,1,1,1,1,2,", "2,1,1,2,1,2,1,1,1,1,1,2,\n2,1,1,1,1,2,1,1,1,1,1,2,") });
  await expect(dialogOf(page)).toContainText("Changed the terrain of 1 cell");
  await sandbox.press("Update the level");
  await expect.poll(colour).toBe("red");
  await sandbox.press("Undo");
  await expect.poll(colour).toBe("green");

  await sandbox.press("Share");
  await expect(page.getByRole("dialog")).toContainText("It leaves out the level's artwork");
  const download = page.waitForEvent("download");
  await sandbox.press("Download all files as a zip");
  const zip = readFileSync(await (await download).path());
  await page.reload();
  await page.getByTitle("Scenarios").click();
  await sandbox.press("Delete keep");
  await sandbox.press("Delete");
  await expect.poll(() => keptKeys(page)).toBe(0);
  await page.reload();
  await give({ "keep.zip": zip });
  await expect(page.getByTitle("Scenarios")).toContainText("keep");
  await expect.poll(colour).toBe("green");
});
