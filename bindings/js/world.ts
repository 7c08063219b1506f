import * as check from "./check.js";
import { Core } from "./core.js";
import { attempt } from "./errors.js";
import { pathsAndTexts } from "./files.js";
import { init } from "./init.js";
import { checkOrder } from "./orders.js";
import { Post } from "./post.js";
import type { Appearance, Body, Bytes, Diagnostic, Ending, EventType, Files, Order, Point, Positions, Provider, Terrain, Value, Velocities, Who, WorldEvent } from "./types.js";

const TERRAINS: Record<Terrain, true> = { floor: true, water: true, bush: true, block: true, wall: true };
const LONGEST_RECORDING = 3600;

/**
 * A running scenario. The same text, seed and calls at the same ticks always give the same run.
 *
 * An argument of the wrong type throws a `TypeError`, and what the world cannot do an `Error`.
 * Either way nothing has changed, and the world goes on.
 */
export class World {
  #held: Core | undefined;
  readonly #post: Post;
  /** The goals that a restored world had left to the game, until this one has a provider for each. */
  #unprovided: string[];

  private constructor(core: Core) {
    if (!(core instanceof Core)) throw new TypeError("a world is made with `await World.load(text)`, not with `new`");
    this.#held = core;
    this.#post = new Post(core);
    this.#unprovided = core.taken_over();
  }

  /** Compiles the text of a `.glass` file, and starts its world. Rejects with a `ScenarioError` if it has mistakes. */
  static async load(text: string, options: Files & { readonly seed?: number } = {}): Promise<World> {
    const { seed, path = "main.glass", files = {} } = check.options(options, ["seed", "path", "files"]);
    const project = pathsAndTexts(text, path, files);
    const checked = seed === undefined ? undefined : BigInt(check.whole(seed, "the seed"));
    await init();
    return new World(attempt(() => Core.load(...project, checked)));
  }

  /** The world that `save` wrote. Before stepping it, `provide` its external goals again. */
  static async restore(saved: string): Promise<World> {
    check.text(saved, "the save");
    await init();
    return new World(attempt(() => Core.restore(saved)));
  }

  // Running

  /** Runs ticks of a tenth of a second each. Listeners and providers are called after each one. */
  step(ticks = 1): void {
    check.whole(ticks, "the number of ticks");
    if (this.#unprovided.length > 0) this.#requireProviders();
    for (let done = 0; done < ticks; done++) {
      // A listener may have freed it.
      void this.#core;
      this.#post.step();
    }
  }

  /** Moves the clock on by some seconds, in which nobody acts or senses. */
  skip(seconds: number): void {
    this.#post.change(() => this.#core.skip(check.number(seconds, "the seconds")));
  }

  /** Calls `listener` with each event of a type, or with `"*"` of any type. Gives a function that ends this. */
  on<Type extends EventType>(type: Type, listener: (event: WorldEvent<Type>) => void): () => void;
  on(type: "*", listener: (event: WorldEvent) => void): () => void;
  on(type: EventType | "*", listener: (event: WorldEvent) => void): () => void {
    void this.#core;
    return this.#post.subscribe(type, listener);
  }

  // Reading

  /** How many ticks have run. */
  get tick(): number {
    return this.#core.tick();
  }

  get title(): string {
    return this.#core.title();
  }

  /** The text of the scenario's opened file, as last edited. */
  get text(): string {
    return this.#core.texts()[0]!;
  }

  /** The text of each of the scenario's files, by its path. The opened one is among them. */
  get files(): Record<string, string> {
    const texts = this.#core.texts();
    return Object.fromEntries(this.#core.paths().map((path, index) => [path, texts[index]!]));
  }

  /** What is probably a mistake in the scenario, but does not stop it from running. */
  get warnings(): Diagnostic[] {
    return this.#core.warnings();
  }

  /** How `win` or `lose` ended the game, if either has. The world goes on. */
  get ending(): Ending | null {
    return this.#core.ending() ?? null;
  }

  /** The map's width, in cells. */
  get width(): number {
    return this.#core.width();
  }

  get height(): number {
    return this.#core.height();
  }

  /** What the cell that a point is in is made of. Beyond the map it is wall. */
  terrain(at: Point): Terrain {
    const { x, y } = check.point(at, "the position");
    return this.#core.terrain(x, y);
  }

  /** Whether an entity is in the world. */
  has(who: Who): boolean {
    return this.#find(who, "the entity") !== undefined;
  }

  /** One entity. Throws if it is not in the world. */
  body(who: Who): Body {
    return this.#core.body(this.#id(who))!;
  }

  /** How the scenario asks for an entity to be drawn. Asking changes nothing in the run. */
  appearance(who: Who): Appearance {
    return this.#core.appearance(this.#id(who))!;
  }

  /** Every creature and thing, oldest first. For a crowd, `positions` is far quicker. */
  bodies(): Body[] {
    return Array.from(this.#core.ids(), (id) => this.body(id));
  }

  /** Where every creature and thing is, oldest first. */
  positions(): Positions {
    return { ids: this.#core.ids(), xy: this.#core.positions(), headings: this.#core.headings() };
  }

  /** Whether one entity saw another in the last tick. */
  sees(who: Who, other: Who): boolean {
    return this.#core.sees(this.#id(who), this.#id(other));
  }

  /** The outline of all that a creature could see in full light, as x, y, x, y and so on. Empty for a thing or a corpse. */
  cone(who: Who): Float64Array {
    return this.#core.cone(this.#id(who));
  }

  /** The daylight and every glow at a point, from 0 to 1. */
  light(at: Point): number {
    const { x, y } = check.point(at, "the position");
    return this.#core.light(x, y);
  }

  /** The light in the middle of every cell, row by row. */
  lightMap(): Float64Array {
    return this.#core.light_map();
  }

  /** How visible an entity is, from 0 to 1: its `visibility` times the light on it. */
  exposure(who: Who): number {
    return this.#core.exposure(this.#id(who));
  }

  /** Whether a creature of `visibility` 1 that stood at a point would be in view. */
  wouldSee(who: Who, at: Point): boolean {
    const { x, y } = check.point(at, "the position");
    return this.#core.would_see(this.#id(who), x, y);
  }

  /** Every cell that a creature `wouldSee`, as x, y, x, y and so on. In the dark they are fewer than its `cone` holds. */
  view(who: Who): Float64Array {
    return this.#core.view(this.#id(who));
  }

  /** How far one entity has noticed another, from 0 to 1. */
  awareness(who: Who, other: Who): number {
    return this.#core.awareness(this.#id(who), this.#id(other));
  }

  /** The best place to look for a quarry next. Null if it was never sensed, or nowhere is left. */
  likelySpot(who: Who, quarry: Who): Point | null {
    const [x, y] = this.#core.likely_spot(this.#id(who), this.#id(quarry));
    return x === undefined || y === undefined ? null : { x, y };
  }

  /** Each cell in which a quarry is thought to be, as x, y, heat, x, y, heat and so on. The likeliest has a heat of 1. */
  belief(who: Who, quarry: Who): Float64Array {
    return this.#core.belief(this.#id(who), this.#id(quarry));
  }

  /** An entity's stacks, their scores and what it sees, as lines of English. The wording may change. */
  explain(who: Who): string {
    return this.#core.explain(this.#id(who));
  }

  /** An entity's variable or stat, or with no entity a shared variable. */
  get(name: string, of?: Who): Value {
    return attempt(() => this.#core.variable(this.#owner(of), check.text(name, "the name")));
  }

  /** A digest of the whole state. It is the same on every platform, but not across releases. */
  hash(): string {
    return this.#core.hash();
  }

  // Changing

  /** Assigns to an entity's variable or stat, or with no entity to a shared variable. */
  set(name: string, value: Value, of?: Who): void {
    this.#post.change(() => this.#core.set(this.#owner(of), check.text(name, "the name"), check.value(value, "the value")));
  }

  /** Makes an entity of a kind, and gives its id. */
  spawn(kind: string, at: Point, facing = 0): number {
    const { x, y } = check.point(at, "the position");
    return this.#post.change(() => this.#core.spawn(check.text(kind, "the kind"), x, y, check.number(facing, "the heading")));
  }

  remove(who: Who): void {
    this.#post.change(() => this.#core.remove(this.#id(who)));
  }

  /** Sets a body down somewhere else. It plans its route again from there. */
  place(who: Who, at: Point): void {
    const { x, y } = check.point(at, "the position");
    this.#post.change(() => this.#core.place(this.#id(who), x, y));
  }

  /** Tells a creature what to do, as one does with a player. */
  order(who: Who, order: Order): void {
    const checked = checkOrder(order, (other, what) => this.#id(other, what));
    this.#post.change(() => this.#core.order(this.#id(who), checked));
  }

  /** Gives a creature a goal or action of the scenario or the library, at priority 0 unless told. */
  pursue(who: Who, goal: string, options: { readonly args?: readonly Value[]; readonly priority?: number } = {}): void {
    const { args = [], priority = 0 } = check.options(options, ["args", "priority"]);
    const values = check.list(args, "`args`", check.value);
    this.#post.change(() => this.#core.pursue(this.#id(who), check.text(goal, "the goal"), values, check.number(priority, "`priority`")));
  }

  /** Ends a creature's stacks that have this goal at the root. */
  drop(who: Who, goal: string): void {
    this.#post.change(() => this.#core.drop_goal(this.#id(who), check.text(goal, "the goal")));
  }

  /** Tells one entity where another is now. Library goals go only where a target was last sensed. */
  reveal(to: Who, target: Who): void {
    this.#post.change(() => this.#core.reveal(this.#id(to), this.#id(target)));
  }

  /** Makes a noise, which is heard round walls within `range` cells. */
  noise(what: string, at: Point, range: number): void {
    const { x, y } = check.point(at, "the position");
    this.#post.change(() => this.#core.noise(check.text(what, "the noise"), x, y, check.number(range, "the range")));
  }

  /** Changes the cell that a point is in. */
  setTerrain(at: Point, terrain: Terrain): void {
    const { x, y } = check.point(at, "the position");
    this.#post.change(() => this.#core.set_terrain(x, y, check.keyOf(terrain, "the terrain", TERRAINS)));
  }

  /** Replaces the scenario's text, and keeps positions, memory and time. An option that is left out stays as it was. Throws a `ScenarioError` if it has mistakes. */
  edit(text: string, options: Files = {}): void {
    const { path = this.#core.paths()[0], files = this.files } = check.options(options, ["path", "files"]);
    this.#post.change(() => this.#core.edit(...pathsAndTexts(text, path, files)));
  }

  // Externals

  /** Takes over an `external goal`: `provider` is called whenever an actor starts it. */
  provide(goal: string, provider: Provider): void {
    check.callback(provider, "the provider");
    this.#post.change(() => this.#core.take_over(check.text(goal, "the goal")));
    this.#post.provide(goal, provider);
  }

  /** Says what an `external define` is from now on: for one entity, or for all that have no value of their own. */
  supply(name: string, value: Value, of?: Who): void {
    this.#post.change(() => this.#core.supply(this.#owner(of), check.text(name, "the name"), check.value(value, "the value")));
  }

  /** Gives an external goal or value back to its stand-in. */
  standIn(name: string): void {
    this.#post.change(() => this.#core.stand_in(check.text(name, "the name")));
  }

  // Bodies that the game moves

  /** From now on this body does not walk. The game reads its `velocities`, and `move`s it. */
  drive(who: Who, byGame = true): void {
    this.#post.change(() => this.#core.drive(this.#id(who), check.boolean(byGame, "`byGame`")));
  }

  /** How each driven body wants to move until the next tick. */
  velocities(): Velocities {
    return { ids: this.#core.driven(), xy: this.#core.velocities() };
  }

  /** Says where the game has moved a body to, and perhaps how it has turned it. Its route stays as it is. */
  move(who: Who, to: Point, heading?: number): void {
    const { x, y } = check.point(to, "the position");
    this.#post.change(() => this.#core.move_body(this.#id(who), x, y, heading === undefined ? heading : check.number(heading, "the heading")));
  }

  /** `move` in bulk, laid out as `positions` is. If a body cannot go where it is put, this throws, and none moves. */
  moveAll(ids: ArrayLike<number>, xy: ArrayLike<number>, headings?: ArrayLike<number>): void {
    const bodies = new Uint32Array(check.numbers(ids, "the ids", (id, what) => check.whole(id, what, check.LARGEST_ID)));
    const places = new Float64Array(check.numbers(xy, "the coordinates", check.number));
    const ways = new Float64Array(headings === undefined ? [] : check.numbers(headings, "the headings", check.number));
    if (places.length !== 2 * bodies.length || (headings !== undefined && ways.length !== bodies.length)) {
      throw new RangeError(`${bodies.length} ids need ${2 * bodies.length} coordinates, and ${bodies.length} headings if any`);
    }
    this.#post.change(() => this.#core.move_all(bodies, places, ways));
  }

  // Keeping

  /** The whole world and its scenario, as JSON that this and every later release can restore. */
  save(): string {
    return this.#core.save();
  }

  /** The persistent memory alone, for a later world's `loadMemories`. Null if there is none. */
  memories(): string | null {
    return this.#core.memories() ?? null;
  }

  /** Replaces all persistent memory. Null clears it. */
  loadMemories(memories: string | null): void {
    this.#post.change(() => this.#core.load_memories(memories === null ? memories : check.text(memories, "the memories")));
  }

  /**
   * Starts the flight recorder afresh. From now on `recording` reaches back at least so many seconds, up to an hour,
   * unless the calls in that time outgrow its 64 MB. It changes nothing in the run. A restored world is not recording.
   */
  record(seconds = 300): void {
    if (check.number(seconds, "the seconds") < 0 || seconds > LONGEST_RECORDING) {
      throw new RangeError(`a recording reaches back from 0 to ${LONGEST_RECORDING} seconds, not ${seconds}`);
    }
    this.#core.record(seconds);
  }

  /** Stops the recorder, and frees what it holds. */
  stopRecording(): void {
    this.#core.stop_recording();
  }

  get isRecording(): boolean {
    return this.#core.is_recording();
  }

  /** The last minutes as the bytes of a `.glassrec` file, to drop on the Glassmind page. The recorder goes on. Throws unless `record` was called. */
  recording(): Bytes {
    const file = this.#core.recording();
    if (!file) throw new Error("this world is not recording; call record() before what you want to keep");
    return file as Bytes;
  }

  /** Releases the world's memory now, not when it is collected, and aborts its open requests. */
  free(): void {
    const core = this.#held;
    this.#held = undefined;
    core?.free();
    this.#post.close();
  }

  get #core(): Core {
    if (!this.#held) throw new Error("this world has been freed");
    return this.#held;
  }

  #requireProviders(): void {
    const missing = this.#core.taken_over().filter((goal) => !this.#post.provides(goal));
    if (missing.length > 0) throw new Error(`this world was saved with the game doing \`${missing.join("`, `")}\`; call provide or standIn for each first`);
    this.#unprovided = [];
  }

  #find(who: unknown, what: string): number | undefined {
    if (typeof who === "string") return this.#core.find(who);
    const id = check.isObject(who) ? who.id : who;
    if (typeof id !== "number") throw check.wrong(what, "an id, a name or a body", who);
    return this.#core.has(check.whole(id, `the id of ${what}`, check.LARGEST_ID)) ? id : undefined;
  }

  #id(who: unknown, what = "the entity"): number {
    const id = this.#find(who, what);
    if (id !== undefined) return id;
    throw new Error(`there is no entity ${typeof who === "string" ? `called \`${who.slice(0, 60)}\`` : `with the id ${String(check.isObject(who) ? who.id : who)}`} in the world`);
  }

  #owner(of: Who | undefined): number | undefined {
    return of === undefined ? undefined : this.#id(of);
  }
}
