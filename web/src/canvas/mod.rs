//! Draws the world. Layers are painted in the order of [`Painter::paint`].

mod art;
mod blueprint;
mod bodies;
mod camera;
mod captions;
mod cones;
mod doors;
mod echoes;
mod ground;
mod heat;
mod legend;
mod lettering;
mod light;
mod minds;
mod overhead;
mod palette;
mod pen;
mod picture;
mod scores;
mod search;
mod searches;
mod sounds;
mod speech;
mod suspicion;
mod watched;
mod ways;

use glassmind::world::Entity;
use glassmind_studio::views::LightField;
use web_sys::HtmlCanvasElement;

pub use art::Drawing;
pub use camera::Camera;
pub use lettering::Plot;
pub use palette::Palette;
pub use picture::Scene;

use crate::model::Overlay;
use lettering::Lettering;
use pen::Pen;
use picture::{Picture, is_known};

pub struct Painter {
    pub art: Option<Drawing>,
    pen: Pen,
    /// That of the latest frame.
    lettering: Lettering,
    ground: Option<ground::Ground>,
    shadows: light::Shadows,
    /// With whether it is the dark one.
    palette: Option<(Palette, bool)>,
}

impl Painter {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        Some(Self {
            art: None,
            pen: Pen::new(canvas)?,
            lettering: Lettering::default(),
            ground: None,
            shadows: light::Shadows::new()?,
            palette: None,
        })
    }

    pub fn paint(&mut self, scene: Scene, camera: Camera, is_dark: bool) {
        self.palette.take_if(|(_, was_dark)| *was_dark != is_dark);
        self.ground.take_if(|ground| !ground.is_of(&scene.reader.state.grid));
        let (palette, _) = self.palette.get_or_insert_with(|| (Palette::from_styles(), is_dark));
        let ground =
            self.ground.get_or_insert_with(|| ground::Ground::new(&scene.reader.state.grid));
        let on_map = scene.reader.state.entities.all().iter().filter(|entity| {
            entity.is_on_map()
                && scene.believer.is_none_or(|believer| is_known(scene.reader, believer, entity))
        });
        let is_near = |entity: &&Entity| {
            camera.shows(entity.position, 24.0) || Some(entity.id) == scene.selected
        };
        let figures =
            on_map.filter(is_near).map(|entity| (entity, scene.playback.pose(entity))).collect();
        let light =
            LightField::of(scene.reader, camera.cells().within(scene.reader.state.grid.area()));
        let light = light.as_ref();
        self.lettering = Lettering::new(camera.size, scene.covered);
        let (pen, lettering, legend) = (&self.pen, &self.lettering, Default::default());
        let picture = Picture { scene, pen, palette, camera, figures, light, lettering, legend };

        self.pen.begin_frame(camera, &palette.outside);
        ground.paint_floor(&picture);
        picture.layer(Overlay::Rooms, ground::paint_rooms);
        picture.layer(Overlay::Grid, ground::paint_grid);
        ground.paint_obstacles(&picture);
        art::paint(&picture, self.art.as_ref());
        ground::paint_night(&picture);
        if let Some(light) = light.filter(|_| scene.overlays.shows(Overlay::Light)) {
            self.shadows.paint(&picture, light);
        }
        echoes::paint_fog(&picture);
        search::paint_cells(&picture);
        ways::paint_heat(&picture);
        picture.layer(Overlay::Cones, cones::paint);
        picture.layer(Overlay::Search, searches::paint_belief);
        picture.layer(Overlay::Scores, scores::paint_cells);
        watched::paint_cells(&picture);
        picture.layer(Overlay::Sound, sounds::paint_spread);
        picture.layer(Overlay::Routes, minds::paint_routes);
        picture.layer(Overlay::Ghosts, minds::paint_ghosts);
        picture.layer(Overlay::Feelers, minds::paint_feelers);
        ways::paint_trails(&picture);
        echoes::paint_old_run(&picture);
        bodies::paint(&picture);
        sounds::paint_hits(&picture);

        // From here on, what comes first has the first pick of places.
        self.pen.use_screen();
        let heads = overhead::paint(&picture);
        picture.layer(Overlay::Suspicion, suspicion::explain_marks);
        picture.layer(Overlay::Legend, legend::paint);
        picture.layer(Overlay::Search, searches::paint_spots);
        ways::paint_marks(&picture);
        let over_heads = |overlay, paint: fn(&Picture, &[overhead::Head])| {
            if scene.overlays.shows(overlay) {
                paint(&picture, &heads);
            }
        };
        over_heads(Overlay::Speech, speech::paint_bubbles);
        search::paint_totals(&picture);
        over_heads(Overlay::Labels, captions::paint_names);
        over_heads(Overlay::Speech, speech::paint_sounds);
        if scene.overlays.shows(Overlay::Labels) {
            picture.layer(Overlay::Ghosts, captions::paint_ghost_names);
        }
        picture.layer(Overlay::Scores, scores::paint_numbers);
        picture.layer(Overlay::Rooms, captions::paint_room_names);
        watched::paint_numbers(&picture);
    }
}
