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

/** Adds the guests' style sheet, unless another guest has. */
function loadStyles() {
  return new Promise((resolve, reject) => {
    if (document.querySelector("link.guest-styles")) return resolve(null);
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: beside("guests.css").href });
    link.onload = () => resolve(link.classList.add("guest-styles"));
    link.onerror = reject;
    document.head.append(link);
  });
}

/** Starts a program that has views. `web/src/ui/host.rs` takes it from there. */
export async function loadGuests<Opener extends string>(name: string) {
  const [program] = await Promise.all([load<Record<Opener, (name?: string) => unknown>>(name), loadStyles()]);
  return program;
}
