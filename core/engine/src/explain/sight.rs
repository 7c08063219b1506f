//! Why an actor sees someone or does not. Every panel, and `World::explain`, gets its words here.
//!
//! An actor looks at the start of a tick and bodies move later in it, so a verdict is told with the
//! figures of that look. What a look would find now is told apart, and only where it differs.

use std::mem::discriminant;

use super::because::Because;
use super::look::Look;
use super::noticing::{Inkling, fading};
use super::trace::Trace;
use crate::eval::Reader;
use crate::senses::{Figure, Screen, Verdict};
use crate::world::{Entity, Role};
use glassmind_lang::base::words::{capital, decimals, number};
use glassmind_lang::base::{EntityId, Sorting, Span};
use glassmind_lang::program::Stat;

const CONE: [Stat; 3] = [Stat::VisionRange, Stat::VisionWidth, Stat::VisionHeight];

/// What one actor sees.
#[derive(Clone, Debug, PartialEq)]
pub struct Vision {
    /// Its width, height and range.
    pub cone: String,
    /// The line that gives its range.
    pub span: Option<Span>,
    /// What has made its cone other than its lines say.
    pub changes: Vec<Because>,
    /// False if its last look is not at hand, and the figures are as things stand.
    pub is_of_last_look: bool,
    /// Those that it sees and then the rest, each with the closest first.
    pub sights: Vec<SightView>,
    /// How many more there are.
    pub left_out: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SightView {
    pub who: EntityId,
    /// What `sees` says.
    pub is_seen: bool,
    /// Why. None if that can no longer be told, or if it has yet to look at this one.
    pub judgement: Option<Judgement>,
    /// What a look would find as things stand, if that is something else.
    pub forecast: Option<Judgement>,
}

/// A verdict with its figures, which are rounded no further than leaves them on its side.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    pub distance: String,
    /// In a few words.
    pub how: String,
    /// The line that decides it, where one does alone.
    pub span: Option<Span>,
    /// The stats that it turns on besides those of the cone.
    pub grounds: Vec<Because>,
}

/// Tells of at most `most` of the entities that `is_wanted` picks: players, then those that are
/// seen, then the closest. None for an actor that cannot see.
pub fn vision(
    reader: Reader,
    viewer: EntityId,
    trace: Option<&Trace>,
    is_wanted: impl Fn(EntityId) -> bool,
    most: usize,
) -> Option<Vision> {
    let me =
        Some(reader.entity(viewer)).filter(|me| me.is_alive() && reader.kind(viewer).has_sight)?;
    let now = Look::now(reader, viewer);
    let last = trace.and_then(|trace| trace.look.as_ref()).filter(|look| look.viewer == viewer);
    let look = last.unwrap_or(&now);

    let mut seen: Vec<_> = me.in_sight.iter().map(|sighting| sighting.who).collect();
    seen.order();
    let rank = |other: &Entity| {
        let at = look.judge(other.id).map_or(other.position, |(figure, _)| figure.at);
        // The bits of numbers that are not negative are in the same order as the numbers.
        let closeness =
            (seen.binary_search(&other.id).is_err(), look.eye.at.distance(at).to_bits());
        (other.role != Role::Player, closeness, other.id)
    };
    let others = reader.state.entities.present().filter(|it| it.id != viewer && it.is_on_map());
    let mut ranked: Vec<_> = others.filter(|other| is_wanted(other.id)).map(rank).collect();
    ranked.order();
    let left_out = ranked.drain(most.min(ranked.len())..).count();
    ranked.order_by_key(|&(_, closeness, _)| closeness);

    let view = |(_, (is_unseen, _), who): (bool, (bool, u64), EntityId)| {
        let is_seen = !is_unseen;
        let judgement =
            judge(reader, look, who, false).filter(|it| it.verdict.is_seen() == is_seen);
        let is_news = |next: &Judgement| {
            judgement.as_ref().is_none_or(|last| {
                discriminant(&last.verdict) != discriminant(&next.verdict)
                    && !(is_seen && next.verdict.is_seen())
            })
        };
        SightView {
            who,
            is_seen,
            forecast: judge(reader, &now, who, true).filter(is_news),
            judgement,
        }
    };
    let eye = &look.eye;
    let [width, height, range] =
        [2.0 * eye.half_width, 2.0 * eye.half_height, eye.range].map(number);
    let cone = CONE.iter().filter_map(|&stat| look.stat(viewer, stat));
    let changed = cone.filter(|it| !it.is_as_written(reader));
    Some(Vision {
        span: look.stat(viewer, Stat::VisionRange).and_then(|it| it.line(reader)),
        changes: changed.flat_map(|it| it.steps(reader, viewer)).collect(),
        cone: format!("{width}° wide, {height}° high, {range} cells"),
        is_of_last_look: last.is_some(),
        sights: ranked.into_iter().map(view).collect(),
        left_out,
    })
}

impl SightView {
    pub fn because(&self, reader: Reader, viewer: EntityId) -> Because {
        let (me, name) = (reader.describe().person(viewer), reader.describe().name(self.who));
        let verb = if self.is_seen { "sees" } else { "does not see" };
        let has_looked = reader.entity(viewer).born < reader.state.step;
        let (figures, span, mut details) = match (&self.judgement, has_looked) {
            (Some(it), _) => (it.figures(), it.span, it.grounds.clone()),
            (None, true) => (format!("as of {} last look", me.its()), None, Vec::new()),
            (None, false) => (format!("as {}", me.it_does("has yet to look")), None, Vec::new()),
        };
        details.extend(fading(reader, viewer, self.who));
        details.extend(self.outlook(reader, viewer));
        let text = capital(&me.it_does(&format!("{verb} {name}, {figures}.")));
        Because { text, is_yes: Some(self.is_seen), span, tick: None, details }
    }

    /// The forecast as a sentence.
    fn outlook(&self, reader: Reader, viewer: EntityId) -> Option<Because> {
        let (next, describe) = (self.forecast.as_ref()?, reader.describe());
        let verb = match (self.is_seen, next.verdict.is_seen()) {
            (_, true) => "find",
            (false, false) if next.verdict == Verdict::Unnoticed => "begin to notice",
            (true, false) => "lose",
            (false, false) => "miss",
        };
        let (its, name) = (describe.person(viewer).its(), describe.name(self.who));
        let text =
            format!("As things stand, {its} next look will {verb} {name}, {}.", next.figures());
        let details = if self.judgement.is_none() { next.grounds.clone() } else { Vec::new() };
        Some(Because { details, ..Because::fact(text, next.span) })
    }
}

impl Judgement {
    fn figures(&self) -> String {
        format!("{} cells away, {}", self.distance, self.how)
    }
}

/// With `is_ahead` the look is still to come, and will add to any awareness.
fn judge(reader: Reader, look: &Look, who: EntityId, is_ahead: bool) -> Option<Judgement> {
    let (figure, verdict) = look.judge(who)?;
    let (distance, how) = words(reader, look, figure, verdict);
    if let Some(inkling) = Inkling::of(reader, look, figure, is_ahead).filter(|_| verdict.is_seen())
    {
        let (verdict, grounds) = (Verdict::Unnoticed, inkling.grounds(reader, look, figure));
        let span = line(reader, look, verdict);
        return Some(Judgement { verdict, distance, how: inkling.words(), span, grounds });
    }
    let (span, grounds) = (line(reader, look, verdict), grounds(reader, look, who, verdict));
    Some(Judgement { verdict, distance, how, span, grounds })
}

/// The distance, and the rest.
fn words(reader: Reader, look: &Look, figure: &Figure, verdict: Verdict) -> (String, String) {
    let (eye, describe) = (&look.eye, reader.describe());
    let (its, distance) = (describe.person(look.viewer).its(), eye.at.distance(figure.at));
    // Beyond its range, the light makes no difference.
    let figure =
        &if verdict == Verdict::OutOfRange { Figure { light: 1.0, ..*figure } } else { *figure };
    let is_past = match verdict {
        Verdict::OutOfRange | Verdict::InTheDark => true,
        Verdict::Seen | Verdict::Unnoticed => false,
        _ => distance > eye.reach(figure),
    };
    let (cells, reach) = beside(distance, eye.reach(figure), is_past, 1);
    let factors = factors(reader, look, figure);
    let is_dim = !factors.is_empty();
    let reach = if is_dim {
        format!("{reach}: {its} range of {}{factors}", number(eye.range))
    } else {
        format!("{its} range of {reach}")
    };
    let (swing, tilt) = (eye.swing(figure.at), eye.tilt(figure));
    let (aside, edge) = beside(swing.abs(), eye.half_width, verdict == Verdict::OutsideCone, 0);
    let aside = match &*aside {
        "0" => "straight ahead".into(),
        _ => format!("{aside}° to the {}", if swing > 0.0 { "left" } else { "right" }),
    };
    let how = match verdict {
        Verdict::InOwnCell => {
            return (
                format!("{distance:.1}"),
                format!("in {its} own cell, where nothing is missed"),
            );
        }
        Verdict::Seen if is_dim => format!("{aside}, within {reach}"),
        Verdict::Seen | Verdict::Unnoticed => aside,
        Verdict::InTheDark => format!("in the dark, beyond {reach}"),
        Verdict::OutOfRange => format!("beyond {reach}"),
        Verdict::OutsideCone => format!("{aside}; the cone reaches {edge}°"),
        Verdict::OutsideHeight => {
            let (degrees, edge) = beside(tilt.abs(), eye.half_height, true, 0);
            format!(
                "{degrees}° {}; the cone reaches {edge}°",
                if tilt > 0.0 { "up" } else { "down" }
            )
        }
        Verdict::Hidden { at, by } => {
            let screen = match by {
                Screen::Terrain(terrain) => terrain.name(),
                Screen::Thing(thing) => describe.name(thing),
            };
            format!("hidden by {screen} at {}", at.centre())
        }
    };
    (cells, how)
}

/// What shortens the range at which this one is seen, each part after a sign of multiplication.
fn factors(reader: Reader, look: &Look, figure: &Figure) -> String {
    let (describe, night_vision) = (reader.describe(), look.eye.night_vision);
    let mut factors = String::new();
    if figure.visibility < 1.0 {
        let whose = describe.person(figure.id).possessive();
        factors += &format!(" × {whose} `visibility` of {}", number(figure.visibility));
    }
    if figure.light.max(night_vision) < 1.0 {
        factors += &if figure.light > night_vision {
            format!(" × the light there of {}", number(figure.light))
        } else {
            let its = describe.person(look.viewer).its();
            format!(" × {its} `night_vision` of {}", number(night_vision))
        };
    }
    factors
}

/// A value and its limit, with the fewest decimals from `least` on that show which is the greater.
fn beside(value: f64, limit: f64, is_past: bool, least: usize) -> (String, String) {
    let shown = |places: usize| (format!("{value:.places$}"), decimals(limit, places.max(3)));
    let fits = |(value, limit): &(String, String)| {
        (value.parse::<f64>().ok() > limit.parse().ok()) == is_past
    };
    // A value that passes by the slack that the rules allow is as good as at its limit.
    (least..=12).map(shown).find(fits).unwrap_or_else(|| (number(limit), number(limit)))
}

fn line(reader: Reader, look: &Look, verdict: Verdict) -> Option<Span> {
    let stat = match verdict {
        Verdict::Seen | Verdict::OutOfRange => Stat::VisionRange,
        Verdict::InTheDark => Stat::NightVision,
        Verdict::Unnoticed => Stat::NoticeTime,
        Verdict::OutsideCone => Stat::VisionWidth,
        Verdict::OutsideHeight => Stat::VisionHeight,
        Verdict::Hidden { by: Screen::Thing(thing), .. } => {
            return reader.kind(thing).blocks_sight.as_ref().map(|rule| rule.span);
        }
        Verdict::InOwnCell | Verdict::Hidden { .. } => return None,
    };
    look.stat(look.viewer, stat).filter(|it| it.is_as_written(reader))?.line(reader)
}

fn grounds(reader: Reader, look: &Look, who: EntityId, verdict: Verdict) -> Vec<Because> {
    let stats: &[_] = match verdict {
        Verdict::Seen | Verdict::OutOfRange => &[(who, Stat::Visibility)],
        Verdict::InTheDark => &[(who, Stat::Visibility), (look.viewer, Stat::NightVision)],
        Verdict::OutsideHeight => &[(look.viewer, Stat::Elevation), (who, Stat::Elevation)],
        _ => &[],
    };
    let stats = stats.iter().filter_map(|&(owner, stat)| look.stat(owner, stat));
    let telling = stats.filter(|it| it.value() != it.stat.default());
    telling.flat_map(|it| it.steps(reader, look.viewer)).collect()
}
