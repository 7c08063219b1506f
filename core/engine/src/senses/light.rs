//! How bright a place is: its daylight, and every glow that has a clear line to it.

use super::Sightlines;
use super::bodies::Bodies;
use crate::eval::{Eval, Reader, Scope};
use crate::world::Entity;
use glassmind_lang::base::{EntityId, Point, limits};
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::Stat;

/// Something that shines.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    pub source: EntityId,
    pub at: Point,
    pub range: f64,
}

impl Glow {
    fn of(reader: Reader, source: &Entity) -> Option<Self> {
        let range = reader.stat(source, Stat::Glow);
        (range > 0.0 && source.is_alive()).then_some(Self {
            source: source.id,
            at: source.position,
            range,
        })
    }

    /// Holds every cell that it could light.
    pub fn bounds(&self) -> Area {
        let reach = Point::new(self.range, self.range);
        Area { min: Cell::of(self.at - reach), max: Cell::of(self.at + reach) }
    }

    /// What it adds to the light at a point.
    #[inline]
    pub fn on(&self, point: Point, lines: &Sightlines) -> f64 {
        let share = self.unshaded(point);
        if share > 0.0 && lines.lets_light(self.at, point) { share } else { 0.0 }
    }

    #[inline]
    fn unshaded(&self, point: Point) -> f64 {
        (1.0 - self.at.distance(point) / self.range).max(0.0)
    }
}

/// Every glow in the world, oldest first.
pub fn glows(reader: Reader<'_>) -> impl Iterator<Item = Glow> {
    let (all, known) = match reader.caches.optics.glowing() {
        Some(known) => (&[][..], Some(known)),
        None => (reader.state.entities.all(), None),
    };
    let known = known.into_iter().flatten().map(move |id| reader.entity(id));
    all.iter().chain(known).filter_map(move |source| Glow::of(reader, source))
}

/// All that lights one area at one moment. By default that is broad day.
#[derive(Clone, Debug, Default)]
pub struct Lighting {
    /// The first that covers a cell is the one that holds there. Empty if none is dark.
    daylight: Vec<(Area, f64)>,
    glows: Vec<Glow>,
}

impl Lighting {
    pub fn within(reader: Reader, area: Area) -> Eval<Self> {
        let meets = |other: Area| other.within(area).cells().next().is_some();
        let mut daylight = Vec::new();
        for line in &reader.program.daylight {
            let covered = line.room.map_or(area, |room| reader.program.rooms[room].area);
            if meets(covered) {
                reader.spend(1)?;
                let level = reader.nested(|| reader.number(&line.level, &Scope::default()))?;
                daylight.push((covered, level.clamp(0.0, 1.0)));
            }
        }
        if daylight.iter().all(|line| line.1 == 1.0) {
            return Ok(Self::default());
        }
        let glows: Vec<_> = glows(reader).filter(|glow| meets(glow.bounds())).collect();
        reader.spend(glows.len() / 8)?;
        Ok(Self { daylight, glows })
    }

    pub fn is_broad_day(&self) -> bool {
        self.daylight.is_empty()
    }

    /// The area in which a thing may shade some of this one.
    pub fn span(&self, area: Area) -> Area {
        self.glows.iter().fold(area, |span, glow| span.joined(Area::around(Cell::of(glow.at), 0)))
    }

    pub fn at(&self, point: Point, lines: &Sightlines) -> f64 {
        let daylight = self.daylight_in(Cell::of(point));
        self.glows.iter().fold(daylight, |light, glow| brighten(light, glow, point, lines))
    }

    /// What the light would be if nothing cast a shadow, which takes no line to work out.
    pub(super) fn at_most(&self, point: Point) -> f64 {
        let daylight = self.daylight_in(Cell::of(point));
        self.glows.iter().fold(daylight, |light, glow| light + glow.unshaded(point))
    }

    /// The light at so many points across and down, `step` apart from the `first`, row by row. Each
    /// glow visits only those that it could reach.
    pub fn lattice(
        &self,
        first: Point,
        step: f64,
        size: [usize; 2],
        lines: &Sightlines,
    ) -> Vec<f64> {
        let mut samples = vec![1.0; size[0] * size[1]];
        let mut paint = |part: Area, light: &dyn Fn(f64, Point) -> f64| {
            let span = |min: i32, max: i32, first: f64, count: usize| {
                let index = |cell: i32| ((f64::from(cell) - 0.5 - first) / step).ceil() as usize;
                index(min)..index(max + 1).min(count)
            };
            for y in span(part.min.y, part.max.y, first.y, size[1]) {
                for x in span(part.min.x, part.max.x, first.x, size[0]) {
                    let sample = &mut samples[y * size[0] + x];
                    *sample = light(*sample, first + Point::new(x as f64, y as f64) * step);
                }
            }
        };
        self.daylight.iter().rev().for_each(|&(part, level)| paint(part, &|_, _| level));
        for glow in &self.glows {
            paint(glow.bounds(), &|light, point| brighten(light, glow, point, lines));
        }
        samples
    }

    /// Works out the light on every body, a room or a glow at a time. Says whether that was within the
    /// limit on sight.
    #[inline(never)]
    pub(super) fn light_up(&self, bodies: &mut Bodies, lines: &Sightlines) -> bool {
        let (mut sorted, mut checks) = (std::mem::take(&mut bodies.sorted), 0);
        for &(area, level) in self.daylight.iter().rev() {
            for row in bodies.around(area) {
                let inside = sorted[row].iter_mut().filter(|it| area.contains(Cell::of(it.at)));
                inside.for_each(|body| body.light = level);
            }
        }
        for glow in &self.glows {
            if checks > limits::SIGHT_CHECKS {
                break;
            }
            for row in bodies.around(glow.bounds()) {
                checks += row.len();
                for body in &mut sorted[row] {
                    body.light = brighten(body.light, glow, body.at, lines);
                }
            }
        }
        bodies.sorted = sorted;
        checks <= limits::SIGHT_CHECKS
    }

    fn daylight_in(&self, cell: Cell) -> f64 {
        self.daylight.iter().find(|line| line.0.contains(cell)).map_or(1.0, |line| line.1)
    }
}

#[inline]
fn brighten(light: f64, glow: &Glow, point: Point, lines: &Sightlines) -> f64 {
    if light < 1.0 { (light + glow.on(point, lines)).min(1.0) } else { light }
}

pub fn light_at(reader: Reader, point: Point) -> Eval<f64> {
    let cell = Area::around(Cell::of(point), 0);
    let lighting = Lighting::within(reader, cell)?;
    // What stands there does not shade itself, and its `blocks` line may be what is asking.
    let others = reader.blockers_within(lighting.span(cell)).filter(|it| it.0 != cell.min);
    let screens = others.filter(|it| reader.blocks_sight(it.1).unwrap_or(true));
    Ok(lighting.at(point, &Sightlines::past(reader, screens.collect())))
}

/// The light in the middle of each cell of an area, row by row.
pub fn light_map(reader: Reader, area: Area) -> Vec<f64> {
    let lighting = Lighting::within(reader, area).unwrap_or_default();
    let lines = Sightlines::within(reader, lighting.span(area));
    lighting.lattice(area.min.centre(), 1.0, [area.width(), area.height()], &lines)
}

/// The share of its range at which a viewer with no night vision would see an entity.
pub fn exposure(reader: Reader, entity: &Entity) -> f64 {
    let visibility = reader.stat(entity, Stat::Visibility).clamp(0.0, 1.0);
    visibility * light_at(reader, entity.position).unwrap_or(1.0)
}
