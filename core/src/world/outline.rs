//! What every tick asks about a stack's frames, worked out once each time that they change.

use super::{Activity, Frame, Stack};
use crate::base::Ticks;
use crate::program::Program;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outline {
    /// That of the innermost `do … priority N`.
    pub priority: Option<f64>,
    /// It is asleep before this time.
    pub wakes: Ticks,
    pub has_boosts: bool,
    /// Known once the `when` lines have all been found false.
    pub settled: Option<Settled>,
}

/// The innermost frames that have no time limit, and whose `when` lines read nothing but their own
/// variables. Those lines stay false until a frame changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settled {
    /// The depth of the first of them.
    pub from: u32,
    /// What asking them costs.
    pub steps: u32,
}

impl Stack {
    #[inline]
    pub fn outline(&self, program: &Program) -> Outline {
        self.frames.note().unwrap_or_else(|| self.draw_outline(program))
    }

    #[inline]
    fn draw_outline(&self, program: &Program) -> Outline {
        let mut outline = Outline { wakes: self.wakes_at(0).unwrap_or(0), ..Outline::default() };
        for Frame { goal, state, activity, .. } in &self.frames {
            if let Activity::Calling { priority: Some(priority), .. } = *activity {
                outline.priority = Some(priority);
            }
            let mut sections = program.goals[*goal].in_force(*state);
            outline.has_boosts |= sections.any(|section| !section.boosts.is_empty());
        }
        self.frames.set_note(outline);
        outline
    }
}
