// The tarball that `npm pack` left in target/, installed in a folder outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";

const { name, version } = JSON.parse(readFileSync("bindings/package.json", "utf8")) as Record<string, string>;
const tarball = resolve(`target/${name}-${version}.tgz`);
const PRINTED = "bob says \"Halt!\"\nbob shoots\nthief has 9 hp\n";

let folder: string;
const run = (command: string, ...args: string[]) => execFileSync(command, args, { cwd: folder, encoding: "utf8" });

/** The example in the package's own README is what gets compiled and run. */
test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "glassmind-"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", "--no-fund", tarball);
  const readme = readFileSync(join(folder, "node_modules/glassmind/README.md"), "utf8");
  writeFileSync(join(folder, "game.ts"), /```ts\r?\n(.*?)```/s.exec(readme)?.[1] ?? "");
  writeFileSync(
    join(folder, "types.ts"),
    `import type { World } from "glassmind";
     declare const world: World;
     export const xy: Float64Array = world.positions().xy;
     // @ts-expect-error
     world.setTerrain({ x: 1, y: 1 }, "lava");
     // @ts-expect-error
     world.on("died", (event) => event.words);
     // @ts-expect-error
     world.order("you", { type: "goTo" });`,
  );
  run(process.execPath, resolve("node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "game.ts", "types.ts");
});

test.afterAll(() => rmSync(folder, { recursive: true }));

test("it runs in Node", () => {
  expect(run(process.execPath, "game.js")).toBe(PRINTED);
});

test("it runs in a browser", async ({ page, baseURL }) => {
  const imports = { glassmind: "./node_modules/glassmind/dist/index.js" };
  writeFileSync(join(folder, "index.html"), `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="game.js"></script>`);
  const site = new URL("/elsewhere/", baseURL).href;
  await page.route(`${site}**`, (route) => route.fulfill({ path: join(folder, route.request().url().slice(site.length)) }));
  let printed = "";
  page.on("console", (message) => (printed += message.type() === "log" ? `${message.text()}\n` : ""));
  await page.goto(`${site}index.html`);
  await expect.poll(() => printed).toBe(PRINTED);
});

test("it has its licences, and no `any` in its types", () => {
  const dist = join(folder, "node_modules/glassmind/dist");
  expect(readdirSync(dist)).toEqual(expect.arrayContaining(["LICENSE-APACHE", "LICENSE-MIT"]));
  for (const file of readdirSync(dist).filter((each) => each.endsWith(".d.ts"))) {
    expect(readFileSync(join(dist, file), "utf8").replace(/\/\*.*?\*\//gs, ""), file).not.toMatch(/\bany\b/);
  }
});
