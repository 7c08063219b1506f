// The built package, as a game in Node uses it.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { type Request, ScenarioError, World, type WorldEvent } from "glassmind";

const SCENARIO = `
title "Yard"
map open 12 by 6
room porch from (9, 4) to (11, 5)
var result = none
external define light = 1
external goal shoot(x) { wait 0.3s; finish "stand-in" }
goal volley(x) { result = do shoot(x) else { result = "failed" } }
kind coin : item
kind guard : creature { persistent; var glare = 0; every 0.1s { self.glare = light() }; on noise(where) { say "Hark!" } }
actor bob : guard at (1, 1)
player you : creature at (6, 1)
thing penny : coin at (6, 3)
command whistle(where) { noise "whistle" at where range 20; bob.remember(you, "rude", true) }
`;

async function shooting(): Promise<[World, Request]> {
  const [world, requests] = [await World.load(SCENARIO), new Array<Request>()];
  world.provide("shoot", (request) => requests.push(request));
  world.pursue("bob", "volley", { args: [{ name: "you" }] });
  world.step(10);
  expect(requests).toHaveLength(1);
  return [world, requests[0]!];
}

test("a body's appearance follows its `colour` and `show` lines", async () => {
  const world = await World.load(`actor ann : creature at (1, 1) { colour if self.hp < 5 then "red" else none; show hp; show 1 / self.hp }`);
  world.set("hp", 4, "ann");
  const readouts = [
    { name: "hp", text: "4", share: 0.4 },
    { name: "1 / self.hp", text: "0.25", share: null },
  ];
  expect(world.appearance("ann")).toEqual({ icon: null, colour: "red", readouts, errors: [] });
});

test("a game spawns, orders, builds and reads positions in bulk", async () => {
  const world = await World.load(SCENARIO);
  expect([world.title, world.width, world.height, world.warnings, world.ending]).toEqual(["Yard", 12, 6, [], null]);
  const rookie = world.spawn("guard", { x: 1, y: 4 }, 90);
  world.pursue(rookie, "go_to", { args: [{ x: 4, y: 4 }], priority: 2 });
  world.order("you", { type: "take", item: "penny" });
  world.setTerrain({ x: 3, y: 1 }, "wall");
  world.step();
  expect([world.terrain({ x: 3, y: 1 }), world.sees("bob", "you")]).toEqual(["wall", false]);
  expect(world.explain("bob")).toMatch(/does not see you, .* hidden by a wall at \(3, 1\)/);
  expect(world.cone("bob").length).toBeGreaterThan(20);
  world.step(29);
  expect(world.body("penny").carrier).toBe(world.body("you").id);
  expect(world.body("GUARD#1")).toEqual({
    ...{ id: rookie, name: "guard#1", kind: "guard", x: 4, y: 4, heading: 0, gaze: 0 },
    ...{ isAlive: true, isCreature: true, isPlayer: false, carrier: null, activity: null },
  });
  world.remove("penny");
  expect([world.tick, world.has("penny")]).toEqual([30, false]);
  const { ids, xy, headings } = world.positions();
  expect(ids).toEqual(new Uint32Array([0, 1, rookie]));
  expect(xy).toEqual(new Float64Array([1, 1, 6, 3, 4, 4]));
  expect(headings).toEqual(new Float64Array([0, 270, 0]));
});

test("listeners get events with their details and text, and may change the world", async () => {
  const [world, log] = [await World.load(SCENARIO), new Array<WorldEvent>()];
  const stop = world.on("*", (event) => log.push(event));
  world.on("said", () => world.spawn("coin", { x: 0, y: 0 }));
  world.order("you", { type: "command", name: "whistle", at: [{ x: 2, y: 2 }] });
  world.step(2);
  expect(log[0]).toMatchObject({ type: "noise", tick: 0, entity: 1, what: "whistle", at: { x: 2, y: 2 }, range: 20 });
  expect(log).toContainEqual({ type: "said", tick: 1, entity: 0, text: 'bob says "Hark!"', words: "Hark!", to: null });
  expect(log).toContainEqual({ type: "spawned", tick: 1, entity: 3, text: "coin#1 appears" });
  stop();
  world.remove("bob");
  expect(log.filter(({ type }) => type === "removed")).toEqual([]);
});

test("a listener that throws keeps nothing from the others", async () => {
  const [world, heard] = [await World.load(SCENARIO), new Array<string>()];
  world.on("noise", () => {
    throw new Error("oops");
  });
  world.on("noise", ({ what }) => heard.push(what));
  for (const what of ["bang", "crash"]) expect(() => world.noise(what, { x: 1, y: 1 }, 3)).toThrow("oops");
  expect(heard).toEqual(["bang", "crash"]);
});

test("values of every sort go in and come back", async () => {
  const world = await World.load(SCENARIO);
  const value = [null, true, 1.5, "none", "🦊 <b>", { x: 1, y: 2 }, { id: 1 }, { name: "porch" }, [[]]];
  world.set("result", value);
  world.set("hp", 4, "bob");
  world.supply("light", 0.5, "bob");
  world.step();
  expect([world.get("result"), world.get("hp", "bob"), world.get("glare", "bob")]).toEqual([value, 4, 0.5]);
});

test("a request is answered once", async () => {
  const [world, request] = await shooting();
  expect(request).toMatchObject({ actor: 0, goal: "shoot", args: [{ id: 1 }] });
  expect([request.finish("hit"), request.fail(), request.signal.aborted]).toEqual([true, false, false]);
  world.step();
  expect(world.get("result")).toBe("hit");
});

test("a request that nobody waits on any more is aborted", async () => {
  const [world, request] = await shooting();
  world.standIn("shoot");
  world.step(5);
  expect([request.signal.aborted, request.finish("late"), world.get("result")]).toEqual([true, false, "stand-in"]);
});

test("a provider that throws fails its request", async () => {
  const world = await World.load(SCENARIO);
  world.provide("shoot", () => {
    throw new Error("no bow");
  });
  world.pursue("bob", "volley", { args: [null] });
  expect(() => world.step()).toThrow("no bow");
  world.step();
  expect(world.get("result")).toBe("failed");
});

test("a save made in mid-request asks its new provider, and runs on alike", async () => {
  const [world, request] = await shooting();
  const restored = await World.restore(world.save());
  expect(() => restored.step()).toThrow("saved with the game doing `shoot`");
  restored.provide("shoot", (again) => again.id === request.id && again.finish(3));
  request.finish(3);
  for (const each of [world, restored]) each.step(5);
  expect([restored.get("result"), restored.hash()]).toEqual([3, world.hash()]);
});

test("the first release's save opens", async () => {
  const world = await World.restore(readFileSync("tests/formats/save-1.glassave", "utf8"));
  world.step(60);
  expect(world.body("porter")).toMatchObject({ x: 17, y: 1 });
});

test("persistent memory passes to a new world", async () => {
  const [world, next] = [await World.load(SCENARIO), await World.load(SCENARIO)];
  world.order("you", { type: "command", name: "whistle", at: [{ x: 2, y: 2 }] });
  next.loadMemories(world.memories());
  expect(next.memories()).toContain("rude");
});

test("kept memory passes through a level that lacks its owner, or whom it is about", async () => {
  const first = await World.load(SCENARIO);
  first.order("you", { type: "command", name: "whistle", at: [{ x: 2, y: 2 }] });
  for (const level of ["player you : creature at (1, 1)", "actor bob : creature at (1, 1) { persistent }"]) {
    const between = await World.load(level);
    between.loadMemories(first.memories());
    between.step(5);
    const last = await World.load(`${SCENARIO} command recollect { result = bob.recall(you, "rude") }`);
    last.loadMemories((await World.restore(between.save())).memories());
    last.order("you", { type: "command", name: "recollect" });
    expect(last.get("result"), level).toBe(true);
  }
});

test("each event is told once, and an error in a starting value waits for the first step", async () => {
  const [world, told] = [await World.load(`${SCENARIO} var broken = [1][3]`), new Array<string>()];
  world.noise("unheard", { x: 11, y: 5 }, 0);
  for (const type of ["error", "noise", "removed"] as const) world.on(type, (event) => told.push(event.type));
  world.remove("penny");
  world.noise("bang", { x: 11, y: 5 }, 0);
  world.moveAll([0], [2, 2]);
  world.step(2);
  expect(told).toEqual(["removed", "noise", "error"]);
});

test("a driven body goes only where the game moves it", async () => {
  const world = await World.load(SCENARIO);
  world.drive("bob");
  world.pursue("bob", "go_to", { args: [{ x: 1, y: 3 }] });
  world.step(3);
  expect(world.velocities()).toEqual({ ids: new Uint32Array([0]), xy: new Float64Array([0, 2]) });
  expect(world.body("bob")).toMatchObject({ x: 1, y: 1, activity: "go_to" });
  world.moveAll([1, 0], [6, 1, 1, 3], [0, 45]);
  world.step();
  expect(world.body("bob")).toMatchObject({ x: 1, y: 3, heading: 45, activity: null });
});

test("mistakes in a scenario come with their places", async () => {
  const broken = "map open 5 by 5\nactor a : creture at (1, 1)";
  const diagnostics = [{ severity: "error", code: "unknown-name", line: 2, column: 11, message: "unknown kind `creture`", hint: "did you mean `creature`?" }];
  await expect(World.load(broken)).rejects.toMatchObject({ name: "ScenarioError", diagnostics });
  const world = await World.load(SCENARIO);
  expect(() => world.edit(broken)).toThrow(ScenarioError);
  world.edit(`${SCENARIO} goal hop { place self at (3, 3) }`);
  world.pursue("bob", "hop");
  world.step();
  expect(world.body("bob")).toMatchObject({ x: 3, y: 3 });
});

test("the seed decides the run", async () => {
  const hashes = [5, 5, 6].map(async (seed) => (await World.load("crowd 9 creature anywhere", { seed })).hash());
  const [first, same, other] = await Promise.all(hashes);
  expect([same === first, other === first]).toEqual([true, false]);
});

test("a bad argument of any type, in any place, throws a readable error and changes nothing", async () => {
  const loop: unknown[] = [];
  loop.push(loop, loop);
  const trap = {
    get id(): never {
      throw new Error("this getter must be left");
    },
    get x(): never {
      throw new Error("this getter must be left");
    },
  };
  const bad: unknown[] = [NaN, Infinity, 7n, Symbol(), { x: "1", y: 2 }, { id: -1 }, { id: 0.5 }, loop, [undefined], trap, new BigInt64Array(1)];
  const [at, listener] = [{ x: 2, y: 2 }, () => undefined];
  const calls: Record<string, unknown[]> = {
    ...{ step: [1], skip: [1], on: ["said", listener], terrain: [at], has: ["bob"], body: ["bob"], sees: [0, 1], cone: [0] },
    ...{ explain: [0], get: ["hp", 0], set: ["hp", 5, 0], spawn: ["coin", at, 0], remove: [2], place: [0, at] },
    ...{ order: [1, { type: "stop" }], pursue: [0, "wander", { priority: 1 }], drop: [0, "wander"], reveal: [0, 1] },
    ...{ noise: ["bang", at, 3], setTerrain: [at, "bush"], edit: [SCENARIO], provide: ["shoot", listener] },
    ...{ supply: ["light", 1, 0], standIn: ["light"], drive: [0, true], move: [0, at, 0], moveAll: [[0], [2, 2], [0]], loadMemories: [null] },
  };
  for (const [name, good] of Object.entries(calls)) {
    const world = await World.load(SCENARIO);
    const call = (args: unknown[]) => (world as unknown as Record<string, (...args: unknown[]) => unknown>)[name]?.(...args);
    const before = world.hash();
    for (const place of good.keys()) {
      for (const [index, value] of bad.entries()) {
        expect(() => call(good.with(place, value)), `${name}, argument ${place}, value ${index}`).toThrow(/must be|may hold at most/);
      }
    }
    expect(world.hash(), name).toBe(before);
    call(good);
    world.step();
  }
  for (const value of [...bad, undefined, null, 3]) {
    await expect(World.load(value as string)).rejects.toThrow("the scenario must be a string");
    await expect(World.load("", { seed: value ?? -1, ...(value === 3 && { sead: 3 }) } as object)).rejects.toThrow("must be");
    await expect(World.restore(value as string)).rejects.toThrow("the save must be a string");
  }
});

test("what cannot be done is refused in words, and changes nothing", async () => {
  const [world, request] = await shooting();
  const [before, events] = [world.hash(), new Array<WorldEvent>()];
  world.on("*", (event) => events.push(event));
  const refusals: [() => unknown, string][] = [
    [() => world.spawn("gaurd", { x: 1, y: 1 }), "there is no kind `gaurd`; did you mean `guard`?"],
    [() => world.remove("nobody"), "there is no entity called `nobody` in the world"],
    [() => world.remove(99), "there is no entity with the id 99 in the world"],
    [() => world.setTerrain({ x: 1, y: 1 }, "wall"), "bob is in that cell"],
    [() => world.moveAll([0, 1], [1, 3, -9, 0]), "the body with id 1 cannot move: (-9, 0) is outside the map"],
    [() => world.set("speed", -1, "bob"), "`speed` cannot be negative"],
    [() => world.skip(-1), "only be skipped forwards"],
    [() => world.loadMemories("{"), "not a whole Glassmind memory"],
    [() => world.edit("seed"), "1:5: expected"],
    [() => world.provide("volley", () => undefined), "no external goal `volley`"],
    [() => request.finish({ name: "moon" }), "nothing is called `moon`"],
  ];
  for (const [call, why] of refusals) {
    expect(call).toThrow(why);
    expect([world.hash(), events], why).toEqual([before, []]);
  }
  await expect(World.restore("{}")).rejects.toThrow("this is not a whole Glassmind save");
  world.free();
  world.free();
  expect([request.signal.aborted, request.finish()]).toEqual([true, false]);
  expect(() => world.step()).toThrow("this world has been freed");
});

test("a scenario of several files is loaded, edited and saved whole", async () => {
  const [path, text] = ["levels/yard.glass", 'include "../guard.glass"\nactor bob : guard at (1, 1)'];
  const guard = (speed: string) => ({ files: { "guard.glass": `kind guard : creature { speed ${speed} }` } });
  await expect(World.load(text, { path })).rejects.toThrow("1:9: there is no file `guard.glass`");
  const world = await World.load(text, { path, ...guard("3") });
  world.edit(`${text} { hp 4 }`);
  expect([world.get("speed", "bob"), world.get("hp", "bob")]).toEqual([3, 4]);
  expect(() => world.edit(text, guard("fast"))).toThrow("guard.glass:1:31: unknown name `fast`");
  expect(() => world.edit(text, { files: new Map() as never })).toThrow(TypeError);
  world.edit(text, guard("5"));
  expect((await World.restore(world.save())).files).toEqual({ [path]: text, ...guard("5").files });
});

test("light, awareness and a search can be read", async () => {
  const world = await World.load(`map open 12 by 3
    daylight 0
    thing torch : furniture at (6, 1) { glow 4 }
    actor ann : creature at (1, 1) { vision 60 range 10; notice_time 1s }
    player fox : creature at (6, 1) { visibility 0.8 }`);
  const glimpsed: number[] = [];
  world.on("glimpsed", ({ other }) => glimpsed.push(other));
  expect([world.light({ x: 8, y: 1 }), world.lightMap()[12 + 8], world.exposure("fox")]).toEqual([0.5, 0.5, 0.8]);
  expect([7, 8].map((x) => world.wouldSee("ann", { x, y: 1 }))).toEqual([true, false]);
  expect(Math.max(...world.view("ann"))).toBe(7);
  expect(world.likelySpot("ann", "fox")).toBeNull();
  world.step(4);
  expect(world.awareness("ann", "fox")).toBeCloseTo(0.4 / (0.25 + (0.75 * 5) / 8));
  expect(glimpsed).toEqual([world.body("fox").id]);
  expect(Array.from(world.belief("ann", "fox"))).toEqual([6, 1, 1]);
  world.place("fox", { x: 11, y: 1 });
  world.step(2);
  const spot = world.likelySpot("ann", "fox")!;
  // It is close to where the fox vanished, and too far or too dark for one of its visibility to show.
  expect(Math.hypot(spot.x - 6, spot.y - 1)).toBeLessThan(3);
  expect(Math.hypot(spot.x - 1, spot.y - 1)).toBeGreaterThan(10 * 0.8 * Math.max(world.light(spot), 0.2));
});
