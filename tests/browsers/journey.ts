// The main journey in other browsers. Each step leaves a picture in test-results/.

import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { Key } from "selenium-webdriver";
import { BROWSERS, Visitor } from "./visitor.ts";

const [CLOCK, HASH, DETAILS] = ["[role=timer]", ".stamp code", "[aria-label=Details]"];
const EXAMPLES = readdirSync("static/examples").flatMap((file) => /^(.*)\.glass$/.exec(file)?.[1] ?? []);

function nativeHash(example: string, ticks: number) {
  const command = process.env.GLASSMIND_COMMAND ?? "target/debug/glassmind";
  const run = ["run", `static/examples/${example}.glass`, "--for", `${ticks / 10}s`, "--json"];
  return (JSON.parse(execFileSync(command, run).toString()) as { hash: string }).hash;
}

for (const [name, browser] of Object.entries(BROWSERS)) {
  test.describe(name, () => {
    let visitor: Visitor;
    test.beforeAll(async () => {
      visitor = await Visitor.in(browser);
    });
    test.afterEach(async () => {
      await picture("end");
      await visitor.expectNoErrors();
    });
    test.afterAll(() => visitor.leave());

    async function picture(of: string) {
      writeFileSync(test.info().outputPath(`${of}.png`), await visitor.driver.takeScreenshot(), "base64");
    }

    const visit = (query: string) => visitor.visit(`${test.info().project.use.baseURL}${query}`);

    /** It plays at first, and is left paused at tick 0. */
    async function open(example: string) {
      await visit(`?example=${example}`);
      await visitor.sees(CLOCK, /[1-9]/);
      await visitor.press("Pause");
      await visitor.press("Reset");
      await visitor.sees(CLOCK, "0:00.0");
      // What persistent actors have learnt meanwhile would change the hash.
      if ((await visitor.text("body")).includes("They remember an earlier run")) await visitor.press("Clear");
    }

    test("every example has the command's hash", async () => {
      for (const example of EXAMPLES) {
        await open(example);
        await visitor.step(100);
        await visitor.sees(HASH, nativeHash(example, 100));
        await picture(example);
      }
    });

    test("a run is rewound, explained, edited and shared", async () => {
      await open("heist");
      await visitor.step(30);
      await visitor.press("Step");
      await visitor.sees(HASH, nativeHash("heist", 31));
      await visitor.press("Step back");
      await visitor.sees(HASH, nativeHash("heist", 30));
      await visitor.find("[aria-label=Timeline]").sendKeys(Key.HOME, Key.ARROW_RIGHT);
      await visitor.sees(HASH, nativeHash("heist", 1));
      await visitor.press("Play");
      await visitor.sees(CLOCK, /0:(0[4-9]|[1-5])/);
      await visitor.press("Pause");

      const other = await visitor.find(".entities li:nth-child(2) .name");
      const selected = await other.getText();
      await other.click();
      await visitor.sees(".summary h2", selected);
      await visitor.press("Why");
      await visitor.sees(DETAILS, "because");
      await picture("why");

      await visitor.press("Code");
      await visitor.type(Key.ENTER, "actor newcomer : crea");
      await visitor.sees(".cm-tooltip-autocomplete", "creature");
      await picture("code");
      await visitor.type("ture at (1, 1)");
      await visitor.press("Apply");
      await visitor.sees("[role=status]", "Applied.");
      await visitor.step(5);
      await visitor.sees(HASH, /^\w{16}$/);

      const [clock, hash] = [await visitor.text(CLOCK), await visitor.text(HASH)];
      await visitor.press("Share");
      const link = async () => (await visitor.find("dialog input[readonly]").getAttribute("value")) ?? "";
      await expect.poll(link).toContain("#link=");
      await picture("share");
      await visitor.visit(await link());
      await visitor.sees(HASH, hash);
      await visitor.sees(CLOCK, clock);
      await visitor.press("Run");
      await visitor.sees(".entities", "newcomer");
    });

    test("what loads on demand appears", async () => {
      await open("village");
      await visitor.step(50);
      for (const [tab, text] of Object.entries({ Senses: /hear/i, Memory: "Age", Social: "reputation", Wants: /effect/i })) {
        await visitor.press(tab);
        await visitor.sees(DETAILS, text);
        await picture(tab);
      }
      for (const [view, selector, text] of [
        ["Map", ".guest", "Wall"],
        ["Goals", ".guest svg text", /\w/],
        ["Debug", ".debug-panel", "Breakpoints"],
        ["Tests", ".tally", /[1-9]\d* passed, 0 failed/],
      ] as const) {
        await visitor.press(view, "//header");
        await visitor.sees(selector, text);
        await picture(view);
      }
      await visitor.press("Dark theme");
      await picture("dark");
      await visit("?lesson=loop");
      await visitor.sees("[aria-label=Lesson]", "Next");
    });

    test("a level is opened from the disk, and workers find a way through it", async () => {
      await open("sentry");
      await visitor.find("input[type=file]").sendKeys(resolve("tests/ways/storeroom.glass"));
      await visitor.sees(".entities", "iron_key");
      await visitor.press("Tests");
      await visitor.press("Playtest");
      await visitor.press("Find a way");
      await visitor.sees(".way", "the iron key");
      await picture("way");
      await visitor.press("Watch");
      await visitor.sees(".ending", "You win");
    });
  });
}
