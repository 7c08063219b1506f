//! Generated creatures that draw from the raffle, against their twins that draw uniformly.

use std::collections::BTreeMap;

use glassmind::unstable::effects::generate::Generator;
use glassmind::unstable::effects::raffle::{Entry, Raffle};
use glassmind::unstable::eval::Reader;
use glassmind::unstable::program::{
    Check, EffectId, LIBRARY, Output, Predicate, StatusId, Timing, Who,
};
use glassmind::unstable::world::{Entity, Happening};
use glassmind::{EntityId, Point, Program, Topic, World};

const FIELD: &str = include_str!("field.glass");
const CREATURES: u64 = 1000;
const TICKS: u64 = 1200;
/// Indices of the two ways to choose.
const RAFFLE: usize = 0;
const UNIFORM: usize = 1;

#[derive(Default)]
struct Tally {
    wins: u64,
    /// Ticks times standing gains owned, and those of them in which the gain applied.
    good_owned: u64,
    good_active: u64,
    /// The same, of the gains whose predicate names something that an action of its own changes.
    reachable_owned: u64,
    reachable_active: u64,
    actions: u64,
    own_goals: u64,
    lost_gambles: u64,
    /// Actions taken while the raffle had a favourite among several, and those that were it.
    choices: u64,
    favourites: u64,
    /// For each creature in each fight: different actions used, and actions owned.
    lives: u64,
    used: u64,
    owned: u64,
}

pub fn measure() {
    let field = Program::compile(FIELD).unwrap();
    for (title, size) in [("Duels", 1), ("Two against two", 2)] {
        let (mut tallies, mut fights) = (<[Tally; 2]>::default(), 0);
        for first in (0..CREATURES).step_by(size) {
            let seeds: Vec<_> = (first..).take(size).collect();
            for (leader, is_turned) in
                [RAFFLE, UNIFORM].into_iter().flat_map(|way| [(way, false), (way, true)])
            {
                let program = Program::compile(&scenario(&field, &seeds, leader, is_turned));
                fights += 1;
                fight(World::with_seed(&program.unwrap(), fights), leader, &mut tallies);
            }
        }
        report(title, fights, &tallies);
    }
}

/// The wolves are declared first, and choose in the `leader`'s way.
fn scenario(field: &Program, seeds: &[u64], leader: usize, is_turned: bool) -> String {
    let goal = &LIBRARY[LIBRARY.find("goal use_effects").unwrap()..];
    let goal = &goal[..goal.find("\n}").unwrap()];
    assert!(goal.contains("draw()"));
    let uniform = goal.replace("use_effects", "use_any").replace("draw()", "pick(usable())");
    let (code, mut text) = (field.code(), format!("{FIELD}{uniform}\n}}\n"));
    for (team, name) in ["wolf", "goblin"].into_iter().enumerate() {
        let (kind, _) = code.kinds.entries().find(|(_, kind)| &*kind.name == name).unwrap();
        let body = ["pursue use_effects()", "pursue use_any()"][team ^ leader];
        for (rank, &seed) in seeds.iter().enumerate() {
            let (x, y) = (2.0, 6.0 - 2.0 * rank as f64);
            let at = if (team == 1) == is_turned {
                Point { x, y }
            } else {
                Point { x: 20.0 - x, y: 12.0 - y }
            };
            let generator = Generator::new(code, kind, seed, 1 + (seed % 3) as u32);
            text += &generator.creature(&format!("{name}_{rank}"), at, body);
        }
    }
    text
}

fn fight(mut world: World, leader: usize, tallies: &mut [Tally; 2]) {
    let fighters = world.entities().filter(|body| body.is_creature());
    let sides: BTreeMap<_, _> = fighters
        .map(|body| (body.id(), usize::from(body.name().starts_with("goblin")) ^ leader))
        .collect();
    let stands = |world: &World, way| {
        sides.iter().any(|(&id, &side)| side == way && world.reader().entity(id).is_alive())
    };
    let mut favourites = BTreeMap::new();
    while world.tick() < TICKS && stands(&world, RAFFLE) && stands(&world, UNIFORM) {
        let before: BTreeMap<_, _> =
            sides.keys().map(|&id| (id, Snapshot::of(world.reader(), id))).collect();
        world.step();
        let (reader, events) = (world.reader(), world.events());
        for (index, event) in events.iter().enumerate() {
            assert!(event.topic() != Topic::Error, "{}", world.describe(event));
            let Some((&actor, &side)) = event.entity().and_then(|id| sides.get_key_value(&id))
            else {
                continue;
            };
            let &Happening::Fired { effect, .. } = event.happening() else { continue };
            if !is_action(reader, effect) {
                continue;
            }
            let results =
                events[index + 1..].iter().map(|event| (event.entity(), event.happening()));
            let results = results.take_while(|(_, what)| !matches!(what, Happening::Fired { .. }));
            let is_own_goal = only_hurt_its_side(reader, &sides, &before, actor, effect, results);
            let is_gamble = |output: &Output| matches!(output, Output::AtRandom(_));
            let was_gamble = reader.program.effects[effect].rule.outputs.iter().any(is_gamble);
            let (tally, favourite) = (&mut tallies[side], favourites.remove(&actor).flatten());
            tally.actions += 1;
            tally.own_goals += u64::from(is_own_goal);
            tally.lost_gambles += u64::from(is_own_goal && was_gamble);
            tally.choices += u64::from(favourite.is_some());
            tally.favourites +=
                u64::from(favourite.is_some_and(|best: Vec<_>| best.contains(&effect)));
        }
        for (&id, &side) in sides.iter().filter(|(id, _)| reader.entity(**id).is_alive()) {
            let entity = reader.entity(id);
            for &effect in entity
                .powers
                .effects
                .iter()
                .filter(|&&effect| standing(reader, effect) == Some(true))
            {
                let (tally, is_active) =
                    (&mut tallies[side], reader.sheet().is_active(entity, effect, None));
                let is_reachable = can_bring_about(reader, entity, effect);
                tally.good_owned += 1;
                tally.good_active += u64::from(is_active);
                tally.reachable_owned += u64::from(is_reachable);
                tally.reachable_active += u64::from(is_reachable && is_active);
            }
            // With no deed under way, it will choose in the next tick.
            if entity.mind.running().is_none_or(|stack| stack.deed.is_none()) {
                favourites.insert(id, favourites_of(reader, id));
            }
        }
    }
    for way in [RAFFLE, UNIFORM] {
        tallies[way].wins += u64::from(stands(&world, way) && !stands(&world, 1 - way));
    }
    for (&id, &side) in &sides {
        let (reader, tally) = (world.reader(), &mut tallies[side]);
        let powers = &reader.entity(id).powers;
        tally.lives += 1;
        tally.used +=
            powers.uses.keys().filter(|&&effect| is_action(reader, effect)).count() as u64;
        tally.owned +=
            powers.effects.iter().filter(|&&effect| is_action(reader, effect)).count() as u64;
    }
}

fn is_action(reader: Reader, effect: EffectId) -> bool {
    matches!(reader.program.effects[effect].rule.timing, Timing::For(_))
}

/// For a standing modifier, whether it is a gain. Every stat that the generator uses is a good one.
fn standing(reader: Reader, effect: EffectId) -> Option<bool> {
    let rule = &reader.program.effects[effect].rule;
    match (rule.timing, &rule.outputs[..]) {
        (Timing::Static, [Output::Modify(modifier, _)]) => Some(!modifier.is_loss),
        _ => None,
    }
}

fn can_bring_about(reader: Reader, entity: &Entity, effect: EffectId) -> bool {
    let rule = |effect: EffectId| &reader.program.effects[effect].rule;
    let atoms: Vec<_> = rule(effect).when.iter().flat_map(Predicate::atoms).collect();
    let actions = entity.powers.effects.iter().filter(|&&own| is_action(reader, own));
    actions.flat_map(|&action| &rule(action).outputs).flat_map(Output::leaves).any(|output| {
        atoms.iter().any(|(atom, _)| match (atom.check, output) {
            (
                Check::Is(status),
                &(Output::Apply(changed, who, _) | Output::Clear(changed, who)),
            ) => status == changed && who == atom.who,
            (Check::Within(_, Who::Any(class) | Who::Closest(class)), _) => {
                output.parties().1 == Some(Who::Closest(class))
            }
            (Check::Carries(_), Output::Take(_) | Output::Drop(_)) => true,
            _ => false,
        })
    })
}

/// The legal actions with most tickets, if some other legal action has fewer.
fn favourites_of(reader: Reader, id: EntityId) -> Option<Vec<EffectId>> {
    let legal: Vec<_> =
        Raffle::of(reader, id).entries.into_iter().filter(Entry::is_legal).collect();
    let most = legal.iter().map(Entry::stake).fold(0.0, f64::max);
    let best: Vec<_> =
        legal.iter().filter(|entry| entry.stake() == most).map(|entry| entry.effect).collect();
    (best.len() < legal.len()).then_some(best)
}

/// What an action may change without an event to say so.
struct Snapshot {
    position: Point,
    statuses: Vec<StatusId>,
    /// Its own effects that apply, less its standing losses that do.
    powers: i64,
    /// Its triggered effects that have fired.
    answers: u64,
}

impl Snapshot {
    fn of(reader: Reader, id: EntityId) -> Self {
        let entity: &Entity = reader.entity(id);
        let active = entity
            .powers
            .effects
            .iter()
            .filter(|&&effect| reader.sheet().is_active(entity, effect, None));
        let answers = entity.powers.uses.iter().filter(|(effect, _)| {
            matches!(reader.program.effects[**effect].rule.timing, Timing::On(_, Some(_)))
        });
        Self {
            position: entity.position,
            statuses: entity.statuses.iter().map(|held| held.status).collect(),
            powers: active
                .map(|&effect| if standing(reader, effect) == Some(false) { -1 } else { 1 })
                .sum(),
            answers: answers.map(|(_, count)| count).sum(),
        }
    }
}

/// Whether an action cost its own side health, a stat or a harmful status, and brought nothing.
fn only_hurt_its_side<'a>(
    reader: Reader,
    sides: &BTreeMap<EntityId, usize>,
    before: &BTreeMap<EntityId, Snapshot>,
    actor: EntityId,
    effect: EffectId,
    results: impl Iterator<Item = (Option<EntityId>, &'a Happening)>,
) -> bool {
    let is_ours = |id: EntityId| sides.get(&id) == sides.get(&actor);
    // For each thing that happened, whether it was to the side's good.
    let mut outcomes: Vec<_> = results
        .filter_map(|(to, what)| match what {
            Happening::Hurt { .. } => Some(!is_ours(to?)),
            Happening::Healed { .. } | Happening::Took(_) => is_ours(to?).then_some(true),
            _ => None,
        })
        .collect();
    let boons = reader.entity(actor).powers.boons.iter().filter(|boon| boon.effect == effect);
    let latest = boons.clone().map(|boon| boon.until).max();
    outcomes
        .extend(boons.filter(|boon| Some(boon.until) == latest).map(|boon| !boon.modifier.is_loss));
    for output in reader.program.effects[effect].rule.outputs.iter().flat_map(Output::leaves) {
        for (&id, then) in before {
            let now = Snapshot::of(reader, id);
            let changed =
                |status| (then.statuses.contains(&status), now.statuses.contains(&status));
            // On this field, a status that has effects has only harmful ones.
            let is_harmful = |status: StatusId| !reader.program.statuses[status].effects.is_empty();
            match *output {
                Output::Apply(status, ..) if changed(status) == (false, true) => {
                    outcomes.extend(is_harmful(status).then_some(!is_ours(id)));
                    let (was, is) = (&before[&actor], Snapshot::of(reader, actor));
                    outcomes.extend(
                        (is.powers > was.powers || is.answers > was.answers).then_some(true),
                    );
                }
                Output::Clear(status, _) if changed(status) == (true, false) => {
                    outcomes.extend((is_harmful(status) == is_ours(id)).then_some(true));
                }
                Output::Move { .. } | Output::Teleport(..)
                    if id == actor && now.position != then.position =>
                {
                    outcomes.push(true);
                }
                _ => {}
            }
        }
    }
    outcomes.contains(&false) && !outcomes.contains(&true)
}

fn report(title: &str, fights: u64, tallies: &[Tally; 2]) {
    let decided = tallies[RAFFLE].wins + tallies[UNIFORM].wins;
    let ratio = |part: u64, whole: u64| part as f64 / whole as f64;
    let share = |part, whole| format!("{:.1}%", 100.0 * ratio(part, whole));
    let row = |label: &str, cell: &dyn Fn(&Tally) -> String| {
        println!("  {label:<44}{:>10}{:>10}", cell(&tallies[RAFFLE]), cell(&tallies[UNIFORM]));
    };
    println!("{title}: {CREATURES} creatures, {fights} fights, {decided} decided");
    println!("  {:<44}{:>10}{:>10}", "", "raffle", "uniform");
    row("decided fights won (aim: 75%)", &|tally| share(tally.wins, decided));
    let uptime = |tally: &Tally| ratio(tally.good_active, tally.good_owned);
    row("time with a good effect active", &|tally| share(tally.good_active, tally.good_owned));
    row("  against uniform (aim: 1.5)", &|tally| {
        format!("{:.2}", uptime(tally) / uptime(&tallies[UNIFORM]))
    });
    row("  of those that its actions bear on", &|tally| {
        share(tally.reachable_active, tally.reachable_owned)
    });
    row("actions", &|tally| tally.actions.to_string());
    row("  that only hurt its own side (aim: none)", &|tally| tally.own_goals.to_string());
    row("  of which lost gambles", &|tally| tally.lost_gambles.to_string());
    row("different actions used in a fight", &|tally| {
        format!("{:.2}", ratio(tally.used, tally.lives))
    });
    row("  of those owned", &|tally| format!("{:.2}", ratio(tally.owned, tally.lives)));
    row("action with most tickets taken", &|tally| share(tally.favourites, tally.choices));
}
