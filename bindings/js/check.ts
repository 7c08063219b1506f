// Arguments are checked and copied here, before any of them reaches the WebAssembly. It would
// coerce a wrong type silently, and a getter that threw inside it would leave the world locked.

import type { Point, Value } from "./types.js";

export const LARGEST_ID = 2 ** 32 - 1;

export function wrong(what: string, wanted: string, found: unknown): TypeError {
  return new TypeError(`${what} must be ${wanted}, not ${shown(found)}`);
}

function shown(value: unknown): string {
  switch (typeof value) {
    case "string":
      return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
    case "bigint":
    case "function":
    case "symbol":
      return `a ${typeof value}`;
    case "object": {
      if (value === null) return "null";
      const sort = Object.prototype.toString.call(value).slice("[object ".length, -1);
      return sort === "Object" ? `{ ${Object.keys(value).slice(0, 6).join(", ")} }` : `this ${sort}`;
    }
    default:
      return String(value);
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function text(value: unknown, what: string): string {
  if (typeof value !== "string") throw wrong(what, "a string", value);
  return value;
}

export function number(value: unknown, what: string): number {
  if (typeof value !== "number" || !Number.isFinite(value)) throw wrong(what, "a finite number", value);
  return value;
}

export function whole(value: unknown, what: string, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < 0 || value > most) {
    throw wrong(what, `a whole number from 0 to ${most}`, value);
  }
  return value;
}

export function boolean(value: unknown, what: string): boolean {
  if (typeof value !== "boolean") throw wrong(what, "true or false", value);
  return value;
}

export function callback<T>(value: T, what: string): T {
  if (typeof value !== "function") throw wrong(what, "a function", value);
  return value;
}

export function point(value: unknown, what: string): Point {
  if (!isObject(value)) throw wrong(what, "a point such as { x: 3, y: 4 }", value);
  return { x: number(value.x, `the x of ${what}`), y: number(value.y, `the y of ${what}`) };
}

function oneOf<T extends string>(value: unknown, what: string, choices: readonly T[]): T {
  const choice = choices.find((each) => each === value);
  if (choice === undefined) throw wrong(what, `one of ${choices.join(", ")}`, value);
  return choice;
}

/** Taking the choices as keys lets the compiler see that none of a generated union is left out. */
export function keyOf<T extends string>(value: unknown, what: string, choices: Record<T, unknown>): T {
  return oneOf(value, what, Object.keys(choices) as T[]);
}

/** A misspelt option is refused, where it would otherwise be ignored. */
export function options(value: unknown, names: readonly string[]): Record<string, unknown> {
  if (!isObject(value)) throw wrong("the options", `an object such as { ${names.join(", ")} }`, value);
  Object.keys(value).forEach((name) => oneOf(name, "an option", names));
  return value;
}

export function list<T>(value: unknown, what: string, item: (value: unknown, what: string) => T): T[] {
  if (!Array.isArray(value)) throw wrong(what, "an array", value);
  return Array.from(value, (each, index) => item(each, `item ${index} of ${what}`));
}

/** An array or a typed array, each of whose items passes `item`. */
export function numbers(value: unknown, what: string, item: (value: unknown, what: string) => number): ArrayLike<number> {
  const isTyped = ArrayBuffer.isView(value) && "length" in value;
  if (!isTyped && !Array.isArray(value)) throw wrong(what, "an array or a typed array", value);
  const each = `each of ${what}`;
  return Array.from(value as ArrayLike<unknown>, (found) => item(found, each));
}

// The core's own limits. They also stop the copying of an array that holds itself.
const MOST_ITEMS = 100_000;
const DEEPEST = 16;

export function value(given: unknown, what: string): Value {
  let items = 0;
  function copy(part: unknown, depth: number): Value {
    if (part === null || typeof part === "boolean" || typeof part === "string") return part;
    if (typeof part === "number") return number(part, what);
    if (Array.isArray(part)) {
      items += part.length;
      if (items > MOST_ITEMS || depth === DEEPEST) {
        throw new RangeError(`${what} may hold at most ${MOST_ITEMS} items, nested at most ${DEEPEST} deep`);
      }
      return Array.from(part, (item) => copy(item, depth + 1));
    }
    if (isObject(part)) {
      if ("id" in part) return { id: whole(part.id, `the id of ${what}`, LARGEST_ID) };
      if ("x" in part) return point(part, what);
      if (Object.hasOwn(part, "name")) return { name: text(part.name, `the name of ${what}`) };
    }
    throw wrong(what, "null, a boolean, number, string or array, { x, y }, { id } or { name }", part);
  }
  return copy(given, 0);
}
