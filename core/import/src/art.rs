//! A level's artwork, as a list of what to draw where. The host decodes the images and draws it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::files::base_name;
use crate::level::{Backdrop, Image, Level, Stamp, Tileset};
use crate::problem::quoted;
use crate::shapes::{Bounds, Frame, scaled};
use glassmind_lang::base::Point;

/// Of one image, and of all that a level uses.
pub const IMAGE_SIDE: usize = 8192;
pub const IMAGE_PIXELS: usize = 128 << 20;
pub const IMAGE_BYTES: usize = 64 << 20;
/// Of all that a host keeps for one level: the map's other files, its images and the picture.
pub const KEPT_BYTES: usize = 200 << 20;
pub const STROKES: usize = 1_000_000;
/// Larger artwork is halved until it fits this many pixels.
pub const PICTURE_SIDE: f64 = 4096.0;

/// The index of an image; the left, top, width and height of a part of it; the top edge, left edge
/// and corner of where that goes, each as x and y; and its opacity.
pub type Stroke = [f32; 12];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Artwork {
    /// In the level's pixels, and how many of the picture's make one of those.
    pub size: (f64, f64),
    pub scale: f64,
    pub background: Option<String>,
    /// Each file's path, and the colour in it that is not drawn.
    pub images: Vec<(String, Option<u32>)>,
    /// From the bottom up.
    pub strokes: Vec<Stroke>,
    /// The paths of images that were not given.
    pub missing: Vec<String>,
}

/// Gives the bytes of the file at a path.
pub type ImageOpener<'a> = &'a dyn Fn(&str) -> Option<&'a [u8]>;

struct Artist<'a> {
    art: Artwork,
    origin: Point,
    open: ImageOpener<'a>,
    /// The index and size of each, unless it is missing.
    images: BTreeMap<Image, Option<(usize, Point)>>,
    pixels: usize,
    bytes: usize,
}

impl Artwork {
    /// All that is visible in the editor, but for creatures, items and doors.
    pub fn of<'a>(level: &Level, open: ImageOpener<'a>) -> Result<Self, String> {
        let size = level.bounds.size();
        // Halving keeps the edges of tiles on whole pixels.
        let halvings = libm::log2(size.x.max(size.y) / PICTURE_SIDE).ceil().max(0.0);
        let scale = libm::exp2(-halvings);
        let art = Self {
            size: (size.x, size.y),
            scale,
            background: level.background.clone(),
            ..Self::default()
        };
        let mut artist = Artist {
            art,
            origin: level.bounds.min,
            open,
            images: BTreeMap::new(),
            pixels: 0,
            bytes: 0,
        };
        for depth in 0..=level.layers.len() {
            let mut backdrops =
                level.backdrops.iter().filter(|it| it.depth == depth && it.opacity > 0.0);
            backdrops.try_for_each(|backdrop| artist.backdrop(backdrop))?;
            let Some(layer) = level.layers.get(depth).filter(|it| it.opacity > 0.0) else {
                continue;
            };
            for stamp in level.stamps(layer) {
                if let Some((set, tile)) = level.set_of(stamp.tile) {
                    artist.tile(set, Stamp { tile, ..stamp }, layer.opacity)?;
                }
            }
            let mut sprites =
                layer.objects.iter().filter(|it| !it.is_lively()).flat_map(|it| &it.sprite);
            sprites.try_for_each(|sprite| artist.tile(&sprite.set, sprite.stamp, layer.opacity))?;
        }
        Ok(artist.art)
    }

    /// How many cells of a size it covers.
    pub(crate) fn cells(level: &Level, cell: Point) -> Point {
        scaled(1.0 / cell.x, 1.0 / cell.y, level.bounds.size())
    }
}

impl Artist<'_> {
    fn tile(
        &mut self,
        set: &Tileset,
        Stamp { tile, frame, opacity }: Stamp,
        of_layer: f64,
    ) -> Result<(), String> {
        let own = set.tiles.get(&tile).and_then(|it| it.image.as_ref());
        let Some(image) = own.map(|it| &it.0).or(set.sheet.as_ref()).filter(|_| opacity > 0.0)
        else {
            return Ok(());
        };
        let Some((index, whole)) = self.image(image)? else { return Ok(()) };
        let part = match own {
            Some((_, part)) if part.size().x > 0.0 => *part,
            Some(_) => Bounds::new(Point::default(), whole),
            None => {
                let size = set.tile_size.unwrap_or(frame.bounds().size());
                let step = size + Point::new(set.spacing, set.spacing);
                let columns = (((whole.x - set.margin + set.spacing) / step.x) as u32).max(1);
                let corner = scaled((tile % columns).into(), (tile / columns).into(), step);
                Bounds::new(corner + Point::new(set.margin, set.margin), size)
            }
        };
        self.stroke(index, part, frame, opacity * of_layer)
    }

    fn backdrop(&mut self, backdrop: &Backdrop) -> Result<(), String> {
        let Some((index, whole)) = self.image(&backdrop.image)? else { return Ok(()) };
        let (part, size) =
            backdrop.cropped.unwrap_or((Bounds::new(Point::default(), whole), whole));
        let from = backdrop.corner - self.origin;
        let copies = |repeats: bool, from: f64, step: f64, length: f64| match repeats {
            true => (-from / step).floor() as i32..((length - from) / step).ceil() as i32,
            false => 0..1,
        };
        let across = copies(backdrop.repeats[0], from.x, size.x, self.art.size.0);
        let mut down =
            copies(backdrop.repeats[1], from.y, size.y, self.art.size.1).take(STROKES + 1);
        down.try_for_each(|y| {
            across.clone().try_for_each(|x| {
                let corner = backdrop.corner + scaled(x.into(), y.into(), size);
                self.stroke(index, part, Frame::upright(corner, size), backdrop.opacity)
            })
        })
    }

    fn stroke(
        &mut self,
        image: usize,
        part: Bounds,
        frame: Frame,
        opacity: f64,
    ) -> Result<(), String> {
        if self.art.strokes.len() == STROKES {
            return Err(format!("it may have at most {STROKES} tiles"));
        }
        let [a, b, c, d, e] =
            [part.min, part.size(), frame.across, frame.down, frame.corner - self.origin];
        let numbers = [
            image as f64,
            a.x,
            a.y,
            b.x,
            b.y,
            c.x,
            c.y,
            d.x,
            d.y,
            e.x,
            e.y,
            opacity.clamp(0.0, 1.0),
        ];
        self.art.strokes.push(numbers.map(|number| number as f32));
        Ok(())
    }

    /// Only its header is read, so a small file that would unpack to a vast image is soon refused.
    fn image(&mut self, image: &Image) -> Result<Option<(usize, Point)>, String> {
        if let Some(&known) = self.images.get(image) {
            return Ok(known);
        }
        let Some(bytes) = (self.open)(&image.path) else {
            self.art.missing.push(image.path.clone());
            self.images.insert(image.clone(), None);
            return Ok(None);
        };
        let name = quoted(base_name(&image.path));
        let unknown = |_| format!("{name} is not a PNG, JPEG, GIF, WebP or BMP image");
        let imagesize::ImageSize { width, height } =
            imagesize::blob_size(bytes).map_err(unknown)?;
        if !(1..=IMAGE_SIDE).contains(&width.max(height)) {
            return Err(format!(
                "{name} is {width} by {height} pixels, and a side may be at most {IMAGE_SIDE}"
            ));
        }
        (self.pixels, self.bytes) = (self.pixels + width * height, self.bytes + bytes.len());
        if self.pixels > IMAGE_PIXELS || self.bytes > IMAGE_BYTES {
            let (pixels, bytes) = (IMAGE_PIXELS >> 20, IMAGE_BYTES >> 20);
            return Err(format!("its images may have at most {pixels} megapixels, in {bytes} MB"));
        }
        let known = Some((self.art.images.len(), Point::new(width as f64, height as f64)));
        self.art.images.push((image.path.clone(), image.transparent));
        self.images.insert(image.clone(), known);
        Ok(known)
    }
}
