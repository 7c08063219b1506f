//! Why a seeker is making for the spot that it is.

use super::Inquiry;
use glassmind::explain::Because;
use glassmind::world::{Patch, Sense};
use glassmind::{memory, search};
use glassmind_lang::base::words::{capital, counted, number};
use glassmind_lang::base::{Point, time};
use glassmind_lang::map::Cell;

const MOST_OTHERS: usize = 3;

impl Inquiry<'_> {
    /// Where it will look next, and what it goes by. Nothing unless it is searching.
    pub fn search(self) -> Vec<Because> {
        self.next_spot().into_iter().collect()
    }

    fn next_spot(self) -> Option<Because> {
        let (reader, seeker) = (self.timeline.world().reader(), self.actor);
        let (quarry, spot) = search::under_way(reader, seeker)?;
        let about_quarry = || reader.state.beliefs.iter().filter(move |it| it.quarry == quarry);
        let belief = about_quarry().find(|it| it.seeker == seeker)?;
        let describe = reader.describe();
        let (me, name) = (describe.person(seeker), describe.name(quarry));
        let fact = |text: String| Because::fact(capital(&text), None);
        let place = |at: Point| super::narration::place(reader, Cell::of(at));

        let how = match memory::last_sensed(reader, seeker, quarry)?.how {
            Sense::Sight | Sense::Corpse => "saw",
            Sense::Glimpse => "glimpsed",
            Sense::Speech => "heard",
            Sense::Blow => "felt a blow from",
            Sense::Report => "had word of",
        };
        let (origin, ago) = (place(belief.origin), time::duration(reader.state.age(belief.since)));
        let sensed = fact(format!("{} last {how} {name} at {origin}, {ago} ago.", me.it()));
        let mut details = vec![Because { tick: self.timeline.tick_at(belief.since), ..sensed }];

        let left = belief.patches.iter().filter(|patch| patch.is_fresh()).count();
        let cleared = belief.patches.iter().filter(|patch| patch.has(Patch::CLEARED)).count();
        if left + cleared > 0 {
            details.push(fact(format!(
                "At a `speed` of {}, {name} could by now be in {} not yet looked at. Cells looked at so far: {cleared}.",
                number(belief.speed),
                counted(left, "cell"),
            )));
        }
        if belief.is_second_sweep {
            details.push(fact(format!(
                "Every cell has been looked at once. These are the ones that {name} could have slipped back into."
            )));
        }
        let others = about_quarry().filter(|it| it.seeker != seeker).filter_map(|other| {
            let (_, spot) = search::under_way(reader, other.seeker).filter(|it| it.0 == quarry)?;
            Some(format!("{} at {spot}", describe.person(other.seeker).does("looks")))
        });
        if let Some(others) = super::narration::listed(others, MOST_OTHERS) {
            details.push(fact(format!(
                "Meanwhile {others}. Allies within earshot keep away from each other's spots."
            )));
        }

        let why = match spot == belief.origin {
            true => "which is where the trail starts",
            false => "where a look rules out the most for the least walking",
        };
        let looks = me.it_does(&format!("looks for {name} next at {}, {why}.", place(spot)));
        Some(Because { details, ..fact(looks) })
    }
}
