import * as check from "./check.js";
import type { Point, Value } from "./types.js";

/** A `Value` of the Rust crate, as serde writes it. */
export type CoreValue =
  | "none"
  | { bool: boolean }
  | { number: number }
  | { text: string }
  | { point: Point }
  | { list: CoreValue[] }
  | { entity: number }
  | { name: string };

// The core's own limits. They also stop the copying of an array that holds itself.
const MOST_ITEMS = 100_000;
const DEEPEST = 16;

export function toCore(value: unknown, what: string): CoreValue {
  let items = 0;
  function convert(value: unknown, depth: number): CoreValue {
    if (value === null) return "none";
    if (typeof value === "boolean") return { bool: value };
    if (typeof value === "number") return { number: check.number(value, what) };
    if (typeof value === "string") return { text: value };
    if (Array.isArray(value)) {
      items += value.length;
      if (items > MOST_ITEMS || depth === DEEPEST) {
        throw new RangeError(`${what} may hold at most ${MOST_ITEMS} items, nested at most ${DEEPEST} deep`);
      }
      return { list: Array.from(value, (item) => convert(item, depth + 1)) };
    }
    if (check.isObject(value)) {
      if ("id" in value) return { entity: check.whole(value.id, `the id of ${what}`, check.LARGEST_ID) };
      if ("x" in value) return { point: check.point(value, what) };
      if (Object.hasOwn(value, "name")) return { name: check.text(value.name, `the name of ${what}`) };
    }
    throw check.wrong(what, "null, a boolean, number, string or array, { x, y }, { id } or { name }", value);
  }
  return convert(value, 0);
}

export function fromCore(value: CoreValue): Value {
  if (value === "none") return null;
  if ("bool" in value) return value.bool;
  if ("number" in value) return value.number;
  if ("text" in value) return value.text;
  if ("point" in value) return value.point;
  if ("list" in value) return value.list.map(fromCore);
  return "entity" in value ? { id: value.entity } : value;
}
