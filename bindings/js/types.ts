/** In cells: x to the right, y downward. Whole numbers are the centres of cells. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A creature or thing: its id, its name, or anything that has its `id`. An id is the quickest. */
export type Who = number | string | { readonly id: number };

/**
 * A value of the scenario language. `null` is `none`, `{ id }` an entity, and `{ name }` whatever
 * the scenario calls by that name, such as a room, kind, status, faction or goal.
 */
export type Value =
  | null
  | boolean
  | number
  | string
  | Point
  | { readonly id: number }
  | { readonly name: string }
  | readonly Value[];

export type Terrain = "floor" | "water" | "bush" | "block" | "wall";

/** A creature or thing, as it was when this was read. */
export interface Body extends Point {
  /** Never reused, and the same after a save or an edit. */
  readonly id: number;
  /** One from a crowd or a spawn is called something like `coin#3`. */
  readonly name: string;
  readonly kind: string;
  /** In degrees: east 0, north 90. */
  readonly heading: number;
  /** The way that it looks, which is its heading unless it has turned its head. */
  readonly gaze: number;
  readonly isAlive: boolean;
  readonly isCreature: boolean;
  readonly isPlayer: boolean;
  /** The id of whoever carries it. */
  readonly carrier: number | null;
  /** What it is doing, in a word or two, for display. */
  readonly activity: string | null;
}

/** Entity `ids[i]` is at `xy[2 * i]`, `xy[2 * i + 1]`. The arrays are copies, and yours to keep. */
export interface Positions {
  readonly ids: Uint32Array;
  readonly xy: Float64Array;
  readonly headings: Float64Array;
}

/** Body `ids[i]` wants to move at `xy[2 * i]`, `xy[2 * i + 1]` cells a second. */
export interface Velocities {
  readonly ids: Uint32Array;
  readonly xy: Float64Array;
}

/** An order outranks a creature's own goals. One that takes time replaces the last. */
export type Order =
  | { readonly type: "goTo"; readonly to: Point }
  | { readonly type: "head"; readonly heading: number }
  | { readonly type: "stop" }
  | { readonly type: "take" | "putDown"; readonly item: Who }
  | { readonly type: "give"; readonly item: Who; readonly to: Who }
  | { readonly type: "attack"; readonly target: Who }
  | { readonly type: "say"; readonly words: string; readonly to?: Who }
  | { readonly type: "ask"; readonly whom: Who; readonly topic: string }
  /** One of the scenario's `command`s, with a point for each parameter. */
  | { readonly type: "command"; readonly name: string; readonly at?: readonly Point[] };

/** What each type of event carries. Entities go by their ids. */
export interface EventDetails {
  saw: { readonly other: number };
  lost: { readonly other: number };
  said: { readonly words: string; readonly to: number | null };
  noise: { readonly what: string; readonly at: Point; readonly range: number };
  took: { readonly item: number };
  putDown: { readonly item: number };
  gave: { readonly item: number; readonly to: number };
  hurt: { readonly amount: number; readonly by: number | null };
  died: { readonly by: number | null };
  spawned: unknown;
  removed: unknown;
  /** A `note` line ran, or an edit had something to say. */
  noted: { readonly words: string };
  ended: Ending;
  /** A stack began, changed state, was interrupted, resumed or ended. */
  goal: unknown;
  /** The scenario made a mistake as it ran. Its goal fails, and the world goes on. */
  error: unknown;
  /** Anything else. A later release may give some of these a type of their own. */
  other: unknown;
}

export type EventType = keyof EventDetails;

export type WorldEvent<Type extends EventType = EventType> = {
  [Each in Type]: {
    readonly type: Each;
    readonly tick: number;
    /** Whom it happened to. */
    readonly entity: number | null;
    /** As an English sentence. The wording may change. */
    readonly text: string;
  } & EventDetails[Each];
}[Type];

/** An `external goal` that an actor has started, and waits on until the game replies. */
export interface Request {
  /** Never reused, and the same after a save. */
  readonly id: number;
  readonly actor: number;
  readonly goal: string;
  /** One for each of the goal's parameters. */
  readonly args: readonly Value[];
  /** Aborted when the actor stops waiting: its goal has ended, or another stack has taken over. */
  readonly signal: AbortSignal;
  /** Ends the goal with a result. Gives false, and does nothing, if nobody is waiting any more. */
  readonly finish: (result?: Value) => boolean;
  /** The same, but the goal fails. */
  readonly fail: (why?: string) => boolean;
}

/** Starts on a request. If it throws or rejects, the request fails. */
export type Provider = (request: Request) => unknown;

/** How `win` or `lose` ended the game. */
export interface Ending {
  readonly won: boolean;
  readonly why: string;
}

/** A mistake in a scenario. Lines and columns count from 1. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly line: number;
  readonly column: number;
  readonly message: string;
  readonly hint: string | null;
}
