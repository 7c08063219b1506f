//! Generated creatures that draw from the raffle: alone, and against twins that choose otherwise.

use std::collections::BTreeSet;

use glassmind::effects::actions::abilities;
use glassmind::effects::deriving::wants;
use glassmind::eval::Reader;
use glassmind::{EntityId, Point, Program, Topic, World};
use glassmind_lang::program::{Compiled, Effect, Output, Timing, Who};
use glassmind_studio::generate::Generator;

const MAPS: [(&str, &str); 2] =
    [("field", include_str!("field.glass")), ("ruins", include_str!("ruins.glass"))];
const TWINS: &str = include_str!("twins.glass");
const TEAMS: [&str; 2] = ["wolf", "goblin"];
const STARTS: [Point; 2] = [Point::new(2.0, 6.0), Point::new(18.0, 6.0)];
const CREATURES: u64 = 1000;
const TICKS: u64 = 1200;
/// Five times the usual, which makes a fight long.
const LONG_HP: &str = "hp 150";

#[derive(Clone, Copy, PartialEq)]
enum Rival {
    Nobody,
    Greedy,
    Uniform,
}

#[derive(Default)]
struct Share {
    part: u64,
    whole: u64,
}

impl Share {
    fn add(&mut self, counts: bool) {
        (self.part, self.whole) = (self.part + u64::from(counts), self.whole + 1);
    }

    fn ratio(&self) -> f64 {
        self.part as f64 / self.whole as f64
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:.1}% ({} of {})", 100.0 * self.ratio(), self.part, self.whole)
    }
}

#[derive(Default)]
struct Tally {
    died_alone: Share,
    beat_greedy: Share,
    beat_uniform: Share,
    /// The raffle's, and the uniform twin's.
    uptime: [Share; 2],
    variety: Share,
}

pub fn measure() {
    let count = std::env::var("GLASSMIND_CREATURES").map_or(CREATURES, |it| it.parse().unwrap());
    for (name, map) in MAPS {
        let (map, mut tally) = (Program::compile(map).unwrap(), Tally::default());
        (0..count).for_each(|seed| try_out(&map, seed, &mut tally));
        let [own, twins] = tally.uptime.each_ref().map(Share::ratio);
        println!("{count} creatures on the {name}, {} duels against each twin", 2 * count);
        println!("  die when left alone                    {}", tally.died_alone);
        println!("  decided duels won, greedy twin         {}", tally.beat_greedy);
        println!("  decided duels won, uniform twin        {}", tally.beat_uniform);
        println!(
            "  time with a good effect active         {:.2} times ({:.1}% against {:.1}%)",
            own / twins,
            100.0 * own,
            100.0 * twins
        );
        println!("  helpful actions used in a long fight   {}", tally.variety);
    }
}

fn try_out(map: &Program, seed: u64, tally: &mut Tally) {
    let alone = Bout::new(map, seed, 0, Rival::Nobody, "").run(|_, _| {});
    tally.died_alone.add(!alone[0]);
    for team in 0..2 {
        let [own, twin] = Bout::new(map, seed, team, Rival::Greedy, "").run(|_, _| {});
        if own != twin {
            tally.beat_greedy.add(own);
        }
        let [own, twin] = Bout::new(map, seed, team, Rival::Uniform, "").run(|reader, ids| {
            ids.iter().zip(&mut tally.uptime).for_each(|(&id, it)| note_uptime(reader, id, it));
        });
        if own != twin {
            tally.beat_uniform.add(own);
        }
    }
    let (mut helpful, mut used) = (BTreeSet::new(), BTreeSet::new());
    Bout::new(map, seed, 0, Rival::Greedy, LONG_HP).run(|reader, ids| {
        used.extend(reader.entity(ids[0]).powers.uses.keys().copied());
        if reader.state.step % 10 == 0 {
            let all = abilities(reader, ids[0], &wants(reader, ids[0])).into_iter();
            let serving = all.filter(|it| it.ways.iter().flatten().any(|way| way.worth > 0.0));
            helpful.extend(serving.map(|ability| ability.effect));
        }
    });
    helpful.iter().for_each(|effect| tally.variety.add(used.contains(effect)));
}

/// Every stat that the generator uses is a good one.
fn note_uptime(reader: Reader, id: EntityId, uptime: &mut Share) {
    for &effect in &reader.entity(id).powers.effects {
        let rule = &reader.program.effects[effect].rule;
        if let (Timing::Static, [Output::Modify(modifier, _)]) = (rule.timing, &rule.outputs[..])
            && !modifier.is_loss
        {
            uptime.add(reader.sheet().is_active(reader.entity(id), effect, None));
        }
    }
}

struct Bout {
    world: World,
    /// The one that draws from the raffle, then its twin.
    ids: Vec<EntityId>,
}

impl Bout {
    /// The wolf is declared first, and `team` says which of the two draws from the raffle.
    fn new(map: &Program, seed: u64, team: usize, rival: Rival, extra: &str) -> Self {
        let creature = |side: usize, goal: &str| {
            let mut kinds = map.code().kinds.entries();
            let (kind, _) = kinds.find(|(_, kind)| &*kind.name == TEAMS[side]).unwrap();
            let name = if side == team { "own" } else { "twin" };
            let generator = Generator::new(map.code(), kind, seed, 1 + (seed % 3) as u32);
            generator.creature(name, STARTS[side], &format!("{extra}\n  pursue {goal}"))
        };
        let compile =
            |text: &str| Program::compile(&format!("{}{TWINS}{text}", map.text())).unwrap();
        let twin = match rival {
            Rival::Nobody => String::new(),
            Rival::Uniform => creature(1 - team, "use_any()"),
            Rival::Greedy => {
                let program = compile(&creature(1 - team, "use_any()"));
                let rows = program
                    .code()
                    .effects
                    .iter()
                    .filter_map(|it| blow(program.code(), it, TEAMS[team]));
                let rows = rows.collect::<Vec<_>>().join(", ");
                creature(1 - team, &format!("use_hardest({}, [{rows}])", TEAMS[team]))
            }
        };
        let mut both = [creature(team, "use_effects()"), twin];
        both.rotate_left(team);
        let world = World::with_seed(&compile(&both.concat()), 2 * seed + team as u64);
        let named = |name| world.entities().find(|body| body.name() == name).map(|body| body.id());
        Self { ids: ["own", "twin"].into_iter().filter_map(named).collect(), world }
    }

    /// Runs until one of them falls, and says who is alive.
    fn run(mut self, mut watch: impl FnMut(Reader, &[EntityId])) -> [bool; 2] {
        let is_alive = |world: &World, id| world.reader().entity(id).is_alive();
        while self.world.tick() < TICKS && self.ids.iter().all(|&id| is_alive(&self.world, id)) {
            self.world.step();
            for event in self.world.events() {
                assert!(event.topic() != Topic::Error, "{}", self.world.describe(event));
            }
            watch(self.world.reader(), &self.ids);
        }
        [0, 1].map(|index| self.ids.get(index).is_some_and(|&id| is_alive(&self.world, id)))
    }
}

/// A row for `use_hardest`, if the effect is an action that can hurt an enemy.
fn blow(program: &Compiled, effect: &Effect, enemy: &str) -> Option<String> {
    let Timing::For(cost) = effect.rule.timing else { return None };
    let is_enemy = |who| matches!(who, Who::Closest(it) if &*program.kinds[it.kind].name == enemy);
    let (mut harm, mut attacks) = (0.0, 0.0);
    for output in &effect.rule.outputs {
        let chance = if let Output::AtRandom(all) = output { 1.0 / all.len() as f64 } else { 1.0 };
        for leaf in output.leaves() {
            match *leaf {
                Output::Harm(who, amount, _) if is_enemy(who) => harm += chance * amount,
                Output::Attack(who) if is_enemy(who) => attacks += chance,
                _ => {}
            }
        }
    }
    (harm + attacks > 0.0).then(|| format!("[{}, {cost}, {harm}, {attacks}]", effect.name))
}
