import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import type { Browser } from "@playwright/test";
import { expect, Sandbox, test } from "./sandbox.ts";

async function share(sandbox: Sandbox, field = "Link") {
  await sandbox.press("Share");
  const text = await sandbox.page.getByLabel(field, { exact: true }).inputValue();
  await sandbox.press("Close");
  return text;
}

/** Someone else's browser, with nothing stored. */
async function colleague(browser: Browser, link: string) {
  const sandbox = new Sandbox(await browser.newPage());
  await sandbox.page.goto(link);
  return sandbox;
}

/** The link, with its lines of text changed as another version might have written them. */
function altered(link: string, change: (lines: string[]) => string[]) {
  const [site = "", data = ""] = link.split("#link=2.");
  const lines = inflateSync(Buffer.from(data, "base64url")).toString().split("\n");
  return `${site}#link=2.${deflateSync(change(lines).join("\n")).toString("base64url")}`;
}

test("a link opens on the same moment, with its past", async ({ browser, sandbox }) => {
  await sandbox.open("bakery");
  await sandbox.step(10);
  const before = await sandbox.hash.innerText();
  await sandbox.step(5);
  await sandbox.page.keyboard.down("d");
  await sandbox.step(10);
  await sandbox.page.keyboard.up("d");
  await sandbox.select("finn");
  await sandbox.step(5);

  const other = await colleague(browser, await share(sandbox));
  await expect(other.hash).toHaveText(await sandbox.hash.innerText());
  await expect(other.clock).toHaveText("0:03.0");
  await expect(other.summary.getByRole("heading")).toHaveText("finn");
  await expect(other.notice).toBeEmpty();
  expect(await other.page.evaluate(() => localStorage.length)).toBe(0);
  await other.page.getByLabel("Timeline").fill("10");
  await expect(other.hash).toHaveText(before);
  await other.page.close();
});

test("a link's endless replay can be stopped, and one that is cut short says so", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  await sandbox.step(30);
  const link = await share(sandbox);
  await page.goto(altered(link, ([header = ""]) => [header.replace('"tick":30', '"tick":9000000000')]));
  await sandbox.press("Stop here");
  await expect(sandbox.hash).toBeVisible();

  await page.goto(link.slice(0, 900));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await expect(sandbox.canvas).toBeHidden();
});

test("the first link format opens, and overwrites no draft", async ({ page, sandbox }) => {
  await sandbox.load('title "Mine"\nmap open 5 by 5');
  const mine = page.url();
  await page.goto(`${mine}#link=${readFileSync("tests/formats/link-1.txt", "utf8")}`);
  await expect(sandbox.clock).toHaveText("1:05.0");
  await sandbox.press("Code");
  await sandbox.setText('title "Theirs, changed"\nmap open 5 by 5');
  await page.getByTitle("Scenarios").click();
  await expect(page.locator(".own strong")).toHaveText(["Theirs, changed", "Mine"]);
});

test("HTML and quotes stay text in a link, a frame and the list", async ({ page, sandbox }) => {
  const html = `"'></iframe><img id=smuggled src=x>&amp;`;
  const quoted = JSON.stringify(html);
  await sandbox.load(`title ${quoted}
map open 8 by 8
actor parrot : creature at (2, 2) { every 0.2s { say ${quoted}; remember(self, ${quoted}, ${quoted}) } }
`);
  await sandbox.step(5);
  const [hash, frame] = [await sandbox.hash.innerText(), await share(sandbox, "Embed code")];
  for (const dialog of [page.getByTitle("Scenarios"), sandbox.button("Share")]) {
    await dialog.click();
    const { violations } = await new AxeBuilder({ page }).include("dialog").analyze();
    expect.soft(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
    await expect(page.locator("#smuggled")).toHaveCount(0);
    await sandbox.press("Close");
  }

  const body = `<link rel="icon" href="data:,"><h1>A course</h1>${frame}`;
  await page.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("course.html");
  await expect(page.locator("iframe")).toHaveAttribute("title", html);
  const inside = page.frameLocator("iframe");
  await expect(inside.getByRole("heading", { level: 1 })).toHaveText(html);
  await expect(inside.locator(".stamp code")).toHaveText(hash);
  await inside.getByRole("button", { name: "Memory" }).click();
  await expect(inside.getByRole("group", { name: "Details" })).toContainText(html);
  await expect(inside.getByRole("button", { name: "Share" })).toHaveCount(0);
  await expect(inside.locator("#smuggled").or(inside.locator("img[src=x]"))).toHaveCount(0);
  await expect(page.locator("#smuggled")).toHaveCount(0);
});

test("an embedded example fits a small frame", async ({ page, sandbox }) => {
  await page.setViewportSize({ width: 420, height: 380 });
  await page.goto("?example=sentry&embed");
  await sandbox.press("Pause");
  await expect(page.getByLabel("Timeline")).toBeInViewport({ ratio: 1 });
  const size = await page.locator("html").evaluate((it) => [it.scrollWidth, it.scrollHeight]);
  expect(size).toEqual([420, 380]);
  const whole = page.getByRole("link", { name: "Open in Glassmind" });
  await expect(whole).toHaveAttribute("href", /\/\?example=sentry$/);
});

test("the page's hash is the command's", async ({ sandbox }) => {
  const run = "run static/examples/heist.glass --for 10s --json";
  const command = process.env.GLASSMIND_COMMAND ?? "target/debug/glassmind";
  const { hash } = JSON.parse(execFileSync(command, run.split(" ")).toString()) as { hash: string };
  await sandbox.open("heist");
  await sandbox.step(100);
  await expect(sandbox.hash).toHaveText(hash);
});
