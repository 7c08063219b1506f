//! How long an awareness still needs, and what slows it.

use super::because::Because;
use super::look::Look;
use crate::eval::Reader;
use crate::senses::{self, Figure};
use glassmind_lang::base::words::{capital, decimals, number};
use glassmind_lang::base::{EntityId, time};
use glassmind_lang::program::Stat;

/// A creature that is in view, and not yet seen.
pub struct Inkling {
    level: f64,
    notice_time: f64,
    /// The seconds from 0 to 1, as far off and as well lit as it is.
    whole: f64,
}

impl Inkling {
    /// For one in view. None if it is seen, or with `is_ahead` will be after one more look.
    pub fn of(reader: Reader, look: &Look, figure: &Figure, is_ahead: bool) -> Option<Self> {
        let notice_time = look.stat(look.viewer, Stat::NoticeTime)?.value();
        let distance = look.eye.at.distance(figure.at);
        let whole = senses::time_to_notice(notice_time, distance, look.eye.reach(figure));
        let level = senses::awareness(reader.entity(look.viewer), figure.id);
        let level = if is_ahead { senses::risen(level, whole) } else { level };
        let is_slow = notice_time > 0.0 && reader.kind(figure.id).is_creature();
        (is_slow && level < 1.0).then_some(Self { level, notice_time, whole })
    }

    pub fn words(&self) -> String {
        let left = ((1.0 - self.level) * self.whole * time::TICKS_PER_SECOND as f64 - 1e-6).ceil();
        let left = time::duration((left as u64).max(1));
        format!("in view, but only {} noticed: it needs {left} more", percent(self.level))
    }

    /// Its `notice_time`, and what each of distance, darkness and `visibility` makes of that.
    pub fn grounds(&self, reader: Reader, look: &Look, figure: &Figure) -> Vec<Because> {
        let (eye, name) = (&look.eye, reader.describe().name(figure.id));
        let distance = eye.at.distance(figure.at);
        let takes = |distance, figure: Figure| {
            let seconds = senses::time_to_notice(self.notice_time, distance, eye.reach(&figure));
            decimals(seconds, 2)
        };
        let (whole, reach) = (takes(distance, *figure), decimals(eye.reach(figure), 1));
        let mut reasons = vec![format!(
            "At {distance:.1} of the {reach} cells within which {name} could be seen, noticing takes {whole}s in all. Close by it would take {}s.",
            takes(0.0, *figure)
        )];
        let lit = takes(distance, Figure { light: 1.0, ..*figure });
        if lit != whole {
            let light = decimals(figure.light, 2);
            reasons.push(format!("The dark slows it: the light there is {light}, and in full light it would take {lit}s."));
        }
        let plain = takes(distance, Figure { visibility: 1.0, ..*figure });
        if plain != whole {
            let visibility = number(figure.visibility);
            reasons.push(format!(
                "A `visibility` of {visibility} slows it: at 1 it would take {plain}s."
            ));
        }
        let stat = look.stat(look.viewer, Stat::NoticeTime).into_iter();
        let stat = stat.flat_map(|it| it.steps(reader, look.viewer));
        stat.chain(reasons.into_iter().map(|text| Because::fact(text, None))).collect()
    }
}

/// What is left of a viewer's awareness of someone who is out of view.
pub fn fading(reader: Reader, viewer: EntityId, who: EntityId) -> Option<Because> {
    let me = reader.entity(viewer);
    let level = me.awareness.iter().find(|it| it.of == who && !it.is_in_view)?.level;
    let left = time::duration(time::ticks(level * reader.stat(me, Stat::CalmTime)));
    let its = capital(reader.describe().person(viewer).its());
    let text = format!("{its} awareness is still {}, and fades within {left}.", percent(level));
    Some(Because::fact(text, None))
}

/// Never 100% for one that is short of 1.
fn percent(level: f64) -> String {
    format!("{}%", ((level * 100.0).round() as u32).min(if level < 1.0 { 99 } else { 100 }))
}
