//! Effects and abilities as plain sentences. The owner is "it".

use crate::base::words::number;
use crate::program::*;

#[derive(Clone, Copy)]
pub struct English<'a>(pub &'a Compiled);

/// A verb after "to" or "can", and after "it".
pub type Verb = [&'static str; 2];
pub const PLAIN: usize = 0;
const AFTER_IT: usize = 1;
const BE: Verb = ["be", "is"];
const HAVE: Verb = ["have", "has"];

/// Stands for `source` until the event says who that is.
const SOURCE: &str = "whoever caused it";

fn source(trigger: Trigger) -> &'static str {
    match trigger {
        Trigger::Hurt | Trigger::Die => "the attacker",
        Trigger::Hit | Trigger::Kill | Trigger::SeeDie => "the victim",
        Trigger::Healed => "the healer",
        Trigger::Given => "the giver",
        Trigger::Take => "that item",
        Trigger::See | Trigger::Lose => "that thing",
        Trigger::Hear | Trigger::SpokenTo => "the speaker",
        _ => SOURCE,
    }
}

fn words(name: &str) -> String {
    name.replace('_', " ")
}

fn one(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U']) {
        "an"
    } else {
        "a"
    };
    format!("{article} {noun}")
}

fn counted(count: f64, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1.0 { "" } else { "s" })
}

pub fn sentence(text: &str) -> String {
    crate::base::words::capital(text) + "."
}

impl English<'_> {
    pub fn effect(self, rule: &Rule) -> String {
        let when = rule.when.as_ref().map(|when| format!("while {}", self.predicate(when)));
        let opening = when.as_ref().map(|when| format!("{when}, ")).unwrap_or_default();
        let does = || self.outputs(&rule.outputs, AFTER_IT, rule.timing);
        sentence(&match rule.timing {
            Timing::Static => format!("{opening}it {}", does()),
            Timing::On(trigger, status) => {
                let when = when.map(|when| format!(" {when}")).unwrap_or_default();
                format!("whenever {}{when}, it {}", self.event(trigger, status), does())
                    .replace(SOURCE, source(trigger))
            }
            Timing::For(cost) => format!(
                "{opening}it can spend {} to {}",
                counted(cost, "action point"),
                self.outputs(&rule.outputs, PLAIN, rule.timing)
            ),
        })
    }

    pub fn ability(self, rule: &Rule) -> String {
        sentence(&format!("it can {}", self.outputs(&rule.outputs, PLAIN, rule.timing)))
    }

    /// Such as `being in the shrine`.
    pub fn place(self, atom: Atom) -> String {
        format!("being {}", self.check(atom.check).1)
    }

    fn status(self, status: StatusId) -> String {
        words(&self.0.statuses[status].name)
    }

    /// Such as `cold damage`, or `fire damage` for `on_fire`.
    pub fn damage(self, with: Option<StatusId>) -> String {
        let with = with.map(|status| self.status(status) + " ").unwrap_or_default();
        format!("{}damage", with.strip_prefix("on ").unwrap_or(&with))
    }

    /// One is set on fire, but made wet.
    fn is_set(self, status: StatusId) -> bool {
        self.status(status).starts_with("on ")
    }

    pub fn attribute(self, attribute: Attribute) -> String {
        match attribute {
            Attribute::Stat(Stat::Hp) => "health".into(),
            Attribute::Stat(Stat::Ap) => "action points".into(),
            Attribute::Stat(Stat::Turn) => "turning speed".into(),
            other => words(self.0.attribute_name(other)),
        }
    }

    pub fn class(self, class: Class) -> String {
        let kind = &self.0.kinds[class.kind];
        let noun = if kind.root == Root::Furniture && kind.lineage.len() == 1 {
            "piece of furniture".into()
        } else {
            words(&kind.name)
        };
        noun + &class
            .status
            .map(|status| format!(" that is {}", self.status(status)))
            .unwrap_or_default()
    }

    pub fn who(self, who: Who, me: &str) -> String {
        match who {
            Who::Me => me.into(),
            Who::Source => SOURCE.into(),
            Who::Any(class) => one(&self.class(class)),
            Who::Closest(class) => format!("the closest {}", self.class(class)),
        }
    }

    pub fn predicate(self, predicate: &Predicate) -> String {
        let list = |parts: &[Predicate], word| {
            let part = |part: &Predicate| match part {
                Predicate::All(_) => format!("both {}", self.predicate(part)),
                Predicate::Any(_) => format!("either {}", self.predicate(part)),
                _ => self.predicate(part),
            };
            parts.iter().map(part).collect::<Vec<_>>().join(word)
        };
        match predicate {
            Predicate::Atom(atom) => {
                self.clause(&self.who(atom.who, "it"), atom.check, atom.passes)
            }
            Predicate::Not(inner) => match **inner {
                Predicate::Atom(Atom { who: Who::Any(class), check, passes }) => {
                    self.clause(&format!("no {}", self.class(class)), check, passes)
                }
                Predicate::Atom(atom) => {
                    self.clause(&self.who(atom.who, "it"), atom.check, !atom.passes)
                }
                _ => format!("it is not so that {}", self.predicate(inner)),
            },
            Predicate::All(parts) => list(parts, " and "),
            Predicate::Any(parts) => list(parts, " or "),
        }
    }

    fn clause(self, subject: &str, check: Check, passes: bool) -> String {
        match (self.check(check), passes) {
            ((verb, rest), true) => format!("{subject} {} {rest}", verb[AFTER_IT]),
            ((BE, rest), false) => format!("{subject} is not {rest}"),
            ((verb, rest), false) => format!("{subject} does not {} {rest}", verb[PLAIN]),
        }
    }

    pub fn check(self, check: Check) -> (Verb, String) {
        match check {
            Check::Is(status) => (BE, self.status(status)),
            Check::IsKind(kind) => (BE, one(&self.class(Class { kind, status: None }))),
            Check::Within(cells, other) => {
                (BE, format!("within {} of {}", counted(cells, "cell"), self.who(other, "it")))
            }
            Check::In(room) => (BE, format!("in the {}", words(&self.0.rooms[room].name))),
            Check::Carries(kind) => {
                (["carry", "carries"], one(&self.class(Class { kind, status: None })))
            }
            Check::FreeHand => (HAVE, "a free hand".into()),
            Check::Compare(quantity, operator, limit) => {
                let (how, amount) = (comparison(operator), number(limit));
                (
                    HAVE,
                    match quantity {
                        Quantity::Of(attribute) => {
                            format!("{how} {amount} {}", self.attribute(attribute))
                        }
                        Quantity::HealthPercent => format!("{how} {amount}% of its health"),
                        Quantity::Inventory => format!("{how} {}", counted(limit, "item")),
                        Quantity::InventoryPercent => format!("an inventory {how} {amount}% full"),
                    },
                )
            }
        }
    }

    fn event(self, trigger: Trigger, status: Option<StatusId>) -> String {
        match (trigger, status) {
            (Trigger::Become, Some(status)) => {
                let verb = if self.is_set(status) { "is set" } else { "becomes" };
                return format!("it {verb} {}", self.status(status));
            }
            (_, Some(_)) => return format!("it takes {}", self.damage(status)),
            (Trigger::Hurt, _) => "it is hurt",
            (Trigger::Die, _) => "it dies",
            (Trigger::Hit, _) => "it lands a blow",
            (Trigger::Kill, _) => "it kills",
            (Trigger::Healed, _) => "it is healed",
            (Trigger::Take, _) => "it takes an item",
            (Trigger::Given, _) => "it is given an item",
            (Trigger::See, _) => "something comes into its sight",
            (Trigger::Lose, _) => "it loses sight of something",
            (Trigger::SeeDie, _) => "it sees someone die",
            (Trigger::Hear, _) => "it hears speech",
            (Trigger::SpokenTo, _) => "it is spoken to",
            (Trigger::Noise, _) => "it hears a noise",
            _ => "something happens to it",
        }
        .into()
    }

    fn outputs(self, outputs: &[Output], form: usize, timing: Timing) -> String {
        let part = |output: &Output| {
            let is_periodic = timing == Timing::Static && !matches!(output, Output::Modify(..));
            self.output(output, form, timing) + if is_periodic { " each second" } else { "" }
        };
        outputs.iter().map(part).collect::<Vec<_>>().join(" and ")
    }

    fn output(self, output: &Output, form: usize, timing: Timing) -> String {
        let (who, timed) = (
            |who| self.who(who, "itself"),
            |time: Option<f64>| {
                time.map(|time| format!(" for {}", counted(time, "second"))).unwrap_or_default()
            },
        );
        let object = |moved| if moved == Who::Me { String::new() } else { who(moved) + " " };
        let choice = |branches: &[Vec<Output>]| {
            branches
                .iter()
                .map(|branch| self.outputs(branch, form, Timing::For(0.0)))
                .collect::<Vec<_>>()
                .join(" or ")
        };
        let (verb, rest): (Verb, _) = match *output {
            Output::Modify(modifier, lasting) => {
                return self.modifier(modifier, form, timing) + &timed(lasting);
            }
            Output::Either(ref branches) => return format!("either {}", choice(branches)),
            Output::AtRandom(ref branches) => {
                return format!("either {}, at random", choice(branches));
            }
            Output::Attack(target) => (["attack", "attacks"], who(target)),
            Output::Harm(target, amount, with) => (
                ["deal", "deals"],
                format!("{} {} to {}", number(amount), self.damage(with), who(target)),
            ),
            Output::Heal(target, amount) => {
                (["heal", "heals"], format!("{} by {}", who(target), number(amount)))
            }
            Output::Move { who: moved, cells, target, is_away } => {
                let (moved, way) = (object(moved), if is_away { "away from" } else { "toward" });
                (
                    ["move", "moves"],
                    format!("{moved}{} {way} {}", counted(cells, "cell"), who(target)),
                )
            }
            Output::Teleport(moved, target) => {
                (["teleport", "teleports"], format!("{}to {}", object(moved), who(target)))
            }
            Output::Apply(status, target, lasting) => (
                if self.is_set(status) { ["set", "sets"] } else { ["make", "makes"] },
                format!("{} {}{}", who(target), self.status(status), timed(lasting)),
            ),
            Output::Clear(status, target) => {
                (["stop", "stops"], format!("{} from being {}", who(target), self.status(status)))
            }
            Output::Take(target) => (["take", "takes"], who(target)),
            Output::Drop(kind) => {
                (["drop", "drops"], one(&self.class(Class { kind, status: None })))
            }
        };
        format!("{} {rest}", verb[form])
    }

    fn modifier(
        self,
        Modifier { attribute, is_loss, is_factor, amount }: Modifier,
        form: usize,
        timing: Timing,
    ) -> String {
        let (stat, amount) = (self.attribute(attribute), number(amount));
        let stat = if amount == "1" && !is_factor { stat.replace("points", "point") } else { stat };
        let less = if attribute == Attribute::Stat(Stat::Ap) { "fewer" } else { "less" };
        let (verb, rest) = match (is_factor, is_loss, timing == Timing::Static) {
            (true, _, true) if amount == "2" => {
                (HAVE, format!("{} the {stat}", if is_loss { "half" } else { "twice" }))
            }
            (true, false, false) if amount == "2" => (["double", "doubles"], format!("its {stat}")),
            (true, true, false) if amount == "2" => (["halve", "halves"], format!("its {stat}")),
            (true, false, true) => (HAVE, format!("{amount} times the {stat}")),
            (true, true, true) => (HAVE, format!("its {stat} divided by {amount}")),
            (true, false, false) => (["multiply", "multiplies"], format!("its {stat} by {amount}")),
            (true, true, false) => (["divide", "divides"], format!("its {stat} by {amount}")),
            (false, _, true) => {
                (HAVE, format!("{amount} {} {stat}", if is_loss { less } else { "more" }))
            }
            (false, false, false) => (["gain", "gains"], format!("{amount} {stat}")),
            (false, true, false) => (["lose", "loses"], format!("{amount} {stat}")),
        };
        format!("{} {rest}", verb[form])
    }
}

fn comparison(operator: Operator) -> &'static str {
    match operator {
        Operator::Less => "under",
        Operator::AtMost => "at most",
        Operator::Greater => "over",
        Operator::AtLeast => "at least",
        Operator::Equal => "exactly",
        _ => "other than",
    }
}
