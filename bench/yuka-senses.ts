// Sight and memory, written for Yuka.

import { CellSpacePartitioning, EntityManager, GameEntity, type MemoryRecord, MemorySystem, Vision } from "yuka";

import { median, time } from "./report.ts";

export const TICK = 0.1;
const TRACKS = 64;

/** Of those on a square map whose middle is the origin. */
export function managerOf(side: number, watchers: Watcher[]): EntityManager {
  const manager = new EntityManager();
  for (const watcher of watchers) manager.add(watcher);
  manager.spatialIndex = partition(side, bestCellCount(side, watchers));
  return manager;
}

/** Yuka adds whatever is in cell 0 again at every tick, so a spare ring of cells keeps that empty. */
function partition(side: number, cells: number): CellSpacePartitioning {
  const width = (side * (cells + 2)) / cells;
  return new CellSpacePartitioning(width, 1, width, cells + 2, 1, cells + 2);
}

/** Tries each size of cell, and keeps the one with which neighbours are found soonest. */
function bestCellCount(side: number, walkers: Watcher[]): number {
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

export class Watcher extends GameEntity {
  readonly vision = new Vision(this);
  readonly memory = new MemorySystem(this);
  inSight: MemoryRecord[] = [];
  /** To the closest that it sees. */
  squaredGap = Infinity;
  now = 0;
  #spare: MemoryRecord[] = [];

  constructor(degrees: number, range: number) {
    super();
    this.maxTurnRate = 2 * Math.PI;
    this.updateNeighborhood = true;
    this.neighborhoodRadius = this.vision.range = range;
    this.vision.fieldOfView = (degrees * Math.PI) / 180;
  }

  sees(other: GameEntity): boolean {
    return this.vision.visible(other.position);
  }

  sense(delta: number): void {
    this.now += delta;
    this.#look();
    this.#forget();
  }

  #look(): void {
    const before = this.inSight;
    this.inSight = this.#spare;
    this.#spare = before;
    this.inSight.length = 0;
    this.squaredGap = Infinity;
    for (const other of this.neighbors) {
      if (!this.sees(other)) continue;
      const record = this.memory.getRecord(other) ?? this.memory.createRecord(other).getRecord(other);
      if (!record) continue;
      if (!record.visible) record.timeBecameVisible = this.now;
      record.visible = true;
      record.timeLastSensed = this.now;
      record.lastSensedPosition.copy(other.position);
      this.inSight.push(record);
      this.squaredGap = Math.min(this.squaredGap, this.position.squaredDistanceTo(other.position));
    }
    for (const record of before) record.visible = record.timeLastSensed === this.now;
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
