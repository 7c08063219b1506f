//! Gifts, thefts and harm move the opinion of those who sensed them, and of nobody else.

use std::collections::BTreeSet;

use super::{cultures, factions, opinion};
use crate::base::{EntityId, Sorting, Text};
use crate::eval::{Reader, Stage};
use crate::memory;
use crate::program::{Conduct, Judgement, Trigger};
use crate::world::{Act, Feeling, Holder, Side, Subject};

/// The share of a deed's weight that an onlooker feels, by what the other party is to it.
const FOR_A_FRIEND: f64 = 0.5;
const FOR_A_STRANGER: f64 = 0.25;
const FOR_AN_ENEMY: f64 = -0.5;
/// Liking someone this much makes a friend, and disliking them as much an enemy.
const FRIENDSHIP: f64 = 2.0;

/// Judges all that was done in this tick.
pub fn judge(stage: &mut Stage) {
    let mut acts = std::mem::take(&mut stage.state.acts);
    if acts.is_empty() {
        return;
    }
    acts.order_by_key(|act| act.by);
    // Bodies that share a memory judge a deed once between them.
    let mut judged = BTreeSet::new();
    for (witness, index) in witnesses(stage.reader(), &acts) {
        let is_first = judged.insert((memory::keeper(stage.reader(), witness), index));
        react(stage, witness, &acts[index], is_first);
    }
}

/// Whoever has the doer in sight, and whoever a gift or a blow was for.
fn witnesses(reader: Reader, acts: &[Act]) -> Vec<(EntityId, usize)> {
    let felt = acts.iter().enumerate().filter(|(_, act)| act.conduct != Conduct::Theft);
    let mut found: Vec<_> =
        felt.filter_map(|(index, act)| Some((act.to.entity()?, index))).collect();
    for viewer in reader.state.entities.present() {
        for seen in &viewer.in_sight {
            let first = acts.partition_point(|act| act.by < seen.who);
            found.extend(
                (first..acts.len())
                    .take_while(|&index| acts[index].by == seen.who)
                    .map(|index| (viewer.id, index)),
            );
        }
    }
    found
        .retain(|&(witness, index)| reader.entity(witness).is_alive() && witness != acts[index].by);
    found.order();
    found.dedup();
    found
}

fn react(stage: &mut Stage, witness: EntityId, act: &Act, judges: bool) {
    stage.state.budget.begin_turn();
    let reader = stage.reader();
    let to = act.to.entity().map(Into::into).or(act.faction().map(crate::program::Value::Faction));
    let args = [act.conduct.name().into(), act.by.into(), to.into()];
    if judges && reader.kind(witness).is_creature() {
        let (judgement, concern, why) = (
            judgement(reader, witness, act.conduct),
            concern(reader, witness, act.to),
            reason(reader, act),
        );
        // Seeing an enemy wronged may please, but it is no ground for trust.
        let trust = judgement.trust * concern.max(0.0);
        for (feeling, amount) in
            [(Feeling::Like, judgement.like * concern), (Feeling::Trust, trust)]
        {
            opinion::change(stage, feeling, witness.into(), Subject::Entity(act.by), amount, &why);
        }
    }
    if stage.reader().handles(witness, Trigger::Witness) {
        stage.signal(witness, Trigger::Witness, args);
    }
}

/// Its own last word on a deed, or else its factions', or else the usual.
fn judgement(reader: Reader, witness: EntityId, conduct: Conduct) -> Judgement {
    let mut lines =
        cultures(reader, witness).flat_map(|(_, culture)| culture.judgements.iter().rev());
    lines.find(|line| line.0 == conduct).map_or(conduct.usual_judgement(), |line| line.1)
}

fn concern(reader: Reader, witness: EntityId, party: Holder) -> f64 {
    let own: Vec<_> = factions::allegiances(reader, witness).collect();
    let keeper = |body| memory::keeper(reader, body);
    let (theirs, side, liking): (Vec<_>, _, _) = match party {
        Holder::Entity(other) if keeper(other) == keeper(witness) => return 1.0,
        Holder::Entity(other) => (
            factions::known_allegiances(reader, witness, other).collect(),
            factions::stance(reader, witness, other),
            opinion::opinion(reader, Feeling::Like, witness.into(), Subject::Entity(other))
                .unwrap_or(0.0),
        ),
        Holder::Faction(faction) => (vec![faction], None, 0.0),
        Holder::Public => return FOR_A_STRANGER,
    };
    let is_foe = factions::foes(reader, own.iter().copied()).iter().any(|foe| theirs.contains(foe));
    match side {
        Some(Side::Ally) => FOR_A_FRIEND,
        Some(Side::Enemy) => FOR_AN_ENEMY,
        None if own.iter().any(|faction| theirs.contains(faction)) || liking >= FRIENDSHIP => {
            FOR_A_FRIEND
        }
        None if is_foe || liking <= -FRIENDSHIP => FOR_AN_ENEMY,
        None => FOR_A_STRANGER,
    }
}

fn reason(reader: Reader, act: &Act) -> Text {
    let party = match (act.to.entity(), act.faction()) {
        (Some(other), _) => &reader.entity(other).name,
        (None, faction) => {
            faction.map_or("everyone", |faction| &reader.program.factions[faction].title)
        }
    };
    let item = act.item.map_or("something", |item| reader.describe().name(item));
    match act.conduct {
        Conduct::Gift => format!("gave {item} to {party}"),
        Conduct::Theft => format!("stole {item} from {party}"),
        Conduct::Harm => format!("hurt {party}"),
        Conduct::Killing => format!("killed {party}"),
    }
    .into()
}
