import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test, type Sandbox } from "./sandbox.ts";

// The emoji is two units to the browser and four bytes to the core.
const TEXT = `// 😀 Zoë's round
map open 12 by 6
room yard from (6, 1) to (9, 4)
actor zoë : creature at (1, 1) { speed 2; pursue patrol(yard) }
// Walks there, and waits.
goal patrol(spot) {
  say "😀 patrol"; do go_to(spot)
  wait 1h
}
`;

async function edit(sandbox: Sandbox, text = TEXT) {
  await sandbox.load(text);
  await sandbox.press("Code");
  await sandbox.editor.press("Control+End");
}

function word(page: Page, text: string) {
  return page.locator(".cm-line span").getByText(text, { exact: true }).first();
}

function selection(page: Page) {
  return page.evaluate(() => getSelection()?.toString());
}

test("the editor is fetched only when it is first needed", async ({ page, sandbox }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(new URL(request.url()).pathname));
  await sandbox.open("sentry");
  expect(fetched.join()).not.toMatch(/(assist|editor|pool|worker)\.js/);
  await sandbox.press("Code");
  await expect(page.locator(".ink-keyword").first()).toHaveText("title");
  expect(fetched.join()).toMatch(/editor\.js/);
});

test("a goal is typed with completion and indentation, and no key steers the world", async ({ page, sandbox }) => {
  await edit(sandbox);
  await page.keyboard.type("goal rest {\ndo patr");
  const list = page.getByRole("listbox", { name: "Completions" });
  await expect(list.getByRole("option").first()).toHaveText("patrolgoal");
  await expect(page.locator(".cm-completionInfo")).toContainText("Walks there, and waits.");
  await list.getByRole("option").first().click();
  await page.keyboard.type("yard)\nrepeat");
  await expect(list).toContainText("repeat");
  await page.keyboard.type("\n// done.");
  expect(await sandbox.text()).toBe(`${TEXT}goal rest {\n  do patrol(yard)\n  repeat\n  // done.\n}`);
  await expect(sandbox.clock).toHaveText("0:00.0");
  await page.keyboard.press("Escape");
  await expect(sandbox.editor).not.toBeFocused();
});

test("a mistake is underlined as it is typed, exactly where it is", async ({ page, sandbox }) => {
  await edit(sandbox);
  await page.keyboard.insertText('var note = "😀 {yrad}"');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("yrad");
  await page.getByRole("list", { name: "Problems" }).getByRole("button").click();
  await expect.poll(() => selection(page)).toBe("yrad");
  await page.keyboard.insertText("yard");
  await expect(page.locator(".cm-lintRange-error, .has-error")).toHaveCount(0);
});

test("hovering explains a word, and a click with Ctrl goes to its declaration", async ({ page, sandbox }) => {
  await edit(sandbox);
  await word(page, "go_to").hover();
  await expect(page.locator(".help")).toContainText("goal go_to(place, cells = 0)Walks the cheapest route");
  await page.mouse.move(0, 0);
  await word(page, "patrol").click();
  await page.keyboard.press("F12");
  await page.keyboard.press("Shift+End");
  await expect.poll(() => selection(page)).toBe("patrol(spot) {");
  await word(page, "go_to").click({ modifiers: ["Control"] });
  await expect(page.getByLabel("Library text")).toBeFocused();
  await expect(page.locator(".cm-line", { hasText: "goal go_to(place, cells = 0) {" })).toBeInViewport();
  await expect.poll(() => selection(page)).toBe("go_to");
});

test("a rename is refused with its reason, or is one step of the shared history", async ({ page, sandbox }) => {
  await edit(sandbox);
  await word(page, "patrol").click();
  await page.keyboard.press("F2");
  await page.keyboard.type("go_to\n");
  await expect(page.getByRole("alert")).toHaveText("go_to is the name of a library goal.");
  const { violations } = await new AxeBuilder({ page }).include(".code-panel").analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);
  await page.getByLabel("New name").fill("tour");
  await page.keyboard.press("Enter");
  const renamed = TEXT.replaceAll("patrol(", "tour(");
  await expect.poll(() => sandbox.text()).toBe(renamed);
  await sandbox.press("Run");
  await sandbox.press("Undo");
  await sandbox.press("Code");
  expect(await sandbox.text()).toBe(TEXT);
  await page.keyboard.press("Control+y");
  await expect.poll(() => sandbox.text()).toBe(renamed);
});

test("a text with CRLF is formatted and typed in, keeps its line ends, and undoes to its bytes", async ({ page, sandbox }) => {
  const messy = TEXT.replace("  wait 1h", "WAIT    nothing");
  const downloaded = async () => {
    const [file] = await Promise.all([page.waitForEvent("download"), sandbox.press("Download the text")]);
    return readFileSync(await file.path(), "utf8");
  };
  await edit(sandbox);
  await sandbox.setText(messy);
  await expect(page.locator(".has-error")).toBeVisible();
  // Opening a file makes its line ends plain, but a text from a link or a save is kept as it came.
  await page.evaluate(() => {
    for (const [key, kept] of Object.entries<string>(localStorage)) {
      localStorage.setItem(key, kept.replaceAll("\\n", "\\r\\n"));
    }
  });
  await page.reload();
  await expect.poll(() => selection(page)).toBe("nothing");
  await page.keyboard.insertText("1h");
  await sandbox.press("Format the text");
  await expect(sandbox.editor).toContainText("wait 1h");
  expect(await downloaded()).toBe(TEXT.replaceAll("\n", "\r\n"));
  await sandbox.editor.press("Control+z");
  await sandbox.editor.press("Control+z");
  expect(await downloaded()).toBe(messy.replaceAll("\n", "\r\n"));
});

test("a paste, a move of the caret, Apply and a pause each end a step of undo", async ({ page, sandbox }) => {
  await page.clock.setFixedTime(1_000_000);
  await edit(sandbox);
  await sandbox.setText("map open 9 by 5 // pasted");
  const ends = [
    () => page.keyboard.press("ArrowLeft").then(() => page.keyboard.press("End")),
    () => page.keyboard.press("Control+Enter"),
    () => page.clock.setFixedTime(1_002_000),
  ];
  for (const end of ends) {
    await page.keyboard.type("12");
    await end();
  }
  await page.keyboard.type("34");
  for (const left of ["121212", "1212", "12", ""]) {
    await page.keyboard.press("Control+z");
    await expect(sandbox.editor).toHaveText(`map open 9 by 5 // pasted${left}`);
  }
});

test("a number is dragged with Alt while the world follows", async ({ page, sandbox }) => {
  await edit(sandbox);
  const line = page.locator(".cm-line", { hasText: "speed 2" });
  const box = await line.getByText("2", { exact: true }).boundingBox();
  const [x, y] = [(box?.x ?? 0) + 3, (box?.y ?? 0) + 6];
  await page.keyboard.down("Alt");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.up("Alt");
  await expect(sandbox.summary).toContainText("speed7");
  await sandbox.press("Undo");
  expect(await sandbox.text()).toBe(TEXT);
});

test("the line that the selected actor waits at is marked", async ({ page, sandbox }) => {
  await edit(sandbox);
  await sandbox.step(2);
  await expect(page.locator(".cm-line.is-running")).toContainText("do go_to(spot)");
  await sandbox.step(60);
  await expect(page.locator(".cm-line.is-running")).toHaveText("wait 1h");
});
