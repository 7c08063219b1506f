/* tslint:disable */
/* eslint-disable */
/**
 * What a cell is made of.
 */
export type Terrain = "floor" | "water" | "bush" | "block" | "wall";

export interface Appearance {
    /**
     * The text of its `icon` line.
     */
    icon: string | null;
    /**
     * As CSS takes it.
     */
    colour: string | null;
    /**
     * One for each `show` line that has something to show.
     */
    readouts: Readout[];
    /**
     * Why each line that is left out could not be worked out. The wording may change.
     */
    errors: string[];
}

export interface Body {
    /**
     * Never reused, and the same after a save or an edit.
     */
    id: number;
    /**
     * One from a crowd or a spawn is called something like `coin#3`.
     */
    name: string;
    kind: string;
    x: number;
    y: number;
    /**
     * In degrees: east 0, north 90.
     */
    heading: number;
    /**
     * The way that it looks, which is its heading unless it has turned its head.
     */
    gaze: number;
    isAlive: boolean;
    isCreature: boolean;
    isPlayer: boolean;
    /**
     * The id of whoever carries it.
     */
    carrier: number | null;
    /**
     * What it is doing, in a word or two, for display.
     */
    activity: string | null;
}

export interface Diagnostic {
    severity: Severity;
    /**
     * Such as `unknown-name`. Match on this, since the message may be reworded.
     */
    code: string;
    /**
     * The path of the file that it is in. Null if the scenario has only one.
     */
    file: string | null;
    line: number;
    column: number;
    message: string;
    hint: string | null;
}

export interface Ending {
    won: boolean;
    why: string;
}

export interface Event {
    tick: number;
    /**
     * Whom it happened to.
     */
    entity: number | null;
    /**
     * As an English sentence. The wording may change.
     */
    text: string;
    happening: Happening;
}

export interface Point {
    x: number;
    y: number;
}

export interface Readout {
    /**
     * The name of the field that it shows, or else its value as that is written.
     */
    name: string;
    /**
     * Its value, as it would be printed.
     */
    text: string;
    /**
     * For a bar, how full it is from 0 to 1.
     */
    share: number | null;
}

export interface Reason {
    /**
     * Such as `blocked` or `out-of-time`. Match on this, since the words may change.
     */
    code: string;
    /**
     * For the code `stated`, they are those of the `fail` statement or of the game's reply.
     */
    words: string;
}

export interface Request {
    /**
     * Never reused, and the same after a save.
     */
    id: number;
    actor: number;
    goal: string;
    /**
     * One for each of the goal's parameters.
     */
    args: readonly Value[];
}

export type GoalChange = { change: "started"; goal: string; args: Value[]; depth: number } | { change: "finished"; goal: string; args: Value[]; depth: number; result: Value } | { change: "failed"; goal: string; args: Value[]; depth: number; reason: Reason } | { change: "dropped"; goal: string; args: Value[]; depth: number } | { change: "entered"; goal: string; state: string } | { change: "interrupted"; goal: string; by: string } | { change: "resumed"; goal: string };

export type Happening = { type: "requested"; request: Request } | { type: "withdrawn"; request: number } | { type: "saw"; other: number } | { type: "glimpsed"; other: number } | { type: "lost"; other: number } | { type: "said"; words: string; to: number | null } | { type: "noise"; what: string; at: Point; range: number } | { type: "took"; item: number } | { type: "putDown"; item: number } | { type: "gave"; item: number; to: number } | { type: "hurt"; amount: number; by: number | null } | { type: "died"; by: number | null } | { type: "opened"; by: number | null } | { type: "closed" } | { type: "spawned" } | { type: "removed" } | { type: "noted"; words: string } | { type: "ended"; won: boolean; why: string } | ({ type: "goal" } & GoalChange) | ({ type: "step" } & GoalChange) | { type: "error" } | { type: "other" };

export type Order<Who> = { type: "goTo"; to: Point } | { type: "head"; heading: number } | { type: "stop" } | { type: "take"; item: Who } | { type: "putDown"; item: Who } | { type: "give"; item: Who; to: Who } | { type: "attack"; target: Who } | { type: "say"; words: string; to?: Who } | { type: "ask"; whom: Who; topic: string } | { type: "command"; name: string; at?: readonly Point[] };

export type OrderByIds = Order<number>;

export type Severity = "error" | "warning";

export type Value = null | boolean | number | string | readonly Value[] | Point | { id: number } | { name: string };


export class Core {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    appearance(id: number): Appearance | undefined;
    awareness(id: number, other: number): number;
    belief(id: number, quarry: number): Float64Array;
    body(id: number): Body | undefined;
    cone(id: number): Float64Array;
    drive(id: number, by_game: boolean): void;
    driven(): Uint32Array;
    drop_goal(id: number, goal: string): void;
    edit(paths: string[], texts: string[]): void;
    ending(): Ending | undefined;
    /**
     * Those of the last step or input alone.
     */
    events(): Event[];
    explain(id: number): string;
    exposure(id: number): number;
    fail(request: number, why: string): void;
    find(name: string): number | undefined;
    finish(request: number, result: Value): void;
    has(id: number): boolean;
    hash(): string;
    headings(): Float64Array;
    height(): number;
    ids(): Uint32Array;
    is_awaited(request: number): boolean;
    is_recording(): boolean;
    light(x: number, y: number): number;
    light_map(): Float64Array;
    likely_spot(id: number, quarry: number): Float64Array;
    listen(types: string[]): void;
    static load(paths: string[], texts: string[], seed?: bigint | null): Core;
    load_memories(memories?: string | null): void;
    memories(): string | undefined;
    /**
     * `headings` may be empty.
     */
    move_all(ids: Uint32Array | number[], xy: Float64Array | number[], headings: Float64Array | number[]): void;
    move_body(id: number, x: number, y: number, heading?: number | null): void;
    noise(what: string, x: number, y: number, range: number): void;
    order(id: number, order: OrderByIds): void;
    paths(): string[];
    place(id: number, x: number, y: number): void;
    positions(): Float64Array;
    pursue(id: number, goal: string, args: Value[], priority: number): void;
    record(seconds: number): void;
    recording(): Uint8Array | undefined;
    remove(id: number): void;
    requests(): Request[];
    static restore(saved: string): Core;
    reveal(to: number, target: number): void;
    save(): string;
    sees(id: number, other: number): boolean;
    set(of: number | null | undefined, name: string, value: Value): void;
    set_terrain(x: number, y: number, terrain: Terrain): void;
    skip(seconds: number): void;
    spawn(kind: string, x: number, y: number, facing: number): number;
    stand_in(name: string): void;
    step(): void;
    stop_recording(): void;
    supply(of: number | null | undefined, name: string, value: Value): void;
    take_over(goal: string): void;
    taken_over(): string[];
    terrain(x: number, y: number): Terrain;
    texts(): string[];
    tick(): number;
    title(): string;
    variable(of: number | null | undefined, name: string): Value;
    velocities(): Float64Array;
    view(id: number): Float64Array;
    warnings(): Diagnostic[];
    width(): number;
    would_see(id: number, x: number, y: number): boolean;
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_core_free: (a: number, b: number) => void;
    readonly core_appearance: (a: number, b: number) => any;
    readonly core_awareness: (a: number, b: number, c: number) => number;
    readonly core_belief: (a: number, b: number, c: number) => [number, number];
    readonly core_body: (a: number, b: number) => any;
    readonly core_cone: (a: number, b: number) => [number, number];
    readonly core_drive: (a: number, b: number, c: number) => [number, number];
    readonly core_driven: (a: number) => [number, number];
    readonly core_drop_goal: (a: number, b: number, c: number, d: number) => [number, number];
    readonly core_edit: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly core_ending: (a: number) => any;
    readonly core_events: (a: number) => [number, number];
    readonly core_explain: (a: number, b: number) => [number, number];
    readonly core_exposure: (a: number, b: number) => number;
    readonly core_fail: (a: number, b: number, c: number, d: number) => [number, number];
    readonly core_find: (a: number, b: number, c: number) => number;
    readonly core_finish: (a: number, b: number, c: any) => [number, number];
    readonly core_has: (a: number, b: number) => number;
    readonly core_hash: (a: number) => [number, number];
    readonly core_headings: (a: number) => [number, number];
    readonly core_height: (a: number) => number;
    readonly core_ids: (a: number) => [number, number];
    readonly core_is_awaited: (a: number, b: number) => number;
    readonly core_is_recording: (a: number) => number;
    readonly core_light: (a: number, b: number, c: number) => number;
    readonly core_light_map: (a: number) => [number, number];
    readonly core_likely_spot: (a: number, b: number, c: number) => [number, number];
    readonly core_listen: (a: number, b: number, c: number) => void;
    readonly core_load: (a: number, b: number, c: number, d: number, e: number, f: bigint) => [number, number, number];
    readonly core_load_memories: (a: number, b: number, c: number) => [number, number];
    readonly core_memories: (a: number) => [number, number];
    readonly core_move_all: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number];
    readonly core_move_body: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number];
    readonly core_noise: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number];
    readonly core_order: (a: number, b: number, c: any) => [number, number];
    readonly core_paths: (a: number) => [number, number];
    readonly core_place: (a: number, b: number, c: number, d: number) => [number, number];
    readonly core_positions: (a: number) => [number, number];
    readonly core_pursue: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number];
    readonly core_record: (a: number, b: number) => void;
    readonly core_recording: (a: number) => [number, number];
    readonly core_remove: (a: number, b: number) => [number, number];
    readonly core_requests: (a: number) => [number, number];
    readonly core_restore: (a: number, b: number) => [number, number, number];
    readonly core_reveal: (a: number, b: number, c: number) => [number, number];
    readonly core_save: (a: number) => [number, number];
    readonly core_sees: (a: number, b: number, c: number) => number;
    readonly core_set: (a: number, b: number, c: number, d: number, e: any) => [number, number];
    readonly core_set_terrain: (a: number, b: number, c: number, d: any) => [number, number];
    readonly core_skip: (a: number, b: number) => [number, number];
    readonly core_spawn: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly core_stand_in: (a: number, b: number, c: number) => [number, number];
    readonly core_step: (a: number) => void;
    readonly core_stop_recording: (a: number) => void;
    readonly core_supply: (a: number, b: number, c: number, d: number, e: any) => [number, number];
    readonly core_take_over: (a: number, b: number, c: number) => [number, number];
    readonly core_taken_over: (a: number) => [number, number];
    readonly core_terrain: (a: number, b: number, c: number) => any;
    readonly core_texts: (a: number) => [number, number];
    readonly core_tick: (a: number) => number;
    readonly core_title: (a: number) => [number, number];
    readonly core_variable: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly core_velocities: (a: number) => [number, number];
    readonly core_view: (a: number, b: number) => [number, number];
    readonly core_warnings: (a: number) => [number, number];
    readonly core_width: (a: number) => number;
    readonly core_would_see: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
