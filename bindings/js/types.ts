// The package's types. Their shapes are generated from the Rust, into core.d.ts.

import type {
  Appearance as CoreAppearance,
  Body as CoreBody,
  Diagnostic as CoreDiagnostic,
  Ending as CoreEnding,
  Event as CoreEvent,
  Happening,
  Order as CoreOrder,
  Point as CorePoint,
  Request as CoreRequest,
  Value as CoreValue,
} from "./core.js";

export type { Terrain } from "./core.js";

/** In cells: x to the right, y downward. Whole numbers are the centres of cells. */
export type Point = Readonly<CorePoint>;

/** A creature or thing: its id, its name, or anything that has its `id`. An id is the quickest. */
export type Who = number | string | { readonly id: number };

/**
 * A value of the scenario language. `null` is `none`, `{ id }` an entity, and `{ name }` whatever
 * the scenario calls by that name, such as a room, kind, status, faction or goal.
 */
export type Value = Readonly<CoreValue>;

/** A creature or thing, as it was when this was read. */
export type Body = Readonly<CoreBody>;

/** What a body's `icon`, `colour` and `show` lines came to when this was read. */
export type Appearance = Readonly<CoreAppearance>;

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

/**
 * An order outranks a creature's own goals. One that takes time replaces the last. `command` runs
 * one of the scenario's commands, with a point for each parameter.
 */
export type Order = Readonly<CoreOrder<Who>>;

/**
 * What each type of event carries. Entities go by their ids.
 *
 * - `opened`, `closed`: a door did so. `by` is the walker that opened it, if one did.
 * - `noted`: a `note` line ran, or an edit had something to say.
 * - `goal`: a stack began, changed state, was interrupted, resumed or ended. `change` tells which.
 * - `step`: the same for a sub-goal or an action.
 * - `error`: the scenario made a mistake as it ran. Its goal fails, and the world goes on.
 * - `other`: anything else. A later release may give some of these a type of their own.
 */
export type EventDetails = {
  [Each in Happening as Exclude<Each["type"], "requested" | "withdrawn">]: Carried<Each>;
};

/** Of a union, member by member, so that `change` still tells them apart. */
type Carried<Each> = Each extends unknown ? Readonly<Omit<Each, "type">> : never;

export type EventType = keyof EventDetails;

export type WorldEvent<Type extends EventType = EventType> = {
  [Each in Type]: { readonly type: Each } & Readonly<Omit<CoreEvent, "happening">> & EventDetails[Each];
}[Type];

/** An `external goal` that an actor has started, and waits on until the game replies. */
export interface Request extends Readonly<CoreRequest> {
  /** Aborted when the actor stops waiting: its goal has ended, or another stack has taken over. */
  readonly signal: AbortSignal;
  /** Ends the goal with a result. Gives false, and does nothing, if nobody is waiting any more. */
  readonly finish: (result?: Value) => boolean;
  /** The same, but the goal fails. */
  readonly fail: (why?: string) => boolean;
}

/** Starts on a request. If it throws or rejects, the request fails. */
export type Provider = (request: Request) => unknown;

/** A `Uint8Array` that a `Blob` takes, spelt so that every version of TypeScript agrees. */
export type Bytes = ReturnType<Uint8Array["slice"]>;

/** How `win` or `lose` ended the game. */
export type Ending = Readonly<CoreEnding>;

/** A mistake in a scenario. Lines and columns count from 1. */
export type Diagnostic = Readonly<CoreDiagnostic>;

/** What a scenario with `include` lines needs besides its own text. */
export interface Files {
  /** The texts that it may include, by their paths, such as `cast/guards.glass`. */
  readonly files?: Readonly<Record<string, string>>;
  /** Its own path among them, which its includes start from. It is `main.glass` unless told. */
  readonly path?: string;
}
