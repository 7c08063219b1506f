/** The WebAssembly, gzipped and in base64. `scripts/package` writes it. */
export const wasm: string;
