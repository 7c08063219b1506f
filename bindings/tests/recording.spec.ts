// The flight recorder, and goals as data.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { World, type WorldEvent } from "glassmind";

const SCENARIO = `
map open 12 by 6
external define light = 1
external goal shoot(x, power = 2) { wait 0.3s }
goal volley(x) { state aiming { do shoot(x) } }
kind coin : item
actor bob : creature at (1, 1) { pursue wander() }
player you : creature at (6, 1)
`;

test("a recording that is made in WebAssembly replays natively to the game's hash", async () => {
  const world = await World.load(SCENARIO);
  world.step(4);
  world.record();
  world.drive("bob");
  world.provide("shoot", (request) => request.finish("hit"));
  for (let tick = 0; tick < 30; tick++) {
    if (tick === 5) world.pursue("bob", "volley", { args: [world.body("you")], priority: 5 });
    if (tick === 9) world.edit(SCENARIO.replace("wander()", "go_to((9, 4))"));
    if (tick === 12) world.spawn("coin", { x: 3, y: 3 });
    world.supply("light", tick / 30);
    world.step();
    const [{ ids, xy }, { x, y }] = [world.velocities(), world.body("bob")];
    world.moveAll(ids, [x + xy[0]! / 30, y + xy[1]! / 30]);
  }
  const path = test.info().outputPath("game.glassrec");
  writeFileSync(path, world.recording());
  const printed = execFileSync(process.env.GLASSMIND_COMMAND ?? "target/debug/glassmind", ["resume", path, "--json"], { encoding: "utf8" });
  expect(JSON.parse(printed)).toMatchObject({ tick: 34, hash: world.hash() });
});

test("the recorder is off until it is started, and refuses a span that it cannot keep", async () => {
  const world = await World.load(SCENARIO);
  expect(() => world.recording()).toThrow("call record()");
  for (const seconds of [-1, 3601]) expect(() => world.record(seconds)).toThrow(RangeError);
  expect(() => world.record(NaN)).toThrow(TypeError);
  expect(world.isRecording).toBe(false);
  world.record(3600);
  expect([world.isRecording, (await World.restore(world.save())).isRecording]).toEqual([true, false]);
  world.stopRecording();
  expect(world.isRecording).toBe(false);
});

test("goals and their steps come with their actor, name, arguments and reason", async () => {
  const [world, log] = [await World.load(SCENARIO.replace("pursue wander()", "")), new Array<WorldEvent>()];
  for (const type of ["goal", "step"] as const) world.on(type, (event) => log.push(event));
  world.provide("shoot", (request) => request.fail("no arrows"));
  world.pursue("bob", "volley", { args: [{ id: 1 }] });
  world.step(2);
  const [volley, shoot] = [{ type: "goal", entity: 0, goal: "volley" }, { type: "step", entity: 0, goal: "shoot", args: [{ id: 1 }, 2], depth: 1 }];
  const reason = { code: "stated", words: "no arrows" };
  expect(log).toMatchObject([
    { ...volley, change: "started", args: [{ id: 1 }], depth: 0, text: "bob starts volley(you)" },
    { ...volley, change: "entered", state: "aiming" },
    { ...shoot, change: "started" },
    { ...shoot, change: "failed", reason },
    { ...volley, change: "failed", args: [{ id: 1 }], reason },
  ]);
});
