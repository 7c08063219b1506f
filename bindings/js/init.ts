import start, { type InitInput } from "./core.js";

/**
 * The package's `.wasm` file: its address, its bytes, or the `WebAssembly.Module` compiled from
 * them. The last is typed as `object`, since Node's types have no name for it.
 */
export type WasmSource = string | URL | Response | ArrayBuffer | Uint8Array | object;

interface Node {
  process?: { getBuiltinModule?(name: "fs"): { readFileSync(file: URL): Uint8Array } };
}

let started: Promise<unknown> | undefined;

/**
 * Loads the WebAssembly, once. `World.load` and `World.restore` do so by themselves; call this
 * first only to start early, or to load the file `glassmind/wasm` from where you have put it.
 */
export async function init(source?: WasmSource): Promise<void> {
  started ??= load(source).catch((cause: unknown) => {
    started = undefined;
    throw new Error(`Glassmind's WebAssembly could not be loaded: ${String(cause)}`, { cause });
  });
  await started;
}

async function load(source?: WasmSource): Promise<unknown> {
  return start({ module_or_path: source ? readIfFile(source) : await embedded() });
}

/** Bundlers and development servers move scripts, and leave behind any file that lay beside them. */
async function embedded(): Promise<ArrayBuffer> {
  const digits = atob((await import("./embedded.js")).wasm);
  const packed = new Uint8Array(digits.length).map((_, index) => digits.charCodeAt(index));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** Node's `fetch` takes no `file:` address. */
function readIfFile(source: WasmSource): InitInput {
  const address = typeof source === "string" || source instanceof URL ? String(source) : "";
  // Not an import, which a bundler would try to follow.
  const files = (globalThis as Node).process?.getBuiltinModule?.("fs");
  return files && address.startsWith("file:") ? files.readFileSync(new URL(address)) : source;
}
