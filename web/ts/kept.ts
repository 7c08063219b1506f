// What is too large for a scenario's text: a level's artwork, and the files that came with its map.
// Each entry is in IndexedDB under a hash of its content, which the text names. So copies of a
// scenario share their entries, and an undo finds those of the earlier version.

/** Files, as names and bytes. */
export type Entry = [string, Uint8Array<ArrayBuffer>][];

interface Held {
  entry: Entry;
  isSaved: boolean;
  /** Lets other tabs sweep it away. */
  release?: () => Promise<unknown>;
}

const DATABASE = "glassmind";
const STORE = "kept";
const LOCK = "glassmind.kept.";
const SCENARIO = "glassmind.scenario.";

/** All that this tab has used. Each script that bundles this module shares the one map. */
const held = ((globalThis as { glassmindKept?: Map<string, Held> }).glassmindKept ??= new Map<string, Held>());

export function keysIn(text: string) {
  return [...text.matchAll(/\/\/ (?:art|sources): ([0-9a-f]{16})/g)].map((match) => match[1] ?? "");
}

async function transact<Result>(mode: IDBTransactionMode, act: (store: IDBObjectStore) => IDBRequest<Result>) {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(new Error("storage is blocked", { cause: opening.error }));
  });
  return new Promise<Result>((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(new Error("storage is full", { cause: transaction.error }));
  }).finally(() => database.close());
}

/** A site without HTTPS has no locks. */
const locks = navigator.locks as LockManager | undefined;

function lock(key: string) {
  const use = new AbortController();
  const ended = new Promise((resolve) => use.signal.addEventListener("abort", resolve));
  const released = locks?.request(LOCK + key, { mode: "shared" }, () => ended).catch(() => undefined);
  return async () => {
    use.abort();
    return released;
  };
}

function warn(event: Event) {
  if ([...held.values()].some((it) => it.release && !it.isSaved)) event.preventDefault();
}

/** Says whether it will outlast the page. If not, it is still there until then. */
export async function keep(key: string, entry: Entry) {
  const kept = held.get(key) ?? { entry, isSaved: false };
  held.set(key, kept);
  kept.release ??= lock(key);
  const put = async () => {
    if (!(await transact("readonly", (store) => store.count(key)))) await transact("readwrite", (store) => store.put(kept.entry, key));
    return true;
  };
  kept.isSaved = await put().catch(() => sweep().then(put).catch(() => false));
  if (!kept.isSaved) addEventListener("beforeunload", warn);
  return kept.isSaved;
}

export async function recall(key: string) {
  const stored = () => transact("readonly", (store) => store.get(key) as IDBRequest<Entry | undefined>);
  const entry = held.get(key)?.entry ?? (await stored().catch(() => undefined));
  return entry && { entry, isSaved: await keep(key, entry) };
}

/** Removes what no stored scenario names and no tab is using. */
export async function sweep() {
  const keys = await transact("readonly", (store) => store.getAllKeys());
  const locked = (await locks?.query())?.held?.map((it) => it.name) ?? [];
  const scenarios = Object.keys(localStorage).filter((name) => name.startsWith(SCENARIO));
  const named = new Set(scenarios.flatMap((name) => keysIn(localStorage.getItem(name) ?? "")));
  for (const key of keys as string[]) {
    const isUsed = named.has(key) || held.get(key)?.release !== undefined || locked.includes(LOCK + key);
    if (!isUsed) await transact("readwrite", (store) => store.delete(key));
  }
}

/** For a scenario that has been deleted. */
export async function forget(keys: string[]) {
  for (const kept of keys.map((key) => held.get(key))) {
    await kept?.release?.();
    delete kept?.release;
  }
  await sweep().catch(() => undefined);
}
