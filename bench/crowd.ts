// The tick of tests/acceptance/crowd.glass: the npm package against Yuka, and against itself.

import { once } from "node:events";
import { Worker } from "node:worker_threads";

import type { Crowd, Lap } from "./contestant.ts";
import { figure, median, printTable, progress } from "./report.ts";

const MINUTE = 600;
/** Yuka needs a quarter of an hour or more for five minutes of 10,000. By now its memories are full. */
const SHORT_WARM_UP = MINUTE / 4;
/** The crowds take turns, so that a slow spell of the machine hits them all. */
const ROUNDS = 9;

class Contestant {
  readonly #worker: Worker;
  readonly #laps: Lap[] = [];

  constructor(
    readonly crowd: Crowd,
    readonly ticksInLap: number,
  ) {
    this.#worker = new Worker(new URL("./contestant.js", import.meta.url), { workerData: crowd });
  }

  async run(ticks: number): Promise<Lap> {
    this.#worker.postMessage(ticks);
    const [lap] = (await once(this.#worker, "message")) as [Lap];
    return lap;
  }

  async lap(): Promise<void> {
    this.#laps.push(await this.run(this.ticksInLap));
  }

  get tick(): number {
    return median(this.#laps.map((lap) => lap.tick));
  }

  get bytes(): number {
    return this.#laps.at(-1)?.bytes ?? NaN;
  }

  async stop(): Promise<void> {
    await this.#worker.terminate();
  }
}

async function warmedUp(crowd: Crowd, ticksInLap: number, ticks = 5 * MINUTE): Promise<Contestant> {
  const { engine, actors, side } = crowd;
  progress(`${engine}: ${figure(actors)} on ${side} by ${side}, for ${ticks / 10} simulated seconds`);
  const contestant = new Contestant(crowd, ticksInLap);
  await contestant.run(ticks);
  return contestant;
}

export async function measureCrowd(isFull: boolean): Promise<void> {
  const [small, dense, wide] = [
    { actors: 1000, side: 256 },
    { actors: 10_000, side: 256 },
    { actors: 10_000, side: Math.round(256 * Math.sqrt(10)) },
  ] as const;
  const ourSmall = await warmedUp({ engine: "ours", ...small }, 100);
  const ourDense = await warmedUp({ engine: "ours", ...dense }, 20);
  const ourWide = await warmedUp({ engine: "ours", ...wide }, 20);
  const yukaSmall = await warmedUp({ engine: "yuka", ...small }, 30);
  const yukaDense = await warmedUp({ engine: "yuka", ...dense }, 3, isFull ? 5 * MINUTE : SHORT_WARM_UP);
  const all = [ourSmall, yukaSmall, ourDense, yukaDense, ourWide];
  for (let round = 0; round < ROUNDS; round++) {
    for (const contestant of all) await contestant.lap();
  }

  const race = (ours: Contestant, yuka: Contestant) => [
    figure(ours.crowd.actors),
    `${figure(ours.tick)} ms`,
    `${figure(yuka.tick)} ms`,
    figure(yuka.tick / ours.tick),
  ];
  printTable("A tick of the crowd on 256 by 256", [
    ["Actors", "Ours", "Yuka", "Times faster"],
    race(ourSmall, yukaSmall),
    race(ourDense, yukaDense),
  ]);

  const megabytes = (bytes: number) => `${figure(bytes / 1e6)} MB`;
  printTable("Ten times the actors at the same density", [
    ["", "1,000 on 256 by 256", `10,000 on ${wide.side} by ${wide.side}`, "Times as much"],
    ["A tick", `${figure(ourSmall.tick)} ms`, `${figure(ourWide.tick)} ms`, figure(ourWide.tick / ourSmall.tick)],
    ["Memory", megabytes(ourSmall.bytes), megabytes(ourWide.bytes), figure(ourWide.bytes / ourSmall.bytes)],
  ]);

  const [minutes, sizes] = [[10, 20, 30, 40], ["Memory"]];
  let ticks = 5 * MINUTE + ROUNDS * ourSmall.ticksInLap;
  for (const minute of minutes) {
    sizes.push(megabytes((await ourSmall.run(minute * MINUTE - ticks)).bytes));
    ticks = minute * MINUTE;
  }
  printTable("1,000 actors as time passes", [["Simulated minutes", ...minutes.map(String)], sizes]);
  await Promise.all(all.map((contestant) => contestant.stop()));
}
