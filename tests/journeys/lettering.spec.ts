import { expect, test } from "./sandbox.ts";

const HUDDLE = `map open 16 by 9
room market_square from (5, 3) to (11, 7)
kind gossip : creature {
  show hp; show "hp {self.hp}"
  every 0.5s { say "Have you heard what the miller said?"; noise "clatter" at self.position range 3 }
  pursue look_around()
}
actor agnes : gossip at (6, 4)
actor bartholomew : gossip at (7, 4)
actor cecily : gossip at (6, 5)
actor dunstan : gossip at (7, 3)
`;

test("no text on the map covers another, with a heat map under it", async ({ page, sandbox }) => {
  await sandbox.load(HUDDLE);
  await sandbox.select("agnes");
  await sandbox.press("Debug");
  await page.getByLabel("New watch").fill("distance(place)");
  await sandbox.press("Watch");
  await sandbox.step(7);
  await sandbox.picture();
  const texts = await sandbox.canvas.evaluate(async (canvas: HTMLCanvasElement) => {
    const [pen, texts] = [canvas.getContext("2d")!, new Array<{ text: string; x: number; y: number; width: number }>()];
    pen.fillText = (text, x, y) => text && texts.push({ text, x, y, width: pen.measureText(text).width });
    window.dispatchEvent(new KeyboardEvent("keydown", { key: "," }));
    while (texts.length === 0) await new Promise(requestAnimationFrame);
    return texts;
  });
  expect(texts.filter(({ text }) => text.startsWith("Have you"))).toHaveLength(4);
  expect(texts.map(({ text }) => text)).toContain("distance(place): 0");
  const overlaps = texts.flatMap((a, index) =>
    texts.slice(0, index).filter((b) => Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < 10),
  );
  expect(overlaps).toEqual([]);

  await sandbox.press("Draw it on the map");
  await expect(sandbox.button("Draw it on the map")).toHaveAttribute("aria-pressed", "false");
});

test("no tab of the inspector breaks a word, in a wide font or a narrow window", async ({ page, sandbox }) => {
  await sandbox.open("bakery");
  await sandbox.select("finn");
  await sandbox.step(60);
  await page.addStyleTag({ content: `:root { --font: "DejaVu Sans", Verdana, sans-serif !important }` });
  await page.setViewportSize({ width: 1024, height: 768 });
  for (const tab of await page.locator(".inspector .tabs button").all()) {
    await tab.click();
    await expect(tab).toHaveAttribute("aria-pressed", "true");
    const broken = await page.locator(".inspector").evaluate((inspector) => {
      const [walker, range, words] = [document.createTreeWalker(inspector, NodeFilter.SHOW_TEXT), new Range(), new Array<string>()];
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        for (const { 0: word, index } of node.textContent!.matchAll(/\w+/g)) {
          range.setStart(node, index);
          range.setEnd(node, index + word.length);
          if (new Set(Array.from(range.getClientRects(), (line) => line.top)).size > 1) words.push(word);
        }
      }
      return words;
    });
    expect(broken, await tab.innerText()).toEqual([]);
  }
});
