// The Rust programs in `web/src/bin`, which are fetched when they are first needed.

interface Glue {
  default(options: { module_or_path: URL }): Promise<unknown>;
}

/** The address of a file beside this script. Its query, which tells builds and attempts apart, is kept. */
export function beside(file: string) {
  return new URL(file + new URL(import.meta.url).search, import.meta.url);
}

/** Starts a program, and gives what it exports. */
export async function load<Exports>(name: string) {
  const glue = (await import(beside(`${name}.js`).href)) as Glue & Exports;
  await glue.default({ module_or_path: beside(`${name}_bg.wasm`) });
  return glue;
}

/** Starts a program that has a view. `web/src/ui/host.rs` takes it from there. */
export async function openGuest(name: string) {
  return (await load<{ open(): unknown }>(name)).open();
}
