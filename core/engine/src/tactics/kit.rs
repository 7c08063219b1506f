//! One body's effects, sorted by when a forecast needs them.

use crate::stats::{Bearer, StatSheet};
use crate::world::Entity;
use glassmind_lang::program::*;

/// For how many seconds harm that never ends is counted.
pub const AFTERMATH: f64 = 600.0;

#[derive(Default)]
pub struct Kit {
    pub blows: Vec<Weapon>,
    pub has_actions: bool,
    /// Whether some action needs its target within reach.
    pub needs_reach: bool,
    pub triggered: Vec<(EffectId, Trigger, Option<StatusId>)>,
    /// The static effects that do something once a second.
    pub standing: Vec<(EffectId, Bearer)>,
    /// Each with its effect, if that has a predicate.
    pub modifiers: Vec<(Option<EffectId>, Bonus)>,
}

/// An action that could take health from someone else.
#[derive(Clone, Copy)]
pub struct Weapon {
    pub effect: EffectId,
    pub cost: f64,
    pub needs_reach: bool,
}

/// The stats that a forecast reads.
pub const READ: [Stat; 5] = [Stat::Hp, Stat::Ap, Stat::Damage, Stat::Speed, Stat::Reach];

/// A modifier, as a forecast counts it.
#[derive(Clone, Copy)]
pub struct Bonus {
    pub modifier: Modifier,
    /// Which of [`READ`] it changes.
    pub stat: Option<usize>,
    /// 1 if it is good, and -1 if it is bad.
    pub boon: f64,
}

impl Bonus {
    #[inline]
    pub fn of(program: &Compiled, modifier: Modifier) -> Self {
        let stat = READ.iter().position(|&it| modifier.attribute == Attribute::Stat(it));
        let leanings = program.is_good(modifier.attribute).zip(modifier.raises());
        let boon =
            leanings.map_or(0.0, |(is_good, raises)| if is_good == raises { 1.0 } else { -1.0 });
        Self { modifier, stat, boon }
    }
}

impl Kit {
    pub fn of<'a>(sheet: StatSheet<'a>, body: &'a Entity) -> Self {
        let mut kit = Self::default();
        for (effect, bearer) in sheet.effects(body) {
            let Rule { when, timing, outputs } = &sheet.program.effects[effect].rule;
            match *timing {
                Timing::For(cost) => {
                    kit.has_actions = true;
                    kit.needs_reach |= outputs.iter().any(|it| matches!(it, Output::Attack(_)));
                    if is_harmful(sheet.program, outputs) {
                        let needs_reach = matches!(outputs[..], [Output::Attack(_), ..]);
                        kit.blows.push(Weapon { effect, cost, needs_reach });
                    }
                }
                Timing::On(trigger, with) => kit.triggered.push((effect, trigger, with)),
                Timing::Static => {
                    let before = kit.modifiers.len();
                    for output in outputs {
                        if let Output::Modify(modifier, _) = *output {
                            let bonus = Bonus::of(sheet.program, modifier);
                            kit.modifiers.push((when.as_ref().map(|_| effect), bonus));
                        }
                    }
                    if kit.modifiers.len() - before < outputs.len() {
                        kit.standing.push((effect, bearer));
                    }
                }
            }
        }
        kit
    }
}

/// Whether some outputs could take health from someone else.
pub fn is_harmful(program: &Compiled, outputs: &[Output]) -> bool {
    outputs.iter().any(|output| match output {
        Output::Either(branches) | Output::AtRandom(branches) => {
            branches.iter().any(|branch| is_harmful(program, branch))
        }
        Output::Attack(who) | Output::Harm(who, ..) => *who != Who::Me,
        Output::Apply(..) => {
            drain(program, std::slice::from_ref(output), &|it| it != Who::Me) > 0.0
        }
        _ => false,
    })
}

/// The health that outputs take, at once or through a status, from those that `is_meant` picks.
/// A blow counts as 1.
pub fn drain(program: &Compiled, outputs: &[Output], is_meant: &dyn Fn(Who) -> bool) -> f64 {
    let at_once = |output: &Output, is_meant: &dyn Fn(Who) -> bool| match *output {
        Output::Harm(who, amount, _) if is_meant(who) => amount,
        Output::Heal(who, amount) if is_meant(who) => -amount,
        Output::Attack(who) if is_meant(who) => 1.0,
        _ => 0.0,
    };
    let loss = |output: &Output| match *output {
        Output::Apply(status, who, lasting) if is_meant(who) => {
            let status = &program.statuses[status];
            let rules = status.effects.iter().map(|&effect| &program.effects[effect].rule);
            let outputs = rules.filter(|it| it.timing == Timing::Static).flat_map(|it| &it.outputs);
            let rate: f64 = outputs.map(|output| at_once(output, &|who| who == Who::Me)).sum();
            rate * lasting.or(status.lasts).unwrap_or(AFTERMATH)
        }
        _ => at_once(output, is_meant),
    };
    outputs.iter().map(loss).sum::<f64>().max(0.0)
}
