//! What an effect is worth: the sum of all the wants that it serves and harms.

use super::pressure::{Casting, Matcher, Party, Pressure, gifts};
use super::wants::{Prospect, Want};
use glassmind_lang::program::{EffectId, Output, Timing, Who};

/// For serving an unmet want that comes from a predicate. Working against one, met or not, costs
/// as much.
const DERIVED_WEIGHT: f64 = 2.0;
const CORE_WEIGHT: f64 = 1.0;

/// One want that an output bears on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contribution {
    /// An index into the wants.
    pub want: usize,
    pub gift: Pressure,
    /// From -1 to 1.
    pub fit: f64,
    /// The chance of the gamble's branch that it is in, or 1.
    pub chance: f64,
    pub tickets: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weight(pub Vec<Contribution>);

impl Weight {
    pub fn total(&self) -> f64 {
        // Rounded, so that thirds which cancel leave exactly nothing.
        (self.0.iter().map(|reason| reason.tickets).sum::<f64>() * 1e9).round() / 1e9 + 0.0
    }
}

#[derive(Clone, Copy)]
pub struct Scales<'a> {
    pub matcher: Matcher<'a>,
    pub wants: &'a [Want],
    /// Whether serving a want that is met counts too.
    counts_the_met: bool,
    /// The effect whose own wants are left out, since nothing is wanted for its own sake.
    except: Option<EffectId>,
    /// False inside a status's effects, which keeps statuses that grant each other finite.
    follows_statuses: bool,
}

impl<'a> Scales<'a> {
    pub fn new(matcher: Matcher<'a>, wants: &'a [Want]) -> Self {
        Self { matcher, wants, counts_the_met: false, except: None, follows_statuses: true }
    }

    /// How much an effect is wanted. One's own stays wanted while its work is done, and so does a
    /// place that keeps on giving. But a fire is worth walking to only while one is not alight.
    pub fn worth_of_prospect(self, prospect: &Prospect) -> Weight {
        let scales = Self {
            counts_the_met: prospect.place.is_none(),
            except: Some(prospect.effect),
            ..self
        };
        scales.as_written(prospect.outputs, prospect.casting)
    }

    /// Judged on the kinds that the outputs name, whoever is at hand. A choice is worth its best
    /// branch, and a gamble the mean of all of them.
    pub(crate) fn as_written(self, outputs: &[Output], casting: Casting) -> Weight {
        let weigh = |output: &Output| match output {
            Output::Either(branches) => {
                let weights = branches.iter().rev().map(|branch| self.as_written(branch, casting));
                weights.max_by(|a, b| a.total().total_cmp(&b.total())).unwrap_or_default().0
            }
            Output::AtRandom(branches) => {
                let (reasons, count) = (
                    branches.iter().flat_map(|branch| self.as_written(branch, casting).0),
                    branches.len() as f64,
                );
                reasons
                    .map(|reason| Contribution {
                        chance: reason.chance / count,
                        tickets: reason.tickets / count,
                        ..reason
                    })
                    .collect()
            }
            plain => {
                let (on, other) = plain.parties();
                self.plain(
                    plain,
                    self.party(on, casting),
                    other.map_or(Party::Unknown, |other| self.party(other, casting)),
                )
                .0
            }
        };
        Weight(outputs.iter().flat_map(weigh).collect())
    }

    /// In the effect of a piece of furniture that it walks up to, the creature meant is itself.
    fn party(self, who: Who, casting: Casting) -> Party {
        let Matcher { reader, me } = self.matcher;
        match (casting.me, casting.party(who)) {
            (Party::Class(_), Party::Class(class))
                if self.follows_statuses && who != Who::Me && reader.kind(me).is(class.kind) =>
            {
                Party::Me
            }
            (_, party) => party,
        }
    }

    pub fn plain(self, output: &Output, on: Party, other: Party) -> Weight {
        let mut reasons = Vec::new();
        for gift in gifts(self.matcher.reader, output, on, other) {
            for (index, want) in self.wants.iter().enumerate() {
                if gift.aspect.may_bear_on(&want.pressure.aspect) {
                    reasons.extend(self.reason(gift, index));
                }
            }
        }
        if let (Output::Apply(status, ..) | Output::Clear(status, _), true) =
            (output, self.follows_statuses)
        {
            // A status also brings its own effects on whoever has it.
            let (program, sign) = (
                self.matcher.reader.program,
                if matches!(output, Output::Apply(..)) { 1.0 } else { -1.0 },
            );
            let rules = program.statuses[*status]
                .effects
                .iter()
                .map(|&effect| &program.effects[effect].rule);
            for rule in rules.filter(|rule| rule.timing == Timing::Static) {
                let brought = Self { follows_statuses: false, ..self }
                    .as_written(&rule.outputs, Casting { me: on, source: Party::Unknown });
                reasons.extend(brought.0.into_iter().map(|reason| Contribution {
                    fit: sign * reason.fit,
                    tickets: sign * reason.tickets,
                    ..reason
                }));
            }
        }
        Weight(reasons)
    }

    fn reason(self, gift: Pressure, index: usize) -> Option<Contribution> {
        let want = &self.wants[index];
        let fit = Some(self.matcher.fit(gift, want.pressure)).filter(|&fit| fit != 0.0)?;
        let weight = match &want.derived {
            None => CORE_WEIGHT,
            Some(derived) if derived.because.iter().all(|&effect| Some(effect) == self.except) => {
                return None;
            }
            Some(derived) if derived.is_met && fit > 0.0 && !self.counts_the_met => 0.0,
            Some(_) => DERIVED_WEIGHT,
        };
        Some(Contribution { want: index, gift, fit, chance: 1.0, tickets: fit * weight })
    }
}
