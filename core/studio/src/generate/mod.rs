//! Rolls creatures: body parts that carry random effects, in the words of one scenario.
//!
//! Nothing here asks whether an effect is good for its owner. Working that out is the creature's job.

use glassmind_lang::base::words::fold;
use glassmind_lang::base::{Dice, Point};
use glassmind_lang::program::*;
use glassmind_lang::wording::print;

const PARTS: [&str; 9] = ["horn", "hide", "tail", "gland", "eye", "wing", "heart", "crest", "claw"];
/// Parts besides the jaws.
const PARTS_ROLLED: usize = 6;
/// What each point of difficulty adds to an effect's power, as a share of its tier.
const POWER_PER_DIFFICULTY: f64 = 0.5;
const STATS: [Stat; 5] = [Stat::Damage, Stat::Damage, Stat::Ap, Stat::Speed, Stat::Reach];

pub struct Generator<'a> {
    program: &'a Compiled,
    dice: Dice,
    tier: f64,
    kind: KindId,
    foes: Vec<KindId>,
    landmarks: Vec<KindId>,
    items: Vec<KindId>,
}

/// How hard a predicate is to bring about and keep, from 0 up.
pub fn difficulty(predicate: &Predicate) -> f64 {
    match predicate {
        Predicate::All(parts) => parts.iter().map(difficulty).sum(),
        Predicate::Any(parts) => parts.iter().map(difficulty).fold(f64::INFINITY, f64::min),
        Predicate::Not(inner) => (2.0 - difficulty(inner)).max(0.0),
        Predicate::Atom(atom) if !atom.passes => {
            difficulty(&Predicate::Not(Predicate::Atom(Atom { passes: true, ..*atom }).into()))
        }
        Predicate::Atom(atom) => match atom.check {
            Check::FreeHand | Check::IsKind(_) => 0.0,
            Check::Within(cells, _) => (6.0 / cells.max(2.0)).round(),
            Check::Compare(Quantity::HealthPercent, Operator::Less, share) => {
                (100.0 / share.max(25.0)).round()
            }
            Check::Compare(..) => 1.0,
            Check::Is(_) | Check::In(_) | Check::Carries(_) => 2.0,
        },
    }
}

impl<'a> Generator<'a> {
    /// For a creature of `kind`. A higher tier gives stronger effects.
    pub fn new(program: &'a Compiled, kind: KindId, seed: u64, tier: u32) -> Self {
        let declared = |root| {
            let own = program.kinds.entries().filter(|(id, kind)| {
                let is_named = kind.lineage.len() > 1 && kind.lineage.last() == Some(id);
                kind.root == root && is_named && !kind.is_door
            });
            own.map(|(id, _)| id).collect()
        };
        let hostile: Vec<_> = program.kinds[kind]
            .stances
            .iter()
            .filter(|stance| stance.1)
            .map(|stance| stance.0)
            .collect();
        let foes =
            if hostile.is_empty() { program.kinds[kind].lineage[..1].into() } else { hostile };
        let (dice, tier) = (Dice::new(seed, "generated"), f64::from(tier.max(1)));
        Self {
            program,
            dice,
            tier,
            kind,
            foes,
            landmarks: declared(Root::Furniture),
            items: declared(Root::Item),
        }
    }

    /// The declarations of a creature and its effects. Every one has jaws, so that it can fight.
    pub fn creature(&self, name: &str, at: Point, body: &str) -> String {
        let bite = Rule {
            when: None,
            timing: Timing::For(2.0),
            outputs: vec![Output::Attack(self.foe())],
        };
        let first = self.dice.below(PARTS.len());
        let rolled =
            PARTS.iter().cycle().skip(first).take(PARTS_ROLLED).map(|&part| (part, self.rule()));
        let (mut effects, mut parts) = (String::new(), String::new());
        for (part, rule) in std::iter::once(("jaws", bite)).chain(rolled) {
            effects += &format!("effect {name}_{part}: {}\n", print::rule(self.program, &rule));
            parts += &format!("  part {part} has {name}_{part}\n");
        }
        format!(
            "{effects}actor {name} : {} at {at} {{\n{parts}  {body}\n}}\n",
            self.program.kinds[self.kind].name
        )
    }

    pub fn rule(&self) -> Rule {
        let (timing, chance_of_predicate) = match self.dice.below(10) {
            0..4 => (Timing::Static, 1.0),
            4..9 => (Timing::For(1.0 + self.dice.below(3) as f64), 0.25),
            _ => (self.event(), 0.25),
        };
        let when = self.chance(chance_of_predicate).then(|| self.predicate());
        let power = (self.tier
            * (1.0 + POWER_PER_DIFFICULTY * when.as_ref().map_or(0.0, difficulty)))
        .round();
        let output = || self.output(timing, power);
        let outputs = match (timing, self.dice.below(10)) {
            (Timing::Static, _) => vec![Output::Modify(self.modifier(power), None)],
            (_, 0) => vec![Output::Either(vec![vec![output()], vec![output()]])],
            (_, 1) => vec![Output::AtRandom(vec![vec![output()], vec![output()]])],
            (_, 2) => vec![output(), output()],
            _ => vec![output()],
        };
        Rule { when, timing, outputs }
    }

    fn chance(&self, share: f64) -> bool {
        self.dice.unit() < share
    }

    fn one_of<T: Copy>(&self, options: &[T]) -> Option<T> {
        self.dice.pick(options).copied()
    }

    fn status(&self) -> Option<StatusId> {
        self.one_of(&self.program.statuses.ids().collect::<Vec<_>>())
    }

    fn class(&self, kinds: &[KindId]) -> Option<Class> {
        self.one_of(kinds).map(|kind| Class { kind, status: None })
    }

    fn foe(&self) -> Who {
        Who::Closest(self.class(&self.foes).unwrap_or(Class { kind: self.kind, status: None }))
    }

    fn event(&self) -> Timing {
        match (self.dice.below(5), self.status()) {
            (0, Some(status)) => Timing::On(Trigger::Become, Some(status)),
            (1, Some(status)) => Timing::On(Trigger::Hurt, Some(status)),
            (2, _) => Timing::On(Trigger::Hit, None),
            _ => Timing::On(Trigger::Hurt, None),
        }
    }

    fn predicate(&self) -> Predicate {
        let atom = || Predicate::Atom(self.atom());
        let pair = |join: fn(Vec<Predicate>) -> Predicate| match (atom(), atom()) {
            (first, second) if first == second => first,
            (first, second) => join(vec![first, second]),
        };
        match self.dice.below(12) {
            0 => pair(Predicate::All),
            1 => pair(Predicate::Any),
            2 => Predicate::Not(atom().into()),
            _ => atom(),
        }
    }

    fn atom(&self) -> Atom {
        let (mine, cells) = (|check| (Who::Me, check), 2.0 + self.dice.below(3) as f64);
        let found = match self.dice.below(12) {
            0..4 => self.status().map(Check::Is).map(mine),
            4..7 => {
                self.class(&self.landmarks).map(|class| mine(Check::Within(cells, Who::Any(class))))
            }
            7 => {
                self.one_of(&self.program.rooms.ids().collect::<Vec<_>>()).map(Check::In).map(mine)
            }
            8 => self.status().map(|status| (self.foe(), Check::Is(status))),
            9 => self.one_of(&self.items).map(Check::Carries).or(Some(Check::FreeHand)).map(mine),
            10 => Some(mine(Check::Compare(
                Quantity::HealthPercent,
                Operator::Less,
                25.0 * (cells - 1.0),
            ))),
            _ => None,
        };
        let (who, check) = found.unwrap_or_else(|| mine(Check::Within(cells, self.foe())));
        Atom { who, check, passes: true }
    }

    /// One in five is a flaw.
    fn modifier(&self, power: f64) -> Modifier {
        let (stat, is_loss) = (self.one_of(&STATS).unwrap_or(Stat::Damage), self.chance(0.2));
        // A flaw divides, so that no stat is taken below nothing.
        let is_factor = is_loss || (stat == Stat::Damage && self.chance(0.5));
        Modifier {
            attribute: Attribute::Stat(stat),
            is_loss,
            is_factor,
            amount: if is_factor { 1.0 + power / 2.0 } else { power },
        }
    }

    fn output(&self, timing: Timing, power: f64) -> Output {
        let has_source = matches!(timing, Timing::On(Trigger::Hurt | Trigger::Hit, _));
        let other = || if has_source { Who::Source } else { self.foe() };
        let anyone = || match self.dice.below(5) {
            0 | 1 => Who::Me,
            2 => Who::Closest(Class { kind: self.kind, status: None }),
            _ => other(),
        };
        let place = || {
            self.class(&self.landmarks)
                .filter(|_| self.chance(0.7))
                .map_or_else(other, Who::Closest)
        };
        let lasting = Some(2.0 + 2.0 * power);
        let found = match self.dice.below(12) {
            0..3 => self.status().map(|status| Output::Apply(status, anyone(), lasting)),
            3 => self.status().map(|status| Output::Clear(status, anyone())),
            4 | 5 => Some(Output::Move {
                who: Who::Me,
                cells: 1.0 + power,
                target: place(),
                is_away: self.chance(0.3),
            }),
            6 => Some(Output::Teleport(Who::Me, place())),
            7 => Some(Output::Heal(anyone(), power)),
            8 => Some(Output::Modify(self.modifier(power), lasting)),
            9 => self.class(&self.items).map(|class| {
                if self.chance(0.7) {
                    Output::Take(Who::Closest(class))
                } else {
                    Output::Drop(class.kind)
                }
            }),
            _ => None,
        };
        found.unwrap_or_else(|| {
            Output::Harm(anyone(), power, self.status().filter(|_| self.chance(0.3)))
        })
    }
}

/// Text to add to a scenario for one more creature, and that creature's name. It is of a kind that
/// has enemies, if there is one, and stands on a random open cell.
pub fn roll_creature(program: &Compiled, seed: u64, tier: u32) -> Option<(String, String)> {
    let text: String = program.project().files().map(|(_, text)| fold(text)).collect();
    let dice = Dice::new(seed, "rolled");
    let creatures: Vec<_> = program
        .kinds
        .entries()
        .filter(|(id, kind)| kind.is_creature() && kind.lineage.last() == Some(id))
        .collect();
    let fighters: Vec<_> =
        creatures.iter().filter(|(_, kind)| kind.stances.iter().any(|stance| stance.1)).collect();
    let (kind, blueprint) = dice.pick(&fighters).copied().or(creatures.first())?;
    let open: Vec<_> =
        program.grid.area().cells().filter(|&cell| program.grid.is_walkable(cell)).collect();
    let name = (1..).map(|number| format!("beast_{number}")).find(|name| !text.contains(name))?;
    let body = if blueprint.starters.is_empty() {
        "pursue use_effects()"
    } else {
        "// Its goals are its kind's."
    };
    Some((
        Generator::new(program, *kind, seed, tier).creature(
            &name,
            dice.pick(&open)?.centre(),
            body,
        ),
        name,
    ))
}
