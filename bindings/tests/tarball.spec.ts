// The tarball that `npm pack` left in target/, installed in a folder outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { buildSync } from "esbuild";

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
    `import { init, type World } from "glassmind";
     declare const world: World, compiled: WebAssembly.Module;
     void init(compiled);
     const pair = [{ x: 1, y: 1 }, { x: 2, y: 2 }] as const;
     world.set("path", [pair, null]);
     world.order("you", { type: "command", name: "throw", at: pair });
     world.order("you", { type: "give", item: "key", to: world.body(3) });
     world.on("said", (event): number | null => event.to);
     world.on("goal", (event): string => (event.change === "failed" ? event.reason.code : event.goal));
     // @ts-expect-error
     world.on("goal", (event) => event.reason);
     export const file = new Blob([world.recording()]);
     // @ts-expect-error
     world.body("you").x = 3;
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

test("the manual's path from a level to a game ends in a program that runs", () => {
  const page = readFileSync("docs/level-to-game.md", "utf8");
  const listing = (sort: string) => new RegExp(`\`\`\`${sort}\\r?\\n(.*?)\`\`\``, "s").exec(page)?.[1] ?? "";
  writeFileSync(join(folder, "keep.level.glass"), readFileSync("tests/formats/level-1.glass"));
  writeFileSync(join(folder, "keep.glass"), `include "keep.level.glass"\n${listing("text")}`);
  writeFileSync(join(folder, "keep.js"), listing("js"));
  expect(run(process.execPath, "keep.js")).toMatch(/^Bob shouts\n.*The guard caught you/s);
});

test("it runs from a CommonJS bundle, with nothing beside it", () => {
  const [imports, ...rest] = readFileSync(join(folder, "game.js"), "utf8").split("\n");
  const contents = `${imports}\nvoid (async () => {\n${rest.join("\n")}\n})();`;
  const outfile = join(folder, "bundled/game.cjs");
  const { warnings } = buildSync({ stdin: { contents, resolveDir: folder }, bundle: true, platform: "node", format: "cjs", outfile });
  expect([warnings, run(process.execPath, outfile)]).toEqual([[], PRINTED]);
});

test("in Node, `init` takes a URL or a compiled module, and may be tried again", () => {
  for (const source of ["url", "url.href", "await WebAssembly.compile(readFileSync(url))"]) {
    const script = `
      import { readFileSync } from "node:fs";
      import { init } from "glassmind";
      const url = new URL(import.meta.resolve("glassmind/wasm"));
      await init(new URL("missing.wasm", url)).catch((error) => console.log(error.cause.code));
      await init(${source});
      await import("./game.js");`;
    writeFileSync(join(folder, "started.js"), script);
    expect(run(process.execPath, "started.js"), source).toBe(`ENOENT\n${PRINTED}`);
  }
});

async function expectToRun(page: Page, url: string): Promise<void> {
  let printed = "";
  page.on("console", (message) => (printed += message.type() === "log" ? `${message.text()}\n` : ""));
  page.on("pageerror", (error) => (printed += error.message));
  await page.goto(url);
  await expect.poll(() => printed).toBe(PRINTED);
}

test("it runs in a browser, with only an import map", async ({ page, baseURL }) => {
  const imports = { glassmind: "./node_modules/glassmind/dist/index.js" };
  writeFileSync(join(folder, "plain.html"), `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="game.js"></script>`);
  const site = new URL("/elsewhere/", baseURL).href;
  await page.route(`${site}**`, (route) => route.fulfill({ path: join(folder, route.request().url().slice(site.length)) }));
  await expectToRun(page, `${site}plain.html`);
});

for (const [version, load] of [[6, () => import("vite6")], [7, () => import("vite7")]] as const) {
  test(`it runs in the development server of Vite ${version}, with no settings for it`, async ({ page }) => {
    writeFileSync(join(folder, "index.html"), '<script type="module" src="/game.ts"></script>');
    rmSync(join(folder, "node_modules/.vite"), { recursive: true, force: true });
    const server = await (await load()).createServer({ root: folder, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
    try {
      await server.listen();
      await expectToRun(page, server.resolvedUrls?.local[0] ?? "");
      // Vite has moved the package's scripts, as it does for any game.
      expect(readdirSync(join(folder, "node_modules/.vite/deps"))).toContain("glassmind.js");
    } finally {
      await server.close();
    }
  });
}

test("it has its licences, and no `any` in its types", () => {
  const dist = join(folder, "node_modules/glassmind/dist");
  expect(readdirSync(dist)).toEqual(expect.arrayContaining(["LICENSE-APACHE", "LICENSE-MIT"]));
  for (const file of readdirSync(dist).filter((each) => each.endsWith(".d.ts"))) {
    expect(readFileSync(join(dist, file), "utf8").replace(/\/\*.*?\*\//gs, ""), file).not.toMatch(/\bany\b/);
  }
});
