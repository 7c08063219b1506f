// The tick of tests/crowds/guards.glass: the npm package against Yuka with mistreevous.

import { World } from "./glassmind.ts";
import { figure, median, printTable, time } from "./report.ts";
import { ghostly, realistic } from "./scenarios.ts";
import { YukaGuards } from "./yuka-guards.ts";

const WARM_UP = 300;
const ROUNDS = 9;
const TICKS_IN_LAP = 30;

export async function measureGuards(): Promise<void> {
  const text = realistic("guards");
  const [ours, solid, peer] = [await World.load(ghostly(text)), await World.load(text), new YukaGuards(text)];
  const contestants = [
    { name: "Ours, with `radius 0`", world: ours, arrests: () => Number(ours.get("arrests")) },
    { name: "Ours, with solid bodies", world: solid, arrests: () => Number(solid.get("arrests")) },
    { name: "Yuka with `mistreevous`", world: peer, arrests: () => peer.arrests },
  ].map((contestant) => ({ ...contestant, laps: [] as number[] }));
  const run = (world: { step(): unknown }, ticks: number) =>
    time(() => {
      for (let tick = 0; tick < ticks; tick++) world.step();
    }) / ticks;

  for (const { world } of contestants) run(world, WARM_UP);
  for (let round = 0; round < ROUNDS; round++) {
    for (const { world, laps } of contestants) laps.push(run(world, TICKS_IN_LAP));
  }
  const first = median(contestants[0]?.laps ?? []);
  printTable("900 guards and 100 thieves", [
    ["", "A tick", "Times the first", "Arrests"],
    ...contestants.map(({ name, laps, arrests }) => [name, `${figure(median(laps))} ms`, figure(median(laps) / first), figure(arrests())]),
  ]);
}
