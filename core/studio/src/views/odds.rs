//! The steps from an action's tickets to its odds, in words. The owner is "it".

use glassmind::eval::Reader;
use glassmind::tactics::forecast::{Forecast, SECONDS};
use glassmind::tactics::judging::Objection;
use glassmind::tactics::manoeuvres::Manoeuvre;
use glassmind::tactics::raffle::{Entry, LEAST_TICKETS, LeftOut, Raffle};
use glassmind_lang::base::EntityId;
use glassmind_lang::base::words::{capital, decimals};
use serde::{Deserialize, Serialize};

/// How it would walk or stand, which is the raffle's last entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ManoeuvreView {
    /// Such as "Close in on the orc".
    pub title: String,
    pub forecast: String,
    /// None while there is no walking to do.
    pub odds: Option<f64>,
    pub steps: Vec<(String, String)>,
}

pub(super) fn manoeuvre(reader: Reader, raffle: &Raffle) -> ManoeuvreView {
    let name = |id| reader.describe().name(id);
    let title = match raffle.manoeuvre {
        Manoeuvre::Stay => "stay where it is".into(),
        Manoeuvre::Charge { foe, .. } => format!("close in on {}", name(foe)),
        Manoeuvre::Enter { room, .. } => format!("go into the {}", reader.program.rooms[room].name),
        Manoeuvre::Approach { thing, .. } => format!("go near {}", name(thing)),
        Manoeuvre::Fetch(item) => format!("fetch {}", name(item)),
        Manoeuvre::StepAside(_) => "move to better ground".into(),
        Manoeuvre::Flee { foe, .. } => format!("get away from {}", name(foe)),
    };
    let changes = changes(reader, &raffle.forecast, None);
    let outcome = if changes.is_empty() { "nobody is hurt".into() } else { changes.join(", ") };
    let stake = raffle.walking_stake();
    let step = (amount(stake), "stake: a little, since it can walk after an action too".into());
    ManoeuvreView {
        title: capital(&title),
        forecast: format!("It expects that in the next {SECONDS} s {outcome}."),
        odds: (stake > 0.0).then(|| stake / raffle.total()),
        steps: (stake > 0.0).then_some(step).into_iter().collect(),
    }
}

/// What follows the reasons for its tickets: each an amount, and what that is.
pub(super) fn steps(reader: Reader, raffle: &Raffle, entry: &Entry) -> Vec<(String, String)> {
    let appraisal = entry.appraisal.as_ref().filter(|it| !it.with.fates.is_empty());
    let Some(appraisal) = appraisal else { return Vec::new() };
    let mut changes = changes(reader, &appraisal.with, Some(&appraisal.without));
    match appraisal.with.boons - appraisal.without.boons {
        more @ 0.05.. => changes.push(format!("it has better stats for {} s", amount(more))),
        less @ ..-0.05 => changes.push(format!("it has worse stats for {} s", amount(-less))),
        _ => {}
    }
    let difference = match appraisal.good {
        _ if !changes.is_empty() => changes.join(", "),
        0.005.. => "things go its way sooner".into(),
        ..-0.005 => "things go its way later".into(),
        _ => "it makes no difference yet".into(),
    };
    let mut steps = vec![(format!("{SECONDS} s"), format!("forecast: {difference}"))];
    if appraisal.objection.is_none() {
        let rivals = raffle.entries.iter().filter(|rival| rival.merit == 1.0);
        let best = rivals.filter_map(|it| Some((it.ability.effect, it.appraisal.as_ref()?))).next();
        let merit = match best.filter(|_| entry.merit < 1.0) {
            Some((rival, its)) => format!(
                "merit: it gains {}, where {} gains {}",
                amount(appraisal.gain),
                reader.program.effects[rival].name,
                amount(its.gain)
            ),
            None => format!("merit: it gains {}, and no action gains more", amount(appraisal.gain)),
        };
        if entry.ability.tickets < LEAST_TICKETS {
            steps.push((amount(LEAST_TICKETS), "tickets: the least for a useful action".into()));
        }
        steps.push((format!("×{}", amount(entry.merit)), merit));
        let stake = format!("stake, of {} in the raffle", amount(raffle.total()));
        steps.push((format!("={}", amount(entry.stake())), stake));
    }
    steps
}

pub(super) fn why_left_out(reader: Reader, me: EntityId, entry: &Entry) -> Option<String> {
    let words = match entry.left_out()? {
        LeftOut::Hindered(why) => {
            return Some(reader.describe().failure(me, &why.failure(reader, entry.ability.effect)));
        }
        LeftOut::OutOfPoints => "it has too few points left in this second",
        LeftOut::Unwise(Objection::Lethal) => "it could die of it",
        LeftOut::Unwise(Objection::AlreadySo) => "what it would bring about is so already",
        LeftOut::Unwise(Objection::Baneful) => "on those at hand, it only works against its wants",
        LeftOut::Unwise(Objection::TooCostly) => "it would cost more health than it is worth",
        LeftOut::Unwise(Objection::Setback) => "it would leave things worse",
        LeftOut::Unwise(Objection::Pointless) => "it would do no good now",
        LeftOut::Unwise(Objection::Untimely) => "it does better to walk on",
        LeftOut::Unwise(Objection::TooEarly) => "it will do more good later",
    };
    Some(words.into())
}

/// What becomes of each one's health, or how that differs from another forecast.
fn changes(reader: Reader, forecast: &Forecast, other: Option<&Forecast>) -> Vec<String> {
    let mut found = Vec::new();
    for (index, fate) in forecast.fates.iter().enumerate() {
        let who = if index == 0 { "it" } else { reader.describe().name(fate.who) };
        let (change, death) = other.map_or((fate.change, fate.death), |other| {
            (fate.change - other.fates[index].change, fate.death - other.fates[index].death)
        });
        // A player may be called "you".
        let verb = |stem: &str| format!("{who} {stem}{}", if who == "you" { "" } else { "s" });
        let (hp, is_better) = (amount(change.abs()), change > 0.0);
        found.push(match death {
            1.0.. => verb("die"),
            0.01.. => format!("{who} may die"),
            ..-0.01 => verb("live"),
            _ if change.abs() < 0.005 => continue,
            _ if other.is_some() => {
                format!("{} {hp} hp {}", verb("end"), if is_better { "up" } else { "down" })
            }
            _ => format!("{} {hp} hp", verb(if is_better { "regain" } else { "lose" })),
        });
    }
    found
}

fn amount(value: f64) -> String {
    decimals(value, 2)
}
