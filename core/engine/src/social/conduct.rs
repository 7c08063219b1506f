//! Gifts, thefts and harm move the opinion of those who sensed them, and of nobody else.

use super::culture::cultures;
use super::{factions, opinion, precedents};
use crate::eval::{Reader, Stage};
use crate::memory;
use crate::world::{Deed, Feeling, Holder, Side, Sighting, Subject};
use glassmind_lang::base::{EntityId, SortedSet, Sorting, Text};
use glassmind_lang::program::{Conduct, Judgement, Trigger};

/// The share of a deed's weight that an onlooker feels, by what the other party is to it.
const FOR_A_FRIEND: f64 = 0.5;
const FOR_A_STRANGER: f64 = 0.25;
const FOR_AN_ENEMY: f64 = -0.5;
/// Liking someone this much makes a friend, and disliking them as much an enemy.
const FRIENDSHIP: f64 = 2.0;
/// The share of its weight that a stray blow has.
const FOR_AN_ACCIDENT: f64 = 0.25;

/// Judges all that was done in this tick.
pub fn judge(stage: &mut Stage) {
    let mut deeds = std::mem::take(&mut stage.deeds);
    if deeds.is_empty() {
        return;
    }
    deeds.order_by_key(|deed| deed.by);
    // Bodies that share a memory judge a deed once between them.
    let (mut judged, mut notable) = (SortedSet::new(), Vec::new());
    let strays: Vec<_> = deeds.iter().map(|deed| is_stray(stage.reader(), deed)).collect();
    for (witness, index) in witnesses(stage.reader(), &deeds) {
        let deed = deeds[index];
        stage.budget.begin_turn();
        if judged.insert((memory::keeper(stage.reader(), witness), index))
            && stage.reader().kind(witness).is_creature()
            && weigh(stage, witness, &deed, strays[index])
        {
            notable.push((witness, deed));
        }
        if stage.reader().handles(witness, Trigger::Witness) {
            let args = [deed.conduct.name().into(), deed.by.into(), deed.to.value()];
            stage.signal(witness, Trigger::Witness, args);
        }
    }
    // Only now, so that neither of two blows in one tick counts as the answer to the other.
    notable.into_iter().for_each(|(witness, deed)| precedents::keep(stage, witness, deed));
    for deed in deeds.iter().filter(|deed| deed.conduct == Conduct::Killing) {
        deed.to.entity().inspect(|&victim| memory::record_death(stage, deed.by, victim));
    }
}

/// Whoever has the doer in sight, and whoever a gift or a blow was for.
fn witnesses(reader: Reader, deeds: &[Deed]) -> Vec<(EntityId, usize)> {
    let felt = deeds.iter().enumerate().filter(|(_, deed)| deed.conduct != Conduct::Theft);
    let mut found: Vec<_> =
        felt.filter_map(|(index, deed)| Some((deed.to.entity()?, index))).collect();
    for viewer in reader.state.entities.present() {
        for seen in &viewer.in_sight {
            let first = deeds.partition_point(|deed| deed.by < seen.who);
            found.extend(
                (first..deeds.len())
                    .take_while(|&index| deeds[index].by == seen.who)
                    .map(|index| (viewer.id, index)),
            );
        }
    }
    found.retain(|&(witness, index)| {
        reader.entity(witness).is_alive() && witness != deeds[index].by
    });
    found.order();
    found.dedup();
    found
}

/// Moves a witness's opinion of the doer. Says whether it should keep the deed in mind.
fn weigh(stage: &mut Stage, witness: EntityId, deed: &Deed, is_stray: bool) -> bool {
    let reader = stage.reader();
    let judgement = judgement(reader, witness, deed.conduct);
    let concern = concern(reader, witness, deed.to);
    let is_blamed = judgement.like * concern < 0.0;
    let is_excused =
        is_blamed && deed.to != witness.into() && precedents::is_provoked(reader, witness, deed);
    if is_excused || precedents::is_repeated_gift(reader, witness, deed) {
        return false;
    }
    let (share, manner) = if is_stray { (FOR_AN_ACCIDENT, " by accident") } else { (1.0, "") };
    let why = Text::from(reader.describe().deed(deed) + manner);
    // Seeing an enemy wronged may please, but it is no ground for trust.
    let (like, trust) = (judgement.like * concern, judgement.trust * concern.max(0.0));
    let is_notable = match deed.conduct {
        Conduct::Gift => true,
        Conduct::Theft => is_blamed && concern >= FOR_A_FRIEND,
        Conduct::Harm | Conduct::Killing => is_blamed && !is_stray,
    };
    for (feeling, amount) in [(Feeling::Like, like), (Feeling::Trust, trust)] {
        let doer = Subject::Entity(deed.by);
        opinion::change(stage, feeling, witness.into(), doer, amount * share, &why);
    }
    is_notable
}

/// Whether a blow has hurt a friend of its striker's, with a foe of theirs in sight.
fn is_stray(reader: Reader, deed: &Deed) -> bool {
    let (Conduct::Harm, Holder::Entity(victim)) = (deed.conduct, deed.to) else { return false };
    let pair = [victim, deed.by];
    let is_foe = |seen: &Sighting| {
        let is_foe_of = |&judge: &EntityId| concern(reader, judge, seen.who.into()) < 0.0;
        seen.alive && !pair.contains(&seen.who) && pair.iter().any(is_foe_of)
    };
    concern(reader, victim, deed.by.into()) >= FOR_A_FRIEND
        && pair.iter().flat_map(|&id| &reader.entity(id).in_sight).any(is_foe)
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
