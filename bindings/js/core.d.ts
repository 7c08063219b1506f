// The exports of ../src/lib.rs, from which wasm-bindgen writes core.js.

export default function start(options: { module_or_path: unknown }): Promise<{ memory: WebAssembly.Memory }>;

export class Core {
  static load(text: string, seed?: bigint): Core;
  step(): void;
  hash(): string;
  positions(): Float64Array;
  free(): void;
}
