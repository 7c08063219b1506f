import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Sandbox, test } from "./sandbox.ts";

async function doEddaAFavour(sandbox: Sandbox) {
  await sandbox.open("favours");
  await sandbox.press("Give");
  await sandbox.entity("edda").click();
  await sandbox.stepUntil(sandbox.log, "edda likes you more");
}

async function expectNoSeriousFindings({ page }: Sandbox) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`)).toEqual([]);
}

test("a favour is remembered after a reload, until the memory is cleared", async ({ sandbox, page }) => {
  await doEddaAFavour(sandbox);
  await page.reload();
  await sandbox.press("Social");
  const ledger = page.getByRole("list", { name: "Ledger of like" });
  await expect(ledger).toContainText("gave berry#1 to edda");

  await sandbox.press("Clear");
  await expect(ledger).not.toContainText("gave berry#1");
  await page.reload();
  await sandbox.press("Social");
  await expect(ledger).toContainText("like in all");
  await expect(ledger).not.toContainText("gave berry#1");
});

test("the ledger adds up, the raiders cool, and time makes both fade", async ({ sandbox, page }) => {
  await doEddaAFavour(sandbox);
  await sandbox.press("Social");
  const amounts = page.getByRole("list", { name: "Ledger of like" }).locator(".amount");
  const numbers = (await amounts.allTextContents()).map((text) => Number(text.replace("=", "")));
  const total = numbers.pop() ?? 0;
  expect(total).toBeGreaterThan(4);
  expect(numbers.filter(Number.isFinite).reduce((sum, term) => sum + term)).toBeCloseTo(total, 1);

  await page.getByText("What is my reputation?").click();
  const raiders = page.locator(".reputation li").filter({ has: page.locator(".gauge.below") });
  await expect(raiders).toHaveCount(1);
  await expect(page.locator(".graph .arrow.below").first()).toBeVisible();
  await expectNoSeriousFindings(sandbox);

  await page.getByLabel("Skip…").selectOption("100 days");
  await expect(amounts.last()).toHaveText("= 0");
  await expect(raiders).toHaveCount(0);
});

test("an NPC answers a topic, and remembers having told it", async ({ sandbox, page }) => {
  await sandbox.load(`
    map open 9 by 5
    faction town { knows temple "It is north of here." }
    actor ann : creature at (2, 2) { member of town }
    player you : creature at (4, 2)`);
  await page.getByLabel("Ask ann about…").selectOption("temple");
  await sandbox.stepUntil(sandbox.log, 'ann says "It is north of here."');
  await page.getByLabel("Ask ann about…").selectOption("temple ✓");
  await sandbox.stepUntil(sandbox.log, "As I said");
});

test("facts can be sorted, filtered, edited, added and forgotten", async ({ sandbox, page }) => {
  await sandbox.load(`
    map open 9 by 5
    actor ann : creature at (2, 2) { memory 3; pursue recollect() once }
    actor ben : creature at (1, 2)
    goal recollect { remember(ben, "owes", 30); remember(ben, "age", 7) }`);
  await sandbox.step();
  await sandbox.press("Memory");
  const rows = sandbox.details.locator("tbody tr");
  await expect(rows).toHaveText([/age\s*new\s*7/, /owes\s*new\s*next to go\s*30/]);
  await expectNoSeriousFindings(sandbox);
  await sandbox.press("Value");
  await sandbox.press("Value");
  await expect(rows).toHaveText([/owes/, /age/]);

  await sandbox.press("30");
  await page.getByLabel("Value of ben owes").fill('[1, "<b>"]');
  await page.keyboard.press("Enter");
  await page.getByLabel("Filter the memory").fill("OWES");
  await expect(rows).toHaveText([/\[1, "<b>"\]/]);
  await sandbox.press("Forget this fact");
  await expect(rows).toHaveCount(0);

  await page.getByLabel("Filter the memory").fill("");
  for (const [field, text] of Object.entries({ about: "ben", key: "mood", value: "very cross" })) {
    await page.getByLabel(`New fact: ${field}`).fill(text);
  }
  await sandbox.press("Add");
  await expect(rows.filter({ hasText: "mood" })).toContainText('"very cross"');
});

test("an effect added to a live creature changes what it wants and does", async ({ sandbox, page }) => {
  await sandbox.load(`
    map open 9 by 5
    status on_fire
    effect ignite: for 1 ap, apply on_fire to self
    actor imp : creature at (2, 2) { has ignite; pursue use_effects() }`);
  await sandbox.press("Wants");
  await sandbox.step(5);
  await expect(page.locator("li.entry")).toContainText("it would do no good now");

  await page.getByLabel("A new effect").fill("while self is on_fir, gain damage * 5");
  await sandbox.press("Add");
  await expect(sandbox.notice).toContainText("did you mean on_fire?");
  await page.getByLabel("A new effect").fill("while self is on_fire, gain damage * 5");
  await sandbox.press("Add");
  await expect(page.getByRole("list", { name: "Derived wants" })).toContainText("to be on fire");
  await expect(page.getByRole("img", { name: "2 tickets" })).toBeVisible();
  await expect(page.locator("li.entry")).toContainText("forecast: it has better stats");
  await expectNoSeriousFindings(sandbox);

  const damage = page.locator(".stats tr").filter({ hasText: "damage" });
  await sandbox.stepUntil(damage, "×5");
  await expect(page.locator(".raffle")).toContainText("It drew ignite");
  await sandbox.button("Remove this effect").last().click();
  await expect(damage).not.toContainText("×5");
});

test("a rolled creature joins the arena, and its text joins the scenario", async ({ sandbox, page }) => {
  await sandbox.open("arena");
  await sandbox.press("Wants");
  await sandbox.press("Roll a new creature");
  await expect(sandbox.summary.getByRole("heading")).toHaveText("beast_1");
  await expect(page.locator(".effects")).toContainText("from its jaws");
  await sandbox.press("Code");
  await expect.poll(() => sandbox.text()).toMatch(/actor beast_1 :/);
});
