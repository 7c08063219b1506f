import { readFile } from "node:fs/promises";
import { Designer } from "./designer.ts";
import { expect, test } from "./sandbox.ts";

const STATES = "patrolling alerted chasing attacking searching returning resting eating calling fleeing hiding reporting".split(" ");
const CONDITIONS = ["sees(you)", "self.hp < 3", "distance(you) < 2", "since_seen(you) > 5s", "state_time() > 8s"];

/** A ring of 12 states, with 13 more arrows across it. */
const TANGLE = `map open 16 by 9
player you : creature at (14, 7)
actor bob : creature at (2, 2) { vision 60 range 4; pursue tangle() }
goal tangle {
${STATES.map((state, at) => {
  const across = (at ? [[5, 3, 11, 4][at % 4] ?? 0] : [5, 7]).map((far) => `when ${CONDITIONS[(at + far) % 5]} goto ${STATES[(at + far) % 12]}`);
  return `  state ${state} { ${across.join("; ")}; do look_around(); goto ${STATES[(at + 1) % 12]} }`;
}).join("\n")}
}
`;

const ROUNDS = `map open 12 by 5
actor bob : creature at (1, 2) { pursue rounds() }
goal rounds {
  // <b>Out</b> first.
  state out { boost curve(state_time(), [(0, 0), (10, 10)]); say "<b>&"; wait 1s; goto back }
  state back { wait 2s; goto out }
  state spare { wait 3s; repeat }
}
`;

test("a chart of 12 states and 25 arrows is whole and legible, and no arrow crosses a box", async ({ sandbox, page }) => {
  const designer = new Designer(sandbox);
  await page.setViewportSize({ width: 1440, height: 900 });
  await sandbox.load(TANGLE);
  await designer.openGoal("tangle");
  await expect(page.locator("[data-state]")).toHaveCount(12);
  await expect(page.locator("[data-arrow]")).toHaveCount(25);
  const found = await designer.board.evaluate((board) => {
    const [room, faces] = [board.getBoundingClientRect(), [...board.querySelectorAll(".face")].map((it) => it.getBoundingClientRect())];
    const boxes = [...board.querySelectorAll(".node .face")].map((it) => it.getBoundingClientRect());
    const meet = (a: DOMRect, b: DOMRect) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const crosses = (path: SVGPathElement) => {
      for (let along = 4; along < path.getTotalLength(); along += 4) {
        const { x, y } = path.getPointAtLength(along).matrixTransform(path.getScreenCTM() ?? undefined);
        if (boxes.some((box) => meet(box, new DOMRect(x, y)))) return true;
      }
      return false;
    };
    return {
      outside: faces.filter((it) => it.left < room.left || it.right > room.right || it.top < room.top || it.bottom > room.bottom).length,
      covered: faces.filter((one) => faces.some((other) => other !== one && meet(one, other))).length,
      crossing: [...board.querySelectorAll<SVGPathElement>(".shaft")].filter(crosses).length,
      smallestType: Math.min(...[...board.querySelectorAll("text")].map((it) => parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM()?.a ?? 0))),
    };
  });
  expect(found).toMatchObject({ outside: 0, covered: 0, crossing: 0 });
  expect(found.smallestType).toBeGreaterThanOrEqual(10);
});

test("a chart is rewound, rearranged and exported, by mouse and by keyboard", async ({ sandbox, page }) => {
  const designer = new Designer(sandbox);
  await sandbox.load(ROUNDS);
  await sandbox.step(25);
  await designer.show("Goals");
  await designer.goal("rounds").press("Enter");
  await designer.arrow("From out to back").click();
  await expect(sandbox.clock).toHaveText("0:01.1");

  await page.locator(".grip.chosen[data-end=head]").dragTo(designer.state("spare"));
  await expect(designer.arrow("From out to spare")).toBeVisible();
  await designer.state("out").press("Shift+ArrowLeft");
  await page.keyboard.press("Control+c");
  await page.keyboard.press("Control+v");
  await expect(designer.state("out_2")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("Control+z");
  await expect(designer.state("out_2")).toBeHidden();

  await designer.state("out").press("Enter");
  await expect(designer.details).toBeFocused();
  await designer.details.getByRole("button", { name: "Point 2" }).press("ArrowUp");
  await expect(designer.details).toContainText(/Now [\d.]+ gives/);

  const download = page.waitForEvent("download");
  await sandbox.press("Export as SVG");
  const file = await readFile(await (await download).path(), "utf8");
  expect(await page.evaluate((svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent, file)).toContain("say “<b>&”");
  expect(await designer.text("Goals")).toMatch(/\/\/ <b>Out<\/b> first.\n {2}\/\/ @at -?\d+ -?\d+\n {2}state out .*\(10, 11\).*goto spare/);
});
