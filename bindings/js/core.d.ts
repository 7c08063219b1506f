// The exports of ../src/lib.rs, from which wasm-bindgen writes core.js.

import type { Body, Diagnostic, Ending, EventType } from "./types.js";
import type { CoreValue } from "./values.js";

export default function start(options: { module_or_path: unknown }): Promise<unknown>;

export interface CoreRequest {
  id: number;
  actor: number;
  goal: string;
  args: CoreValue[];
}

export type CoreEvent = { tick: number; entity: number | null; text: string } & (
  | { type: "requested"; details: { request: CoreRequest } }
  | { type: "withdrawn"; details: { request: number } }
  | { type: EventType; details: object }
);

/** An `Input` of the Rust crate, as serde writes it. */
export type Input = Record<string, unknown>;

/** A method that is refused throws a string, or a list of `Diagnostic`s. */
export class Core {
  static load(text: string, seed?: bigint): Core;
  static restore(saved: string): Core;
  save(): string;
  memories(): string | undefined;
  hash(): string;
  step(): void;
  apply(input: Input): void;
  spawn(kind: string, x: number, y: number, facing: number): number;
  move_all(ids: Uint32Array, xy: Float64Array, headings: Float64Array): void;
  listen(types: string[]): void;
  events(): CoreEvent[];
  requests(): CoreRequest[];
  is_awaited(request: number): boolean;
  taken_over(): string[];
  tick(): number;
  title(): string;
  text(): string;
  warnings(): Diagnostic[];
  ending(): Ending | null;
  width(): number;
  height(): number;
  terrain(x: number, y: number): string;
  variable(of: number | undefined, name: string): CoreValue;
  find(name: string): number | undefined;
  has(id: number): boolean;
  body(id: number): Body | null;
  sees(id: number, other: number): boolean;
  explain(id: number): string;
  cone(id: number): Float64Array;
  ids(): Uint32Array;
  positions(): Float64Array;
  headings(): Float64Array;
  driven(): Uint32Array;
  velocities(): Float64Array;
  free(): void;
}
