// Packs and unpacks zips for `web/src/ui/archive.rs`.

import { BlobReader, BlobWriter, configure, TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter, type FileEntry } from "@zip.js/zip.js/lib/zip-core-native.js";

import { keep, keysIn, recall, type Entry } from "./kept.ts";

configure({ useWebWorkers: false });

/** What a Mac adds for each file has that file's name after `._`. */
const SCENARIO = /(^|[/\\])(?!\._)[^/\\]*\.glass$/i;
/** A level's artwork, or a file that came with its map, in a folder that is named by its key. */
const KEPT = /(?:^|[/\\])kept[/\\]([0-9a-f]{16})[/\\](?!\.)([^/\\]+)$/;

/** `project` is JSON: pairs of a path and a text. */
export async function pack(project: string) {
  const zip = new ZipWriter(new BlobWriter("application/zip"));
  for (const [path, text] of JSON.parse(project) as [string, string][]) await zip.add(path, new TextReader(text));
  for (const key of new Set(keysIn(project))) {
    for (const [name, bytes] of (await recall(key))?.entry ?? []) await zip.add(`kept/${key}/${name}`, new Uint8ArrayReader(bytes));
  }
  return zip.close();
}

function damaged(cause: unknown): never {
  throw new Error("it is damaged, or is not a zip", { cause });
}

/** Gives the scenario files in a zip, and stores what their level keeps. The library refuses one that is larger than its entry says. */
export async function unpack(zip: Blob, mostFiles: number, mostBytes: number, mostKeptBytes: number) {
  const entries = await new ZipReader(new BlobReader(zip)).getEntries().catch(damaged);
  const matching = (path: RegExp) => entries.filter((entry): entry is FileEntry => !entry.directory && path.test(entry.filename));
  const [files, keptFiles] = [matching(SCENARIO), matching(KEPT)];
  if (files.length > mostFiles) throw new Error(`a scenario may have at most ${mostFiles} files`);
  for (const [some, most] of [[files, mostBytes], [keptFiles, mostKeptBytes]] as const) {
    if (some.reduce((bytes, file) => bytes + file.uncompressedSize, 0) > most) {
      throw new Error(`it would unpack to more than the limit of ${most >> 20} MB`);
    }
  }
  if (files.some((file) => file.encrypted)) throw new Error("it needs a password; unpack it first");
  const read = (file: FileEntry) => file.getData(new Uint8ArrayWriter(), { checkSignature: true }).catch(damaged);
  const scenario = await Promise.all(files.map(async (file) => [file.filename, await read(file)] as const));
  const named = scenario.flatMap(([, bytes]) => keysIn(new TextDecoder().decode(bytes)));
  const kept = new Map<string, Entry>();
  for (const file of keptFiles) {
    const [, key = "", name = ""] = KEPT.exec(file.filename) ?? [];
    if (named.includes(key)) kept.set(key, [...(kept.get(key) ?? []), [name, await read(file)]]);
  }
  for (const [key, entry] of kept) await keep(key, entry);
  return scenario;
}
