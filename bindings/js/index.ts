export { ScenarioError } from "./errors.js";
export { init, type WasmSource } from "./init.js";
export type * from "./types.js";
export { World } from "./world.js";
