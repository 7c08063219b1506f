// The npm package, as scripts/package has built it. Its types come from its source.

import { pathToFileURL } from "node:url";

import type * as Package from "../bindings/js/index.js";

export type World = Package.World;
export type Point = Package.Point;

const load = (file: string): Promise<unknown> => import(pathToFileURL(`bindings/dist/${file}`).href);

export const { World, init } = (await load("index.js")) as typeof Package;

/** The WebAssembly's memory, which grows and never shrinks. */
export async function memory(): Promise<{ buffer: ArrayBuffer }> {
  await init();
  // Starting it a second time only hands over the instance.
  const core = (await load("core.js")) as { default(): Promise<{ memory: { buffer: ArrayBuffer } }> };
  return (await core.default()).memory;
}
