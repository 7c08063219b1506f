// The crowd of tests/acceptance/crowd.glass, written for Yuka.

import { CellSpacePartitioning, EntityManager, GameEntity, Goal, GoalEvaluator } from "yuka";
import { type MemoryRecord, MemorySystem, Quaternion, Think, Vector3, Vision } from "yuka";

import { median, time } from "./report.ts";

const TICK = 0.1;
const SPEED = 2;
const RANGE = 10;
const TRACKS = 64;

export class YukaCrowd {
  readonly #manager = new EntityManager();

  constructor(count: number, side: number) {
    const random = seeded(1);
    const walkers = Array.from({ length: count }, () => new Walker(side / 2, random));
    for (const walker of walkers) this.#manager.add(walker);
    this.#manager.spatialIndex = partition(side, bestCellCount(side, walkers));
  }

  step(): void {
    this.#manager.update(TICK);
  }
}

/** Yuka adds whatever is in cell 0 again at every tick, so a spare ring of cells keeps that empty. */
function partition(side: number, cells: number): CellSpacePartitioning {
  const width = (side * (cells + 2)) / cells;
  return new CellSpacePartitioning(width, 1, width, cells + 2, 1, cells + 2);
}

/** Tries each size of cell, and keeps the one with which neighbours are found soonest. */
function bestCellCount(side: number, walkers: Walker[]): number {
  const trial = (cells: number) => {
    const [manager, index] = [new EntityManager(), partition(side, cells)];
    manager.spatialIndex = index;
    for (const walker of walkers) index.updateEntity(walker);
    const sample = () => walkers.slice(0, 1000).forEach((walker) => manager.updateNeighborhood(walker));
    return { cells, spent: median(Array.from({ length: 7 }, () => time(sample))) };
  };
  // The first is there twice, because the engine compiles during it.
  const trials = [4, 4, 6, 8, 10, 12, 16, 20, 24, 32].map(trial);
  return trials.reduce((best, next) => (next.spent < best.spent ? next : best)).cells;
}

function seeded(state: number): () => number {
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

class Walker extends GameEntity {
  readonly brain = new Think<Walker>(this);
  readonly vision = new Vision(this);
  readonly memory = new MemorySystem(this);
  inSight: MemoryRecord[] = [];
  /** To the closest that it sees. */
  squaredGap = Infinity;
  #spare: MemoryRecord[] = [];
  #now = 0;

  constructor(
    readonly edge: number,
    readonly random: () => number,
  ) {
    super();
    this.position.set(this.inside((2 * random() - 1) * edge), 0, this.inside((2 * random() - 1) * edge));
    this.rotation.fromEuler(0, 2 * Math.PI * random(), 0);
    this.maxTurnRate = 2 * Math.PI;
    this.updateNeighborhood = true;
    this.neighborhoodRadius = this.vision.range = RANGE;
    this.vision.fieldOfView = (2 * Math.PI) / 3;
    this.brain.addEvaluator(new Wish(new Wander(this), () => 10));
    this.brain.addEvaluator(new Wish(new KeepApart(this), () => (this.squaredGap < 4 ? 20 : 0)));
  }

  inside(at: number): number {
    return Math.max(0.5 - this.edge, Math.min(this.edge - 0.5, at));
  }

  override update(delta: number): this {
    this.#now += delta;
    this.#look();
    this.#forget();
    this.brain.arbitrate();
    this.brain.execute();
    return this;
  }

  #look(): void {
    const before = this.inSight;
    this.inSight = this.#spare;
    this.#spare = before;
    this.inSight.length = 0;
    this.squaredGap = Infinity;
    for (const other of this.neighbors) {
      if (!this.vision.visible(other.position)) continue;
      const record = this.memory.getRecord(other) ?? this.memory.createRecord(other).getRecord(other);
      if (!record) continue;
      if (!record.visible) record.timeBecameVisible = this.#now;
      record.visible = true;
      record.timeLastSensed = this.#now;
      record.lastSensedPosition.copy(other.position);
      this.inSight.push(record);
      this.squaredGap = Math.min(this.squaredGap, this.position.squaredDistanceTo(other.position));
    }
    for (const record of before) record.visible = record.timeLastSensed === this.#now;
  }

  /** Yuka keeps records for ever, and slows as they pile up. Ours keep 64, so this does too. */
  #forget(): void {
    const { records } = this.memory;
    while (records.length > TRACKS + this.inSight.length) {
      const oldest = records.reduce((a, b) => (b.timeLastSensed < a.timeLastSensed ? b : a));
      this.memory.deleteRecord(oldest.entity!);
    }
  }
}

/** Keeps its goal between turns, as a stack that is interrupted keeps its place. */
class Wish extends GoalEvaluator<Walker> {
  constructor(
    readonly goal: Goal<Walker>,
    readonly score: () => number,
  ) {
    super();
  }

  override calculateDesirability(): number {
    return this.score();
  }

  override setGoal({ brain }: Walker): void {
    if (brain.currentSubgoal() !== this.goal) brain.clearSubgoals().addSubgoal(this.goal);
  }
}

const way = new Vector3();

/** It walks straight to each spot, where ours plans a route. */
class Wander extends Goal<Walker> {
  readonly #spot = new Vector3();
  #rest = 0;

  constructor(readonly walker: Walker) {
    super(walker);
  }

  override activate(): void {
    const { walker } = this;
    const near = (at: number) => walker.inside(at + Math.floor(11 * walker.random()) - 5);
    this.#spot.set(near(walker.position.x), 0, near(walker.position.z));
    this.#rest = walker.random();
  }

  override execute(): void {
    const { walker } = this;
    const distance = way.subVectors(this.#spot, walker.position).length();
    if (distance > 1e-6) {
      walker.rotateTo(this.#spot, TICK);
      walker.position.add(way.multiplyScalar(Math.min(1, (SPEED * TICK) / distance)));
    } else if ((this.#rest -= TICK) <= 0) {
      this.activate();
    }
  }
}

const TURNS = [36, 36, 18].map((degrees) => new Quaternion().fromEuler(0, (degrees * Math.PI) / 180, 0));
const STRIDES = 2 / (SPEED * TICK);

/** Turns 90 degrees, goes two cells, and repeats. */
class KeepApart extends Goal<Walker> {
  #ticks = 0;

  constructor(readonly walker: Walker) {
    super(walker);
  }

  override execute(): void {
    const { walker } = this;
    const turn = TURNS[this.#ticks++ % (TURNS.length + STRIDES)];
    if (turn) {
      walker.rotation.multiply(turn);
    } else {
      const { x, z } = walker.getDirection(way).multiplyScalar(SPEED * TICK).add(walker.position);
      walker.position.set(walker.inside(x), 0, walker.inside(z));
    }
  }
}
