//! Draws the world. Layers are painted in the order of [`Painter::paint`].

mod blueprint;
mod bodies;
mod camera;
mod captions;
mod echoes;
mod ground;
mod minds;
mod palette;
mod pen;
mod search;
mod sounds;

use glassmind::unstable::eval::Reader;
use glassmind::unstable::lessons::Search;
use glassmind::unstable::senses;
use glassmind::unstable::views::{self, Cue};
use glassmind::unstable::world::{Entity, Track};
use glassmind::{EntityId, Point};
use web_sys::HtmlCanvasElement;

pub use camera::Camera;
pub use palette::Palette;

use crate::model::{Journal, Overlay, Overlays, Playback, Pose, Shown};
use pen::Pen;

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
}

/// A scene, with what the layers need to draw it.
struct Picture<'a> {
    scene: Scene<'a>,
    pen: &'a Pen,
    palette: &'a Palette,
    camera: Camera,
    /// What is on the map and in or near the view.
    figures: Vec<(&'a Entity, Pose)>,
}

pub struct Painter {
    pen: Pen,
    ground: Option<ground::Ground>,
    /// With whether it is the dark one.
    palette: Option<(Palette, bool)>,
}

impl Painter {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        Some(Self { pen: Pen::new(canvas)?, ground: None, palette: None })
    }

    pub fn paint(&mut self, scene: Scene, camera: Camera, is_dark: bool) {
        self.palette.take_if(|(_, was_dark)| *was_dark != is_dark);
        self.ground.take_if(|ground| !ground.is_of(&scene.reader.state.grid));
        let (palette, _) = self.palette.get_or_insert_with(|| (Palette::from_styles(), is_dark));
        let ground =
            self.ground.get_or_insert_with(|| ground::Ground::new(&scene.reader.state.grid));
        let on_map = scene.reader.state.entities.all().iter().filter(|entity| {
            entity.is_on_map()
                && scene
                    .believer
                    .is_none_or(|believer| echoes::is_known(scene.reader, believer, entity))
        });
        let is_near = |entity: &&Entity| {
            camera.shows(entity.position, 24.0) || Some(entity.id) == scene.selected
        };
        let figures =
            on_map.filter(is_near).map(|entity| (entity, scene.playback.pose(entity))).collect();
        let picture = Picture { scene, pen: &self.pen, palette, camera, figures };

        self.pen.begin_frame(camera, &palette.outside);
        ground.paint_floor(&picture);
        picture.layer(Overlay::Rooms, ground::paint_rooms);
        picture.layer(Overlay::Grid, ground::paint_grid);
        ground.paint_obstacles(&picture);
        ground::paint_night(&picture);
        echoes::paint_fog(&picture);
        search::paint_cells(&picture);
        picture.layer(Overlay::Cones, minds::paint_cones);
        picture.layer(Overlay::Rooms, captions::paint_room_names);
        picture.layer(Overlay::Sound, sounds::paint_spread);
        picture.layer(Overlay::Routes, minds::paint_routes);
        picture.layer(Overlay::Ghosts, minds::paint_ghosts);
        picture.layer(Overlay::Feelers, minds::paint_feelers);
        echoes::paint_old_run(&picture);
        bodies::paint(&picture);
        sounds::paint_hits(&picture);

        self.pen.use_screen();
        search::paint_totals(&picture);
        picture.layer(Overlay::Labels, captions::paint_labels);
        picture.layer(Overlay::Speech, captions::paint_speech);
    }
}

impl Picture<'_> {
    fn layer(&self, overlay: Overlay, paint: fn(&Picture)) {
        if self.scene.overlays.shows(overlay) {
            paint(self);
        }
    }

    /// A number of pixels, in cells.
    fn px(&self, pixels: f64) -> f64 {
        pixels / self.camera.zoom
    }

    fn is_selected(&self, id: EntityId) -> bool {
        self.scene.selected == Some(id)
    }

    /// Whether an entity's own mind may be shown, which another actor cannot see into.
    fn can_see_into(&self, id: EntityId) -> bool {
        self.scene.believer.is_none_or(|believer| believer == id)
    }

    /// The latest cues, without those of anyone whom the believer does not see.
    fn cues(&self, ticks: u64) -> impl Iterator<Item = &Shown> {
        let reader = self.scene.reader;
        self.scene.journal.cues(reader.state.step, ticks).filter(move |shown| {
            self.scene.believer.is_none_or(|believer| match shown.cue {
                Cue::Speech { by: id, .. }
                | Cue::Effect { by: id, .. }
                | Cue::Hit { victim: id, .. } => {
                    echoes::is_known(reader, believer, reader.entity(id))
                }
                Cue::Noise { at, range, .. } => {
                    senses::carries(reader, at, reader.entity(believer).position, range)
                }
            })
        })
    }

    fn ghosts(&self) -> impl Iterator<Item = Track> {
        self.scene.selected.into_iter().flat_map(|owner| {
            views::ghosts(self.scene.reader, owner, self.scene.believer.is_some())
        })
    }

    fn place_of(&self, id: EntityId) -> Point {
        self.scene.playback.pose(self.scene.reader.entity(id)).at
    }

    /// How many ticks ago something happened, counting the one under way in part.
    fn age(&self, tick: u64) -> f64 {
        (self.scene.reader.state.step - tick) as f64 + self.scene.playback.progress()
    }
}
