import start from "./core.js";

/** The package's `.wasm` file: its address, its bytes, or the module compiled from them. */
export type WasmSource = string | URL | Response | ArrayBuffer | Uint8Array;

interface Node {
  process?: { getBuiltinModule?(name: "fs"): { readFileSync(file: URL): Uint8Array } };
}

let started: Promise<unknown> | undefined;

/**
 * Loads the WebAssembly, once. `World.load` and `World.restore` do so by themselves; call this
 * first only to start the download early, or if the file is not beside the package's scripts.
 */
export async function init(source?: WasmSource): Promise<void> {
  started ??= start({ module_or_path: source ?? packaged() }).catch((cause: unknown) => {
    started = undefined;
    throw new Error(`Glassmind's WebAssembly could not be loaded: ${String(cause)}`, { cause });
  });
  await started;
}

function packaged(): URL | Uint8Array {
  const url = new URL("./core_bg.wasm", import.meta.url);
  // Not an import, which a bundler would try to follow.
  const files = (globalThis as Node).process?.getBuiltinModule?.("fs");
  return url.protocol === "file:" && files ? files.readFileSync(url) : url;
}
