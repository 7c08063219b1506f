//! Wants as plain sentences. The owner is "it".

use super::pressure::{Aspect, Party, Pressure};
use super::wants::Want;
use glassmind_lang::program::*;
use glassmind_lang::wording::english::{English, PLAIN, sentence};

pub fn want(english: English, want: &Want) -> String {
    sentence(&format!("it wants {}", wish(english, want)))
}

/// What follows "it wants".
pub fn wish(english: English, want: &Want) -> String {
    let Some((atom, should_hold)) =
        want.derived.as_ref().and_then(|derived| Some((derived.atom?, derived.should_hold)))
    else {
        return pressure(english, want.pressure);
    };
    let (subject, passes) = match atom.who {
        Who::Me => (String::new(), atom.passes == should_hold),
        Who::Any(class) if !should_hold => (format!("no {} ", english.class(class)), atom.passes),
        who => (format!("{} ", english.who(who, "it")), atom.passes == should_hold),
    };
    let (verb, rest) = english.check(atom.check);
    format!("{subject}{}to {} {rest}", if passes { "" } else { "not " }, verb[PLAIN])
}

fn pressure(english: English, Pressure { of, aspect, rises }: Pressure) -> String {
    match (of, aspect) {
        (Party::Enemies, _) => "its enemies harmed".into(),
        (Party::Allies, _) => "its allies well".into(),
        (_, Aspect::Level(Attribute::Stat(Stat::Hp))) => "to stay healthy".into(),
        (_, Aspect::Level(attribute)) => {
            format!("{} {}", if rises { "more" } else { "less" }, english.attribute(attribute))
        }
        (_, Aspect::HurtWith(status)) => format!("not to take {}", english.damage(Some(status))),
        _ => "to have items".into(),
    }
}
