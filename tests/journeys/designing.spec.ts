import { Designer } from "./designer.ts";
import { expect, Sandbox, test } from "./sandbox.ts";

const YARD = `// A yard.
map open 20 by 12
actor bob : creature at (3, 5) {
  vision 90 range 4 // short-sighted
  pursue rounds() priority 10
}
goal rounds {
  // He likes this corner.
  state walking { do go_to((3, 9)); repeat after 2s }
}
`;

test("a guard is drawn from an empty scenario in 30 clicks, run, and sent as a link", async ({ sandbox, page, browser }) => {
  const designer = new Designer(sandbox);
  await designer.begin();
  // Two have made the scenario. A drag counts as one.
  const clicks = await page.evaluateHandle(() => {
    const counter = { count: 2 };
    addEventListener("pointerdown", () => counter.count++, true);
    return counter;
  });
  await designer.place("Player", [18, 13]);
  await designer.place("Route", [3, 3], [12, 3], [12, 7]);
  await designer.place("Actor", [3, 5]);

  await designer.show("Goals");
  await sandbox.press("New goal");
  await designer.press(designer.menu, "OK");
  for (const step of ["Patrol route", "Chase the player", "Search where the player was last seen", "Go to (12, 8)"]) {
    await designer.press(designer.palette, step);
  }
  await designer.link("patrolling", "chasing", "sees the player");
  await designer.link("chasing", "searching", "chase fails");
  await designer.link("searching", "chasing", "sees the player");
  await designer.link("searching", "going", "its steps are done");
  await designer.link("going", "patrolling", "its steps are done");
  expect(await clicks.evaluate((counter) => counter.count)).toBeLessThanOrEqual(30);

  const reaches = async (state: string, by: string) => {
    await sandbox.stepUntil(designer.state(state), "running");
    await expect(designer.arrow(`to ${state}: ${by} (taken last)`)).toBeVisible();
  };
  await sandbox.press("Reset");
  await sandbox.stepUntil(designer.state("patrolling"), "running");
  await sandbox.step(15);
  await sandbox.drag([18, 13], [11, 4]);
  await reaches("chasing", "sees the player");
  await sandbox.drag([11, 4], [21, 13]);
  await reaches("searching", "chase fails");
  await reaches("going", "done");
  await reaches("patrolling", "done");

  const [hash, time] = [await sandbox.hash.innerText(), await sandbox.clock.innerText()];
  await sandbox.press("Share");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const elsewhere = await browser.newContext();
  const colleague = new Sandbox(await elsewhere.newPage());
  await colleague.page.goto(link);
  await expect(colleague.hash).toHaveText(hash);
  await expect(colleague.clock).toHaveText(time);
  await expect(colleague.summary.getByRole("heading")).toHaveText("npc");
  await elsewhere.close();
});

test("a refused place keeps the tool, a new goal selects its actor, and a stranded step is marked", async ({ sandbox }) => {
  const designer = new Designer(sandbox);
  await designer.begin();
  await designer.place("Actor", [0, 0]);
  await expect(sandbox.notice).toContainText("would be wrong: npc is placed in a wall");
  await sandbox.click([3, 5]);
  await designer.place("Player", [9, 9]);
  await designer.show("Goals");
  await sandbox.press("New goal");
  await designer.enter("idle");
  await expect(sandbox.summary.getByRole("heading")).toHaveText("npc");

  const state = designer.details;
  await designer.state("starting").click();
  await designer.addStep("do chase(hero)");
  await designer.press(state, "then the goal finishes");
  await designer.choose("repeat");
  await expect(state).toContainText("repeat");
  await expect(state).not.toContainText("never reached");
  await designer.press(state, "Options for this line");
  await designer.choose("Move down");
  await expect(state.locator(".step").last()).toContainText("never reached");
});

test("the map, goal and code editors change one text, and share one history", async ({ sandbox, page }) => {
  const designer = new Designer(sandbox);
  await sandbox.load(YARD);
  await sandbox.press("Map");
  await expect(designer.form).toBeVisible();
  await sandbox.drag([3, 5], [6, 5]);
  await sandbox.drag([10, 5], [13, 5]);
  await sandbox.drag([7.3, 5], [6, 1]);
  await designer.turn(designer.form.getByRole("button", { name: "Speed 2" }), 32);
  await designer.openGoal("rounds");
  await designer.state("walking").click();
  await designer.turn(designer.details.getByRole("button", { name: "after 2s" }), -32);
  await sandbox.drag([3, 9], [15, 9]);
  const changed = YARD.replace("(3, 5) {", "(6, 5) facing north {\n  speed 2.5")
    .replace("range 4", "range 7")
    .replace("(3, 9)); repeat after 2s", "(15, 9)); repeat after 1.5s");
  expect(await designer.text("Code")).toBe(changed);
  await sandbox.setText(`${changed}// typed\n`);

  await sandbox.press("Map");
  for (let step = 0; step < 7; step++) await page.keyboard.press("Control+z");
  expect(await designer.text("Map")).toBe(YARD);
  for (let step = 0; step < 6; step++) await sandbox.press("Redo");
  expect(await designer.text("Code")).toBe(changed);
  await expect(sandbox.button("Apply")).toBeDisabled();
});

test("the map is painted, resized and furnished, and forms make kinds, factions and effects", async ({ sandbox, page }) => {
  const designer = new Designer(sandbox);
  await sandbox.load("map open 6 by 4\nactor bob : creature at (0, 0)\n");
  await sandbox.press("Map");
  await sandbox.press("Wall");
  await sandbox.drag([3, 0], [3, 3]);
  await sandbox.press("Water");
  await designer.place("Fill", [5, 1]);
  await sandbox.press("Room");
  await sandbox.drag([0, 1], [2, 3]);
  await sandbox.press("Map width 6");
  await designer.enter("7");
  for (const [sort, name] of [["faction", "watch"], ["effect", "rage"], ["kind", "soldier"]] as const) {
    await sandbox.press(`New ${sort}`);
    await designer.enter(name);
  }
  for (const line of ["member of watch", "has rage"]) {
    await designer.press(designer.form, "Add");
    await designer.choose(line);
  }
  await designer.press(designer.form, "guard icon");
  await page.getByRole("group", { name: "Place" }).getByRole("button", { name: "soldier" }).click();
  await sandbox.click([1, 2]);
  await designer.press(designer.form, "Duplicate");
  await sandbox.click([0, 0]);
  await page.keyboard.press("Delete");

  const text = await designer.text("Map");
  for (const part of [
    '"""\n...#~~.\n...#~~.\n...#~~.\n...#~~.\n"""',
    "room area from (0, 1) to (2, 3)",
    'kind soldier : creature {\n  icon "guard"\n  member of watch\n  has rage\n}',
    "actor soldier_1 : soldier at (1, 2)\nactor soldier_2 : soldier at (2, 2)",
  ]) {
    expect(text).toContain(part);
  }
  expect(text).not.toContain("bob");

  await sandbox.entity("watch").click();
  await designer.press(designer.form, "Delete");
  await expect(sandbox.notice).toContainText("member of watch");
  await expect(sandbox.entity("watch")).toBeVisible();
});

test("a sub-goal opens and is copied, and what is typed in place is checked and stays text", async ({ sandbox, page }) => {
  const designer = new Designer(sandbox);
  await sandbox.load(YARD);
  await designer.openGoal("rounds");
  await designer.state("walking").click();
  await designer.addStep('say "Halt!"');
  await designer.press(designer.details, '"Halt!"');
  await designer.enter('<img src=x> "{you}"');
  await expect(designer.state("walking")).toContainText("<img src=x>");

  await designer.press(designer.details, "Options for this line");
  await designer.choose("Edit as text");
  await designer.menu.getByRole("textbox").fill("do go_to(nowhere)");
  await designer.press(designer.menu, "OK");
  await expect(designer.menu.getByRole("alert")).toContainText("nowhere");
  await designer.enter("do approach((3, 9), 1 + 1)");

  await designer.press(designer.details, "approach");
  await designer.choose("Open approach");
  await designer.state("approach").click();
  await expect(page.getByRole("button", { name: "Add a step" })).toHaveCount(0);
  await sandbox.press("Copy to change it");
  await designer.state("approach").click();
  await designer.addStep("wait 1s");
  expect(await designer.text("Goals")).toContain("  do go_to(place, cells)\n  wait 1s\n}");
});
