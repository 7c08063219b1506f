//! Actions that set each other up.

use super::scene::ME;
use super::sketch::Sketch;
use crate::effects::actions::Ability;
use crate::effects::wants::{Derived, Want};
use glassmind_lang::program::{Atom, EffectId};

/// One action of a combination.
#[derive(Clone)]
pub struct Link {
    pub effect: EffectId,
    /// The conditions that it is there to bring about, each with whether it should hold. A finisher
    /// has none.
    pub brings: Vec<(Atom, bool)>,
}

impl Link {
    pub fn is_due(&self, sketch: &Sketch) -> bool {
        let holds = |atom| sketch.sheet().atom_holds(atom, &sketch.entities[ME], None);
        self.brings.is_empty() || self.brings.iter().any(|(atom, should)| holds(atom) != *should)
    }
}

/// Those of its actions that switch another on or are switched on by one. Finishers come first.
pub fn combo(abilities: &[Ability], wants: &[Want]) -> Vec<Link> {
    let is_action = |effect: &EffectId| abilities.iter().any(|it| it.effect == *effect);
    let served = |ability: &Ability| -> Vec<&Derived> {
        let reasons = ability.weight.0.iter().filter(|reason| reason.fit > 0.0);
        let derived = reasons.filter_map(|reason| wants[reason.want].derived.as_ref());
        derived.filter(|derived| derived.because.iter().any(is_action)).collect()
    };
    let needs: Vec<_> = abilities.iter().map(served).collect();
    let (mut finishers, mut set_ups) = (Vec::new(), Vec::new());
    for (&Ability { effect, .. }, own) in abilities.iter().zip(&needs) {
        let brings = own.iter().filter_map(|it| Some((it.atom?, it.should_hold))).collect();
        if !own.is_empty() {
            set_ups.push(Link { effect, brings });
        } else if needs.iter().flatten().any(|need| need.because.contains(&effect)) {
            finishers.push(Link { effect, brings });
        }
    }
    [finishers, set_ups].concat()
}
