// Appended to the script that wasm-bindgen writes, two of whose functions it wraps. It loads the
// second half of the WebAssembly, which puts its functions into the first half's table.
/* eslint-disable prefer-const, no-useless-assignment -- the script above this one reads them */

declare let __wbg_get_imports: () => WebAssembly.Imports;
declare let __wbg_finalize_init: (instance: WebAssembly.Instance, module: WebAssembly.Module) => unknown;

const address = import.meta.url.replace(/\.js(\?.*)?$/, "_rest.wasm");
let primary: WebAssembly.Exports;
let isWhole = false;

/** For a call that comes before the download has. It cannot wait, so the page has to. */
function loadAtOnce() {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  // A blocking request can only give text, and this encoding leaves each byte as it is.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${address} could not be loaded`);
  const text = request.responseText;
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  new WebAssembly.Instance(new WebAssembly.Module(bytes), { primary });
  isWhole = true;
}

async function loadInBackground() {
  const module = await WebAssembly.compile(await (await fetch(address)).arrayBuffer());
  if (!isWhole) await WebAssembly.instantiate(module, { primary });
  isWhole = true;
}

/** Stands in for the function at one place in the table. */
function placeholder(_: object, index: string) {
  return (...args: unknown[]) => {
    if (!isWhole) loadAtOnce();
    const tables = Object.values(primary).filter((it) => it instanceof WebAssembly.Table);
    return (tables.at(-1)?.get(Number(index)) as (...args: unknown[]) => unknown)(...args);
  };
}

const [getImports, finalize] = [__wbg_get_imports, __wbg_finalize_init];

__wbg_get_imports = () => ({ ...getImports(), placeholder: new Proxy({}, { get: placeholder }) });

__wbg_finalize_init = (instance, module) => {
  primary = instance.exports;
  // If this download fails, the first call that needs it tries again. A worker may simply block.
  const load = () => void (isWhole || loadInBackground().catch(() => undefined));
  if ("document" in globalThis) requestAnimationFrame(() => setTimeout(load));
  return finalize(instance, module);
};
