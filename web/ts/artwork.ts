// Draws a level's artwork once, as one picture, and then that picture under the world.
// `web/src/ui/import/art.rs` and `web/src/ui/world/art.rs` call it.

import { forget as forgetKeys, keep, keysIn, recall, sweep, type Entry } from "./kept.ts";

/** `Artwork` in `core/import/src/art.rs`, without its strokes. */
interface Artwork {
  size: [number, number];
  scale: number;
  background: string | null;
  images: [string, number | null][];
}

type Stroke = [number, number, number, number, number, number, number, number, number, number, number, number];

const STROKE_LENGTH = 12;
/** The page has a turn after so many strokes. */
const BATCH = 20_000;
const PICTURE = "picture.png";
const LARGEST_SIDE = 4096;

async function decode([name, transparent]: Artwork["images"][number], sources: Entry) {
  const bytes = sources.filter((file) => file[0] === name).map((file) => file[1]);
  const image = await createImageBitmap(new Blob(bytes)).catch((cause: unknown) => {
    throw new Error(`\`${name}\` is damaged`, { cause });
  });
  if (transparent === null) return image;
  const { canvas, context } = blank(image.width, image.height);
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  const view = new DataView(pixels.data.buffer);
  for (let at = 0; at < view.byteLength; at += 4) if (view.getUint32(at) >>> 8 === transparent) view.setUint32(at, 0);
  context.putImageData(pixels, 0, 0);
  return canvas.transferToImageBitmap();
}

function blank(width: number, height: number) {
  const canvas = new OffscreenCanvas(Math.ceil(width), Math.ceil(height));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser has no room to draw it");
  return { canvas, context };
}

async function compose({ size, scale, background, images }: Artwork, strokes: Float32Array, sources: Entry) {
  const sheets = await Promise.all(images.map((image) => decode(image, sources)));
  const { canvas, context } = blank(size[0] * scale, size[1] * scale);
  context.fillStyle = "transparent";
  context.fillStyle = background ?? "transparent";
  context.fillRect(0, 0, canvas.width, canvas.height);
  // Smoothing would bleed each tile's neighbours on the sheet into it.
  context.imageSmoothingEnabled = false;
  for (let at = 0; at < strokes.length; at += STROKE_LENGTH) {
    const stroke = [...strokes.subarray(at, at + STROKE_LENGTH)] as Stroke;
    const [image, left, top, width, height, a, b, c, d, x, y, opacity] = stroke;
    const sheet = sheets[image];
    context.setTransform(a * scale, b * scale, c * scale, d * scale, x * scale, y * scale);
    context.globalAlpha = opacity;
    if (sheet) context.drawImage(sheet, left, top, width, height, 0, 0, 1, 1);
    if (at % (BATCH * STROKE_LENGTH) === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  const picture = await canvas.convertToBlob();
  for (const sheet of sheets) sheet.close();
  return picture;
}

let previewed = "";

/** Makes ready what a level would keep. Either key may be missing. */
export async function prepare(artwork: string, strokes: Float32Array, sources: Entry, artKey?: string, sourcesKey?: string) {
  const picture = artKey === undefined ? undefined : await compose(JSON.parse(artwork) as Artwork, strokes, sources);
  URL.revokeObjectURL(previewed);
  previewed = picture ? URL.createObjectURL(picture) : "";
  return {
    address: previewed,
    async keep() {
      if (artKey && picture) await keep(artKey, [[PICTURE, new Uint8Array(await picture.arrayBuffer())]]);
      if (sourcesKey) await keep(sourcesKey, sources);
      await sweep().catch(() => undefined);
    },
  };
}

export async function sources(key: string) {
  return (await recall(key))?.entry ?? [];
}

/** `line` is a key, and the picture's width and height in cells. Throws if there is no such picture. */
export async function open(line: string, sourcesKey?: string) {
  const [key = "", width, height] = line.split(" ");
  const [kept, keptSources] = await Promise.all([recall(key), recall(sourcesKey ?? "")]);
  const bytes = kept?.entry[0]?.[1] ?? new Uint8Array();
  // One from a zip may be any file. A PNG gives its size here.
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  if (Math.max(header.getUint32(16), header.getUint32(20)) > LARGEST_SIDE) throw new Error("it is too large");
  const picture = await createImageBitmap(new Blob([bytes]));
  return {
    isSaved: kept?.isSaved === true && keptSources?.isSaved !== false,
    draw(context: CanvasRenderingContext2D, opacity: number) {
      context.save();
      context.globalAlpha = opacity;
      // Pixel art stays crisp when it is enlarged.
      context.imageSmoothingEnabled = context.getTransform().a * Number(width) < 1.5 * picture.width;
      context.drawImage(picture, -0.5, -0.5, Number(width), Number(height));
      context.restore();
    },
  };
}

/** `project` is the JSON of a scenario that has been deleted. */
export async function forget(project: string) {
  await forgetKeys(keysIn(project));
}
