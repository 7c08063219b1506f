// One crowd in a thread of its own, so that it has a fresh heap. It runs ticks when it is asked to.

import { parentPort, workerData } from "node:worker_threads";

import { memory, World } from "./glassmind.ts";
import { time } from "./report.ts";
import { CROWD, ghostly } from "./scenarios.ts";
import { YukaCrowd } from "./yuka.ts";

export interface Crowd {
  engine: "ours" | "yuka";
  actors: number;
  side: number;
}

export interface Lap {
  /** The mean time of a tick, in milliseconds. */
  tick: number;
  /** What the WebAssembly's memory has grown by since before the world was made. It never shrinks. */
  bytes: number;
}

interface Runner {
  step(): void;
  bytes(): number;
}

async function ours({ actors, side }: Crowd): Promise<Runner> {
  const heap = await memory();
  const before = heap.buffer.byteLength;
  // Yuka's agents pass through each other.
  const text = ghostly(CROWD)
    .replace("crowd 1000 ", `crowd ${actors} `)
    .replace("256 by 256", `${side} by ${side}`);
  const world = await World.load(text);
  if (world.positions().xy.length !== 2 * actors) throw new Error(`the crowd is not of ${actors}`);
  return { step: () => world.step(), bytes: () => heap.buffer.byteLength - before };
}

function yuka({ actors, side }: Crowd): Runner {
  const crowd = new YukaCrowd(actors, side);
  return { step: () => crowd.step(), bytes: () => NaN };
}

const crowd = workerData as Crowd;
const runner = crowd.engine === "ours" ? await ours(crowd) : yuka(crowd);
parentPort?.on("message", (ticks: number) => {
  const spent = time(() => {
    for (let tick = 0; tick < ticks; tick++) runner.step();
  });
  parentPort?.postMessage({ tick: spent / ticks, bytes: runner.bytes() } satisfies Lap);
});
