// tests/crowds/guards.glass, written for Yuka with behaviour trees from mistreevous.

import { BehaviourTree, State } from "mistreevous";
import { AStar, type EntityManager, type GameEntity, Graph, NavEdge, NavNode, Quaternion, Vector3 } from "yuka";

import { seeded } from "./report.ts";
import { managerOf, TICK, Watcher } from "./yuka-senses.ts";

const GUARD = `root { selector {
  sequence { condition [SeesThief] action [TakeUpChase] selector { action [Chase] action [LoseTrail] } }
  sequence until(SeesThief) {
    condition [HasLead] action [HeadForLead] succeed { action [Walk] } branch [Look]
    action [HeadNearLead] succeed { action [Walk] } branch [Look]
  }
  sequence until(IsAlerted) { action [HeadForCorner] succeed { action [Walk] } wait [500, 2000] }
} }
root [Look] { repeat [4] { sequence { action [TurnQuarter] wait [200] } } }`;

const THIEF = `root { selector {
  sequence { condition [IsCaught] wait [1000] }
  sequence until(IsCaught) { condition [IsThreatened] action [HeadAway] succeed { action [Walk] } }
  sequence until(IsDisturbed) { action [HeadForMark] succeed { action [Walk] } wait [2000] action [Clatter] }
} }`;

const random = seeded(1);
const way = new Vector3();
const STEP_OF_TURN = new Quaternion().fromEuler(0, Math.PI / 6, 0);

/** The map, with its middle at the origin, and a graph of the cells that can be walked. */
class Yards {
  readonly graph = new Graph();
  readonly side: number;
  arrests = 0;

  constructor(readonly rows: string[]) {
    this.side = rows.length;
    const open = Array.from({ length: this.side ** 2 }, (_, index) => index).filter((index) => this.isOpen(index));
    for (const index of open) this.graph.addNode(new NavNode(index, this.centre(index)));
    this.graph.digraph = true;
    for (const index of open) {
      for (const dx of [-1, 0, 1]) {
        for (const dy of [-1, 0, 1]) {
          const [x, to] = [(index % this.side) + dx, index + dx + dy * this.side];
          const isClear = x >= 0 && x < this.side && [to, index + dx, to - dx].every((cell) => this.isOpen(cell));
          if (to !== index && isClear) this.graph.addEdge(new NavEdge(index, to, Math.hypot(dx, dy)));
        }
      }
    }
  }

  index(x: number, z: number): number {
    const along = (at: number) => Math.max(0, Math.min(this.side - 1, Math.floor(at + this.side / 2)));
    return along(z) * this.side + along(x);
  }

  centre(index: number): Vector3 {
    return new Vector3((index % this.side) + 0.5 - this.side / 2, 0, Math.floor(index / this.side) + 0.5 - this.side / 2);
  }

  terrain(index: number): string {
    return this.rows[Math.floor(index / this.side)]?.[index % this.side] ?? "#";
  }

  isOpen(index: number): boolean {
    return ".*".includes(this.terrain(index));
  }

  /** Reading the grid every half cell is far quicker than Yuka's own rays against meshes. */
  isClear(from: Vector3, to: Vector3): boolean {
    const steps = Math.ceil(2 * from.distanceTo(to));
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const terrain = this.terrain(this.index(from.x + (to.x - from.x) * share, from.z + (to.z - from.z) * share));
      if (terrain === "#" || terrain === "*") return false;
    }
    return true;
  }

  spotNear({ x, z }: Vector3, cells: number): Vector3 {
    const near = (at: number) => at + Math.floor((2 * cells + 1) * random()) - cells;
    for (;;) {
      const index = this.index(near(x), near(z));
      if (this.isOpen(index)) return this.centre(index);
    }
  }

  /** The cells to walk through, the last first. */
  route(from: Vector3, to: Vector3): number[] {
    const search = new AStar(this.graph, this.index(from.x, from.z), this.index(to.x, to.z)).search();
    return search.getPath().slice(1).reverse();
  }
}

class Actor extends Watcher {
  readonly #tree: BehaviourTree;
  #route: number[] = [];
  #next: Vector3 | undefined;

  constructor(
    readonly yards: Yards,
    readonly speed: number,
    tree: string,
    cone: [number, number],
  ) {
    super(...cone);
    this.position.copy(yards.spotNear(new Vector3(), yards.side / 2));
    this.rotation.fromEuler(0, 2 * Math.PI * random(), 0);
    this.#tree = new BehaviourTree(tree, this as unknown as Record<string, unknown>, { getDeltaTime: () => TICK, random });
  }

  override sees(other: GameEntity): boolean {
    return super.sees(other) && this.yards.isClear(this.position, other.position);
  }

  override update(delta: number): this {
    this.sense(delta);
    this.#tree.step();
    return this;
  }

  nearest<T extends Actor>(sort: new (yards: Yards) => T): T | undefined {
    let [best, least]: [T | undefined, number] = [undefined, Infinity];
    for (const { entity } of this.inSight) {
      if (!(entity instanceof sort)) continue;
      const gap = this.position.squaredDistanceTo(entity.position);
      if (gap < least) [best, least] = [entity, gap];
    }
    return best;
  }

  headFor(place: Vector3): State {
    [this.#route, this.#next] = [this.yards.route(this.position, place), undefined];
    return State.SUCCEEDED;
  }

  Walk(): State {
    if (!this.#next) {
      const cell = this.#route.pop();
      if (cell === undefined) return State.SUCCEEDED;
      this.#next = this.yards.centre(cell);
    }
    const [distance, stride] = [way.subVectors(this.#next, this.position).length(), this.speed * TICK];
    if (distance > 1e-6) this.rotateTo(this.#next, TICK);
    this.position.add(way.multiplyScalar(Math.min(1, stride / Math.max(distance, 1e-6))));
    if (distance <= stride) this.#next = undefined;
    return State.RUNNING;
  }
}

class Guard extends Actor {
  lead: Vector3 | undefined;
  readonly #beat: Vector3[];
  readonly #searched = new Vector3();
  #corner = 0;
  #turned = 0;
  #chase: { suspect: Thief; began: number; aim: Vector3 } | undefined;

  constructor(yards: Yards) {
    super(yards, 2.2, GUARD, [110, 8]);
    this.#beat = [...[1, 2, 3].map(() => yards.spotNear(this.position, 10)), this.position.clone()];
  }

  SeesThief(): boolean {
    return this.nearest(Thief)?.IsCaught() === false;
  }

  HasLead(): boolean {
    return this.lead !== undefined;
  }

  IsAlerted(): boolean {
    return this.HasLead() || this.SeesThief();
  }

  HeadForCorner(): State {
    return this.headFor(this.#beat[this.#corner++ % this.#beat.length] ?? this.position);
  }

  TakeUpChase(): State {
    const suspect = this.nearest(Thief);
    if (!suspect) return State.FAILED;
    this.#chase = { suspect, began: this.now, aim: suspect.position.clone() };
    return this.headFor(suspect.position);
  }

  Chase(): State {
    if (!this.#chase || this.#chase.suspect.IsCaught()) return State.SUCCEEDED;
    const { suspect, began, aim } = this.#chase;
    const record = this.memory.getRecord(suspect);
    if (!record || this.now - record.timeLastSensed > 2 || this.now - began > 15) return State.FAILED;
    if (record.visible && this.position.distanceTo(suspect.position) <= 1.5) {
      suspect.freeAt = suspect.now + 8;
      this.yards.arrests++;
      return State.SUCCEEDED;
    }
    if (aim.distanceTo(record.lastSensedPosition) > 1) this.headFor(aim.copy(record.lastSensedPosition));
    this.Walk();
    return State.RUNNING;
  }

  LoseTrail(): State {
    this.lead = this.#chase?.aim;
    return State.SUCCEEDED;
  }

  HeadForLead(): State {
    this.#searched.copy(this.lead ?? this.position);
    this.lead = undefined;
    return this.headFor(this.#searched);
  }

  HeadNearLead(): State {
    return this.headFor(this.yards.spotNear(this.#searched, 3));
  }

  TurnQuarter(): State {
    this.rotation.multiply(STEP_OF_TURN);
    return ++this.#turned % 3 === 0 ? State.SUCCEEDED : State.RUNNING;
  }
}

class Thief extends Actor {
  freeAt = 0;

  constructor(yards: Yards) {
    super(yards, 2.8, THIEF, [160, 5]);
    this.neighborhoodRadius = 6;
  }

  IsCaught(): boolean {
    return this.now < this.freeAt;
  }

  IsThreatened(): boolean {
    return (this.nearest(Guard)?.position.distanceTo(this.position) ?? Infinity) < 3;
  }

  IsDisturbed(): boolean {
    return this.IsCaught() || this.IsThreatened();
  }

  HeadForMark(): State {
    return this.headFor(this.yards.spotNear(this.position, 12));
  }

  /** Ours reads the ground for the most room. This only runs the other way. */
  HeadAway(): State {
    const threat = this.nearest(Guard)?.position ?? this.position;
    const away = way.subVectors(this.position, threat).normalize().multiplyScalar(6).add(this.position);
    return this.headFor(this.yards.spotNear(away, 2));
  }

  /** Ours carries the noise round walls. */
  Clatter(): State {
    if (random() < 0.3) {
      for (const other of this.neighbors) if (other instanceof Guard) other.lead = this.position.clone();
    }
    return State.SUCCEEDED;
  }
}

export class YukaGuards {
  readonly #yards: Yards;
  readonly #manager: EntityManager;

  constructor(scenario: string) {
    const yards = new Yards(scenario.split('"""')[1]?.trim().split("\n") ?? []);
    const count = (kind: string) => ({ length: Number(new RegExp(`^crowd (\\d+) ${kind}`, "m").exec(scenario)?.[1]) });
    const guards = Array.from(count("guard"), () => new Guard(yards));
    const thieves = Array.from(count("thief"), () => new Thief(yards));
    this.#yards = yards;
    this.#manager = managerOf(yards.side, [...guards, ...thieves]);
  }

  get arrests(): number {
    return this.#yards.arrests;
  }

  step(): void {
    this.#manager.update(TICK);
  }
}
