//! What each layer of the canvas is given to draw from.

use std::cell::RefCell;

use glassmind::eval::Reader;
use glassmind::senses;
use glassmind::world::{Entity, Role, Track};
use glassmind::{EntityId, Point};
use glassmind_lang::program::Root;
use glassmind_studio::debug::HeatMap;
use glassmind_studio::lessons::Search;
use glassmind_studio::views::{self, Cue, LightField};

use super::camera::Camera;
use super::legend::LegendEntry;
use super::lettering::{Lettering, Plot};
use super::palette::Palette;
use super::pen::Pen;
use crate::model::{Journal, Overlay, Overlays, Playback, Pose, Shown, WayDrawing};

/// All that one picture is of.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub reader: Reader<'a>,
    pub playback: &'a Playback,
    pub journal: &'a Journal,
    pub overlays: Overlays,
    pub selected: Option<EntityId>,
    /// The actor whose knowledge is all that is drawn, if any.
    pub believer: Option<EntityId>,
    pub old_run: Option<Reader<'a>>,
    pub search: Option<&'a Search>,
    /// The watch that is drawn, with its text.
    pub watched: Option<(&'a str, &'a HeatMap)>,
    /// What the page has put over the canvas.
    pub covered: &'a [Plot],
    pub ways: Option<&'a WayDrawing>,
}

/// A scene, with what the layers need to draw it.
pub struct Picture<'a> {
    pub scene: Scene<'a>,
    pub pen: &'a Pen,
    pub palette: &'a Palette,
    pub camera: Camera,
    /// What is on the map and in or near the view.
    pub figures: Vec<(&'a Entity, Pose)>,
    /// In view. None in broad day.
    pub light: Option<&'a LightField>,
    pub lettering: &'a Lettering,
    pub legend: RefCell<Vec<LegendEntry>>,
}

impl Picture<'_> {
    pub fn layer(&self, overlay: Overlay, paint: fn(&Picture)) {
        if self.scene.overlays.shows(overlay) {
            paint(self);
        }
    }

    /// A number of pixels, in cells.
    pub fn px(&self, pixels: f64) -> f64 {
        pixels / self.camera.zoom
    }

    /// Such as `600 11px`. Text is centred.
    pub fn use_font(&self, style: &str) {
        self.pen.font(&format!("{style} {}", self.palette.font), "center");
    }

    /// Writes text at the first of some pixels where it covers nothing, and says which that was.
    pub fn label(&self, text: &str, spots: &[Point], colour: &str) -> Option<Point> {
        self.pen.label(self.lettering, text, spots, [colour, &self.palette.floor])
    }

    /// Adds a mark to the legend. `swatch` draws it about a pixel.
    pub fn explain(&self, meaning: &str, swatch: fn(&Picture, Point)) {
        let (words, swatch) = ([String::new(), meaning.into()], Box::new(swatch));
        self.legend.borrow_mut().push(LegendEntry { words, width: 24.0, swatch });
    }

    pub fn is_selected(&self, id: EntityId) -> bool {
        self.scene.selected == Some(id)
    }

    /// Whether an entity's own mind may be shown, which another actor cannot see into.
    pub fn can_see_into(&self, id: EntityId) -> bool {
        self.scene.believer.is_none_or(|believer| believer == id)
    }

    /// The living in view, or only the selected one if they are more than `most`.
    pub fn actors(&self, most: usize) -> impl Iterator<Item = (&Entity, Pose)> {
        let is_crowded = self.figures.len() > most;
        self.figures.iter().copied().filter(move |(entity, _)| {
            entity.is_alive()
                && self.can_see_into(entity.id)
                && (!is_crowded || self.is_selected(entity.id))
        })
    }

    /// The latest cues, without those of anyone whom the believer does not see.
    pub fn cues(&self, ticks: u64) -> impl Iterator<Item = &Shown> {
        let reader = self.scene.reader;
        self.scene.journal.cues(reader.state.step, ticks).filter(move |shown| {
            self.scene.believer.is_none_or(|believer| match shown.cue {
                Cue::Speech { by: id, .. }
                | Cue::Effect { by: id, .. }
                | Cue::Hit { victim: id, .. } => is_known(reader, believer, reader.entity(id)),
                Cue::Noise { at, range, .. } => senses::hears_noise(reader, believer, at, range),
            })
        })
    }

    pub fn ghosts(&self) -> impl Iterator<Item = Track> {
        self.scene.selected.into_iter().flat_map(|owner| {
            views::ghosts(self.scene.reader, owner, self.scene.believer.is_some())
        })
    }

    pub fn place_of(&self, id: EntityId) -> Point {
        self.scene.playback.pose(self.scene.reader.entity(id)).at
    }

    /// How many ticks ago something happened, counting the one under way in part.
    pub fn age(&self, tick: u64) -> f64 {
        (self.scene.reader.state.step - tick) as f64 + self.scene.playback.progress()
    }
}

/// Whether an actor knows that an entity is where it is.
pub fn is_known(reader: Reader, believer: EntityId, entity: &Entity) -> bool {
    let root = reader.kind(entity.id).root;
    let is_landmark = root == Root::Furniture || (root == Root::Item && entity.role == Role::Named);
    entity.id == believer || is_landmark || reader.entity(believer).sighting(entity.id).is_some()
}
