// The crowd of tests/acceptance/crowd.glass, written for Yuka.

import { type EntityManager, Goal, GoalEvaluator, Quaternion, Think, Vector3 } from "yuka";

import { seeded } from "./report.ts";
import { managerOf, TICK, Watcher } from "./yuka-senses.ts";

const SPEED = 2;

export class YukaCrowd {
  readonly #manager: EntityManager;

  constructor(count: number, side: number) {
    const random = seeded(1);
    this.#manager = managerOf(side, Array.from({ length: count }, () => new Walker(side / 2, random)));
  }

  step(): void {
    this.#manager.update(TICK);
  }
}

class Walker extends Watcher {
  readonly brain = new Think<Walker>(this);

  constructor(
    readonly edge: number,
    readonly random: () => number,
  ) {
    super(120, 10);
    this.position.set(this.inside((2 * random() - 1) * edge), 0, this.inside((2 * random() - 1) * edge));
    this.rotation.fromEuler(0, 2 * Math.PI * random(), 0);
    this.brain.addEvaluator(new Wish(new Wander(this), () => 10));
    this.brain.addEvaluator(new Wish(new KeepApart(this), () => (this.squaredGap < 4 ? 20 : 0)));
  }

  inside(at: number): number {
    return Math.max(0.5 - this.edge, Math.min(this.edge - 0.5, at));
  }

  override update(delta: number): this {
    this.sense(delta);
    this.brain.arbitrate();
    this.brain.execute();
    return this;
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
