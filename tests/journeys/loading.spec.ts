// The page over a connection that is slow or fails. Errors in the console are expected here.

import { readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { expect, test, type Page } from "@playwright/test";
import { Sandbox } from "./sandbox.ts";

test.use({ contextOptions: { reducedMotion: "reduce" } });

/** The next request for a file gets a 404. */
async function lose(page: Page, file: RegExp) {
  await page.context().route(file, (route) => route.fulfill({ status: 404 }), { times: 1 });
}

test("a page whose code is missing says so, and starts at the next try", async ({ page }) => {
  const sandbox = new Sandbox(page);
  for (const file of [/glassmind-web.*\.js/, /glassmind-web.*\.wasm/]) {
    await page.route(file, (route) => route.fulfill({ status: 404 }));
    await page.goto("?embed&example=heist");
    await expect(page.getByRole("alert")).toContainText("Glassmind could not be loaded");
    await page.unroute(file);
  }
  await sandbox.press("Try again");
  await expect(page.getByRole("heading", { name: "The heist" })).toBeVisible();
});

test("a compressed download shows its progress, and says so if it is cut off", async ({ page }) => {
  let download: ServerResponse | undefined;
  const host = createServer(({ url = "" }, response) => {
    const file = url === "/" ? "/index.html" : url;
    const type = { html: "text/html", css: "text/css", js: "text/javascript", wasm: "application/wasm" }[file.replace(/.*\./, "")];
    if (!type) return void response.writeHead(404).end();
    const body = gzipSync(readFileSync(`dist${file}`), { level: 1 });
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip", "content-length": body.length });
    if (!file.endsWith(".wasm")) return void response.end(body);
    response.write(body.subarray(0, body.length / 2));
    download = response;
  });
  await new Promise<void>((listening) => host.listen(0, "127.0.0.1", listening));
  try {
    await page.goto(`http://127.0.0.1:${(host.address() as AddressInfo).port}/`, { waitUntil: "commit" });
    await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0\.\d/);
    download?.destroy();
    await expect(page.getByRole("alert")).toContainText("Glassmind could not be loaded");
  } finally {
    host.close().closeAllConnections();
  }
});

test("the world runs on while the editor is slow or missing, and it comes at the next try", async ({ page }) => {
  const sandbox = new Sandbox(page);
  await page.goto("?example=sentry");
  const asked = new Promise<() => Promise<void>>((hold) => {
    void page.route(/assist_bg\.wasm/, (route) => hold(() => route.fulfill({ status: 404 })), { times: 1 });
  });
  await sandbox.press("Code");
  const refuse = await asked;
  await expect(page.getByRole("progressbar", { name: "Loading the editor" })).toBeVisible();
  await sandbox.step(3);
  await expect(sandbox.clock).toHaveText("0:00.3");
  await refuse();
  await expect(page.getByRole("alert").filter({ hasText: "The editor could not be loaded" })).toBeVisible();
  await sandbox.press("Try again");
  await expect(page.locator(".ink-keyword").first()).toHaveText("title");
  await expect(sandbox.clock).toHaveText("0:00.3");
});

test("the importer, the lessons and the tests' workers come at the next try", async ({ page }) => {
  const sandbox = new Sandbox(page);
  const dialog = page.getByRole("dialog");
  await page.goto("?example=sentry");

  await lose(page, /importer_bg\.wasm/);
  await page.locator("#file-picker").setInputFiles("tests/maps/yard.map");
  await expect(dialog).toContainText("The importer could not be loaded");
  await sandbox.press("Try again");
  await expect(sandbox.button("Create scenario")).toBeEnabled();
  await sandbox.press("Close");

  await lose(page, /index\.md/);
  await sandbox.press("Lessons");
  await sandbox.press("Try again");
  await expect(dialog.getByRole("link", { name: "The loop" })).toBeVisible();
  await sandbox.press("Close");

  await lose(page, /pool\.js/);
  await sandbox.press("Tests");
  await expect(sandbox.notice).toContainText("could not be loaded");
  await sandbox.press("Run again");
  await expect(page.locator(".tally")).toHaveText(/^[1-9]\d* passed, 0 failed$/);
});

test("a lesson opens at the next try when the program that reads it is missing", async ({ page }) => {
  await lose(page, /lab_bg\.wasm/);
  await page.goto("?lesson=loop&step=2");
  await expect(page.getByRole("alert").filter({ hasText: "The lesson could not be loaded" })).toBeVisible();
  await new Sandbox(page).press("Try again");
  await expect(page.getByLabel("How far she sees")).toHaveValue("6");
});

test("an example and a view come at the next try, and a panic in the view offers the text", async ({ page }) => {
  const sandbox = new Sandbox(page);
  await lose(page, /examples\.js/);
  await page.goto("?example=sentry");
  await expect(page.getByRole("alert")).toContainText("The examples could not be loaded");
  await sandbox.press("Try again");

  await lose(page, /editors_bg\.wasm/);
  await sandbox.press("Map");
  await expect(page.getByRole("alert").filter({ hasText: "The Map and Goals views could not be loaded" })).toBeVisible();
  await sandbox.press("Try again");
  await expect(sandbox.button("Brush")).toBeVisible();

  // The next form is that of the view's pop-up.
  await page.evaluate(() => {
    const create = document.createElement.bind(document);
    document.createElement = (name: string) => {
      if (name === "form") throw new Error("no room");
      return create(name);
    };
  });
  await page.getByRole("button", { name: /^Map width/ }).click();
  const rescue = page.getByRole("dialog", { name: "Glassmind has stopped" });
  await expect(rescue).toContainText("panicked");
  await expect(rescue.getByText("Download my scenario")).toBeVisible();
});
