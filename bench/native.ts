// The native engine: beside a build of 0.1.0, and against itself where it used to fall off a cliff.

import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { figure, median, printTable, progress } from "./report.ts";
import { COURIERS, CROWD, REALISTIC, realistic, rush, SPELLINGS, tenfold, wanderers } from "./scenarios.ts";

const WARM_UP = 100;
const ROUNDS = 9;

let serial = 0;

/** One world in a process of `bench/native/ticks.rs`. */
class NativeWorld {
  readonly #process;
  readonly #answers;
  bytes = NaN;

  constructor(program: string, text: string) {
    const file = `target/bench/${serial++}.glass`;
    writeFileSync(file, text);
    this.#process = spawn(program, [file], { stdio: ["pipe", "pipe", "inherit"] });
    this.#answers = createInterface(this.#process.stdout)[Symbol.asyncIterator]();
  }

  /** Gives the mean time of a tick, in milliseconds. */
  async run(ticks: number): Promise<number> {
    this.#process.stdin.write(`${ticks}\n`);
    const answer = await this.#answers.next();
    const [spent = NaN, bytes = NaN, errors] = String(answer.value).split(" ").map(Number);
    if (errors !== 0) throw new Error("the scenario met an error");
    this.bytes = bytes;
    return spent / ticks;
  }

  stop(): void {
    this.#process.stdin.end();
  }
}

/** Each one's tick. They take turns of a second or two, so that a slow spell of the machine hits them all. */
async function race(worlds: NativeWorld[], ticksInLap = 20): Promise<number[]> {
  const laps = worlds.map((): number[] => []);
  for (const world of worlds) await world.run(WARM_UP);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, world] of worlds.entries()) laps[at]?.push(await world.run(ticksInLap));
  }
  for (const world of worlds) world.stop();
  return laps.map(median);
}

export async function measureRealistic(program: string, released: string): Promise<void> {
  const rows = [["Scenario", "0.1.0", "Now", "Times faster", "Ten times the actors", "Times as much"]];
  let product = 1;
  for (const name of [...REALISTIC, "crowd"]) {
    progress(name);
    const text = name === "crowd" ? CROWD : realistic(name);
    const worlds = [new NativeWorld(released, text), new NativeWorld(program, text), new NativeWorld(program, tenfold(text))];
    const [old = NaN, now = NaN, large = NaN] = await race(worlds, 10);
    if (name !== "crowd") product *= old / now;
    rows.push([name, `${figure(old)} ms`, `${figure(now)} ms`, figure(old / now), `${figure(large)} ms`, figure(large / now)]);
  }
  printTable(`A tick of 1,000 actors. The four realistic ones are ${figure(product ** (1 / REALISTIC.length))} times faster in the geometric mean`, rows);
}

export async function measureCliffs(program: string): Promise<void> {
  const start = (text: string) => new NativeWorld(program, text);
  const rows = [["Work", "Against", "Times as much"]];

  progress("spellings and doors");
  const [plain = NaN, ...spelt] = await race([CROWD, ...SPELLINGS.map(([, text]) => text)].map(start));
  SPELLINGS.forEach(([name], at) => rows.push([name, "`crowd.glass`", figure((spelt[at] ?? NaN) / plain)]));
  const [bare = NaN, doored = NaN] = await race([0, 2000].map(wanderers).map(start));
  rows.push(["2,000 doors that no route comes near", "None", figure(doored / bare)]);

  const places = { "one place": "(300, 300)", "361 places": "random_spot((300, 300), 9)" };
  for (const [name, place] of Object.entries(places)) {
    progress(`10,000 set off for ${name}`);
    const world = start(rush(place));
    const first = await world.run(10);
    const [ordinary = NaN] = await race([world], 10);
    rows.push([`The first second of 10,000 who set off for ${name}`, "A later second", figure(first / ordinary)]);
  }
  printTable("Cliffs", rows);

  progress("couriers");
  const [couriers, sizes] = [start(COURIERS), ["Memory"]];
  const minutes = [5, 10, 15, 20];
  for (const [lap, minute] of minutes.entries()) {
    await couriers.run(600 * (minute - (minutes[lap - 1] ?? 0)));
    sizes.push(`${figure(couriers.bytes / 1e6)} MB`);
  }
  couriers.stop();
  printTable("1,000 couriers as time passes", [["Simulated minutes", ...minutes.map(String)], sizes]);
}
