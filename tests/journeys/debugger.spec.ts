import { readFileSync } from "node:fs";
import { expect, type Sandbox, test } from "./sandbox.ts";

const GUARD = `map open 16 by 9
actor guard : creature at (2, 4) {
  vision 40 range 12
  pursue stand() priority 5
  pursue alarm()
}
player you : creature at (6, 7)
goal stand { wait 1h }
goal alarm {
  boost 20 when sees(you)
  do chase(you)
}`;

const COUNTER = `map open 9 by 5
actor ann : creature at (1, 2) { var laps = 0; pursue pace() }
goal pace {
  let far = 5
  state out { do go_to((far, 2)); goto home }
  state home {
    do go_to((1, 2))
    self.laps += 1
    goto out
  }
}`;

async function submit({ page }: Sandbox, label: string, text: string) {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press("Enter");
}

test("finding why a guard missed the player, widening its cone in the past, and comparing", async ({
  sandbox,
  page,
}) => {
  await sandbox.load(GUARD);
  await sandbox.step(40);
  await sandbox.press("Why");
  await expect(sandbox.details).toContainText("alarm() does not run, because its 0 is below the 5 of stand()");
  await expect(sandbox.details).toContainText("sees(you) does not hold");
  const sight = page.getByRole("region", { name: "Whom it sees" });
  await expect(sight).toContainText(/does not see you.*37° to the right; the cone reaches 20°/);

  await page.getByLabel("Timeline").fill("10");
  await expect(sandbox.clock).toHaveText("0:01.0");
  await sight.getByRole("button", { name: "line 3" }).click();
  await expect(sandbox.editor).toBeFocused();
  await page.keyboard.type("100");
  await expect(sandbox.editor).toContainText(/vision 100 range 12/);
  await sandbox.press("Apply");
  await sandbox.press("First difference");
  await expect(page.locator(".stopped")).toHaveText(
    "The runs part at 0:01.1: guard is doing alarm; in the old run it is doing stand.",
  );

  await sandbox.step(10);
  await expect(sight).toContainText(/It sees you.*tick 11/);
  await expect(page.locator(".stretch")).toHaveText(["stand", "alarm"]);
  const withOldRun = await sandbox.picture();
  await sandbox.press("Drop it");
  expect(await sandbox.picture()).not.toBe(withOldRun);
});

test("the world as an actor believes it leaves out whom it has never sensed", async ({ sandbox }) => {
  const believed = async (where: string) => {
    await sandbox.load(GUARD.replace("(6, 7)", where));
    await sandbox.step(5);
    const truth = await sandbox.picture();
    await sandbox.press("The world as it believes it");
    return [truth, await sandbox.picture()];
  };
  sandbox.page.on("dialog", (leaving) => void leaving.accept());
  const [here, there] = [await believed("(6, 7)"), await believed("(0, 0)")];
  expect(here[0]).not.toBe(there[0]);
  expect(here[1]).toBe(there[1]);
});

test("breakpoints stop the world, and it steps by statement and by decision", async ({ sandbox, page }) => {
  await sandbox.load(COUNTER);
  await sandbox.press("Debug");
  const [stopped, current] = [page.locator(".stopped"), page.locator("[aria-current=step]")];
  await sandbox.press("Next statement");
  await expect(current).toContainText("let far = 5");
  await sandbox.press("Next statement");
  await expect(current).toContainText(/do go_to\(\(far, 2\)\).*far\s*5/);
  await sandbox.press("Next decision");
  await expect(sandbox.log.getByRole("listitem").first()).toContainText("enters pace.home");

  await page.getByLabel("Speed").selectOption("16×");
  const stops: [string, string, string][] = [
    ["Line", "8", "ann ran line 8"],
    ["Goal or state", "pace.home", "ann enters pace.home"],
    ["Condition", "self.laps == 3", "self.laps == 3 came true"],
  ];
  for (const [sort, text, reason] of stops) {
    await page.getByLabel("Sort of breakpoint").selectOption(sort);
    await submit(sandbox, "New breakpoint", text);
    await sandbox.press("Play");
    await expect(stopped).toContainText(reason);
    await sandbox.press("Remove this breakpoint");
  }
  await submit(sandbox, "New watch", "self.laps * 10");
  await expect(page.getByRole("list", { name: "Watches" })).toContainText("= 30");
  await expect(page.getByRole("img", { name: "Plot of self.laps * 10, from 0 to 30" })).toBeVisible();
});

test("a click on a line's number sets a breakpoint", async ({ sandbox, page }) => {
  await sandbox.load(COUNTER);
  await sandbox.press("Code");
  await page.locator(".cm-gutterElement").getByText("8", { exact: true }).click();
  await expect(page.locator(".has-breakpoint")).toHaveText("8");
  await sandbox.press("Play");
  await expect(page.locator(".stopped")).toContainText("line 8");
});

test("an actor that keeps failing is warned of, with a hint", async ({ sandbox, page }) => {
  await sandbox.load("map open 9 by 5\nactor ann : creature at (1, 2) { pursue go_to((20, 2)) }");
  await sandbox.press("Debug");
  await sandbox.step(10);
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText(/no way to \(20, 2\).*given again/);
});

test("a save resumes on the unbroken hash, and a damaged one changes nothing", async ({ sandbox, page }) => {
  await sandbox.open("stealth");
  await sandbox.step(50);
  await sandbox.press("Share");
  const [download] = await Promise.all([page.waitForEvent("download"), sandbox.press("Download a save")]);
  await sandbox.press("Close");
  const saved = readFileSync(await download.path());
  await sandbox.step(50);
  await expect(sandbox.clock).toHaveText("0:10.0");
  const unbroken = await sandbox.hash.innerText();
  const choose = (buffer: Buffer) =>
    page.locator("[type=file]").setInputFiles({ name: "a.glassave", mimeType: "text/plain", buffer });

  await choose(saved.subarray(0, saved.length / 2));
  await expect(sandbox.notice).toContainText("not a whole Glassmind save");
  await expect(sandbox.hash).toHaveText(unbroken);
  await choose(saved);
  await expect(sandbox.clock).toHaveText("0:05.0");
  await sandbox.step(50);
  await expect(sandbox.hash).toHaveText(unbroken);
});

test("the hash is the same with every panel open as with none", async ({ sandbox }) => {
  const panels = ["Debug", "Why", "Senses", "Memory", "Social", "Wants", "Code", "Map", "Goals"];
  await sandbox.open("wells");
  await sandbox.step(10 * panels.length);
  await expect(sandbox.clock).toHaveText("0:09.0");
  const unwatched = await sandbox.hash.innerText();
  await sandbox.press("Reset");
  await sandbox.press("The world as it believes it");
  for (const panel of panels) {
    await sandbox.press(panel);
    await sandbox.press("Step");
    await sandbox.step(9);
  }
  await expect(sandbox.hash).toHaveText(unwatched);
});

test("finding the costly handler in the profile, and going to its line", async ({ sandbox, page }) => {
  await sandbox.load(`${COUNTER}\nthing mill : furniture at (7, 1) { every 0.1s { for i in 1..3000 { } } }`);
  await sandbox.press("Debug");
  await sandbox.press("Measure");
  const rows = page.getByRole("table", { name: "Profile" }).getByRole("row");
  await expect(rows.filter({ hasText: "goal pace" })).toContainText("line 3");
  const mill = rows.filter({ hasText: "every 0.1s" });
  await expect(mill).toContainText(/600\d$/);
  await mill.getByRole("button", { name: "line 12" }).click();
  await expect(sandbox.editor).toBeFocused();
});
