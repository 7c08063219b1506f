// Packs and unpacks zips for `web/src/ui/archive.rs`.

import { BlobReader, BlobWriter, configure, TextReader, Uint8ArrayWriter, ZipReader, ZipWriter, type FileEntry } from "@zip.js/zip.js/lib/zip-core-native.js";

configure({ useWebWorkers: false });

/** What a Mac adds for each file has that file's name after `._`. */
const SCENARIO = /(^|[/\\])(?!\._)[^/\\]*\.glass$/i;

/** `project` is JSON: pairs of a path and a text. */
export async function pack(project: string) {
  const zip = new ZipWriter(new BlobWriter("application/zip"));
  for (const [path, text] of JSON.parse(project) as [string, string][]) await zip.add(path, new TextReader(text));
  return zip.close();
}

function damaged(cause: unknown): never {
  throw new Error("it is damaged, or is not a zip", { cause });
}

/** The scenario files in a zip. The library refuses one that is larger than its entry says. */
export async function unpack(zip: Blob, mostFiles: number, mostBytes: number) {
  const entries = await new ZipReader(new BlobReader(zip)).getEntries().catch(damaged);
  const files = entries.filter((entry): entry is FileEntry => !entry.directory && SCENARIO.test(entry.filename));
  if (files.length > mostFiles) throw new Error(`a scenario may have at most ${mostFiles} files`);
  if (files.reduce((bytes, file) => bytes + file.uncompressedSize, 0) > mostBytes) {
    throw new Error(`it would unpack to more than the limit of ${mostBytes >> 20} MB`);
  }
  if (files.some((file) => file.encrypted)) throw new Error("it needs a password; unpack it first");
  const read = (file: FileEntry) => file.getData(new Uint8ArrayWriter(), { checkSignature: true }).catch(damaged);
  return Promise.all(files.map(async (file) => [file.filename, await read(file)]));
}
