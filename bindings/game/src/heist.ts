// The rules of the game, and all that it does with Glassmind. The scenario decides what the guards
// notice and want; this moves their bodies and flies their bolts.

import { type Body, type Point, type Request, World } from "glassmind";
import { distance, type Ground, headingTo, isSolid, isWall, offset, reach, slide, terrainAt } from "./space.js";

/** The game runs six frames to each of the world's ticks. */
export const FRAME = 1 / 60;
const FRAMES_PER_TICK = 6;

export const KINDLING_TIME = 2;
export const AIMING_TIME = 0.6;
/** A guard's aim follows its target for so long, which leaves a moment in which to dodge. */
const TRACKING_TIME = 0.5;
const BOLT_SPEED = 18;
const RUNNING_PACE = 1.7;
const THROW = 5;
/** How far your steps carry. */
const TREAD = { still: 0, walking: 1.2, running: 5 };

export interface Steering {
  /** Where the player wants to go, as a heading. */
  heading: number | null;
  isRunning: boolean;
}

interface Timed {
  age: number;
}
export type Kindling = Timed & { request: Request; lamp: Point };
export type Bolt = Timed & { request: Request; at: Point; heading: number };
export type Speech = Timed & { by: number; words: string };
export type Ripple = Timed & { at: Point; range: number };

/** Where a guard thinks that you may be, as x, y and heat, and where it will look next. */
export interface Search {
  belief: Float64Array;
  spot: Point | null;
}

export class Heist {
  readonly ground: Ground;
  readonly you: number;
  readonly kindlings = new Set<Kindling>();
  readonly bolts = new Set<Bolt>();
  readonly speech = new Map<number, Speech>();
  readonly ripples = new Set<Ripple>();
  frames = 0;
  /** The frame of the last wound. */
  hurtAt = -Infinity;
  /** These are as of the last tick. In `obstacles`, a closed door is a wall. */
  obstacles: Ground = [];
  light: Float64Array = new Float64Array();
  searches: Search[] = [];

  static async start(scenario: string): Promise<Heist> {
    return new Heist(await World.load(scenario));
  }

  private constructor(readonly world: World) {
    world.record();
    this.ground = Array.from({ length: world.height }, (_, y) => Array.from({ length: world.width }, (_, x) => world.terrain({ x, y })));
    this.you = world.body("you").id;
    for (const guard of this.all("guard")) world.drive(guard);
    this.#survey();

    world.provide("kindle", (request) => {
      const [lamp] = request.args as [{ id: number }];
      this.#until(request, this.kindlings, { request, age: 0, lamp: world.body(lamp) });
    });
    world.provide("shoot", (request) => {
      const [at, target] = [world.body(request.actor), world.body(request.args[0] as { id: number })];
      this.#until(request, this.bolts, { request, age: 0, at, heading: headingTo(at, target) });
    });

    world.on("said", ({ entity, words }) => {
      if (entity !== null) this.speech.set(entity, { by: entity, words, age: 0 });
    });
    world.on("noise", ({ at, range }) => this.ripples.add({ at, range, age: 0 }));
    world.on("error", ({ text }) => console.error(text));
  }

  all(kind: string): Body[] {
    return this.world.bodies().filter((body) => body.kind === kind);
  }

  burningLamps(): Body[] {
    return this.all("lamp").filter((lamp) => this.world.get("glow", lamp) !== 0);
  }

  closedDoors(): Body[] {
    return this.all("door").filter((door) => !this.world.get("is_open", door));
  }

  lampInReach(): Body | undefined {
    const you = this.world.body(this.you);
    return this.burningLamps().find((lamp) => distance(lamp, you) <= 1.5);
  }

  snuff(): void {
    const lamp = this.lampInReach();
    if (lamp) this.world.order(this.you, { type: "command", name: "snuff", at: [lamp] });
  }

  /** Where a pebble would land: ahead, and short of any wall. */
  aim(): Point {
    const you = this.world.body(this.you);
    return offset(you, you.heading, Math.max(0, reach(this.obstacles, you, you.heading, THROW, isWall) - 0.3));
  }

  throwPebble(): void {
    if (this.world.get("pebbles", this.you) === 0) return;
    this.world.order(this.you, { type: "command", name: "throw_pebble", at: [this.aim()] });
  }

  frame(steering: Steering): void {
    if (this.frames++ % FRAMES_PER_TICK === 0) this.#tick(steering);
    if (this.world.ending) return;
    this.#moveYou(steering);
    this.#moveGuards();
    for (const each of [...this.kindlings, ...this.bolts, ...this.speech.values(), ...this.ripples]) each.age += FRAME;
    for (const bolt of this.bolts) {
      if (bolt.age < TRACKING_TIME) bolt.heading = headingTo(bolt.at, this.world.body(this.you));
      if (bolt.age > AIMING_TIME) this.#fly(bolt);
    }
    for (const kindling of this.kindlings) {
      if (kindling.age > KINDLING_TIME && this.kindlings.delete(kindling)) kindling.request.finish();
    }
    for (const { by, age } of this.speech.values()) if (age > 2) this.speech.delete(by);
    for (const ripple of this.ripples) if (ripple.age > 0.8) this.ripples.delete(ripple);
  }

  #tick({ heading, isRunning }: Steering): void {
    const { world } = this;
    const you = world.body(this.you);
    world.supply("tread", heading === null ? TREAD.still : isRunning ? TREAD.running : TREAD.walking, you);
    const door = heading === null ? undefined : this.closedDoors().find((door) => distance(offset(you, heading, 0.6), door) < 0.6);
    if (door) world.order(you, { type: "command", name: "unlatch", at: [door] });
    const item = [world.body("moonstone"), world.body("vault_key")].find((item) => item.carrier === null && distance(you, item) < 0.8);
    if (item) world.order(you, { type: "take", item });
    world.step();
    this.#survey();
  }

  #survey(): void {
    const { world, you } = this;
    const doors = this.closedDoors();
    this.obstacles = this.ground.map((row, y) => row.map((terrain, x) => (doors.some((door) => door.x === x && door.y === y) ? "wall" : terrain)));
    this.light = world.lightMap();
    const seekers = this.all("guard").filter((guard) => world.get("is_searching", guard));
    this.searches = seekers.map((guard) => ({ belief: world.belief(guard, you), spot: world.likelySpot(guard, you) }));
  }

  #moveYou({ heading, isRunning }: Steering): void {
    if (heading === null) return;
    const you = this.world.body(this.you);
    const pace = (isRunning ? RUNNING_PACE : 1) * (terrainAt(this.ground, you.x, you.y) === "water" ? 0.5 : 1);
    const step = offset({ x: 0, y: 0 }, heading, Number(this.world.get("speed", you)) * pace * FRAME);
    this.world.move(you, slide(this.obstacles, you, step), heading);
  }

  /** They open doors for themselves, by walking into them. */
  #moveGuards(): void {
    const { ids, xy } = this.world.velocities();
    ids.forEach((id, index) => {
      const [x = 0, y = 0] = xy.subarray(2 * index);
      this.world.move(id, slide(this.ground, this.world.body(id), { x: x * FRAME, y: y * FRAME }));
    });
  }

  #fly(bolt: Bolt): void {
    bolt.at = offset(bolt.at, bolt.heading, BOLT_SPEED * FRAME);
    const isHit = distance(bolt.at, this.world.body(this.you)) < 0.5;
    if (!isHit && !isSolid(terrainAt(this.obstacles, bolt.at.x, bolt.at.y))) return;
    if (isHit) this.hurtAt = this.frames;
    this.bolts.delete(bolt);
    bolt.request.finish(isHit);
  }

  /** Keeps work going until it is done, or its guard thinks better of it. */
  #until<Work>(request: Request, all: Set<Work>, work: Work): void {
    all.add(work);
    request.signal.addEventListener("abort", () => all.delete(work));
  }
}
