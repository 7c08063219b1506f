//! An effect in the language's own words, which parse back to the same effect.

use crate::program::*;

pub fn rule(program: &Compiled, rule: &Rule) -> String {
    let p = Printer(program);
    let when = rule.when.as_ref().map(|when| format!("while {}, ", p.predicate(when, false)));
    let timing = match rule.timing {
        Timing::Static => String::new(),
        Timing::For(cost) => format!("for {cost} ap, "),
        Timing::On(trigger, None) => format!("on {}, ", trigger.name()),
        Timing::On(Trigger::Become, Some(status)) => format!("on become {}, ", p.status(status)),
        Timing::On(trigger, Some(status)) => {
            format!("on {} with {}, ", trigger.name(), p.status(status))
        }
    };
    format!("{}{timing}{}", when.unwrap_or_default(), p.outputs(&rule.outputs))
}

#[derive(Clone, Copy)]
struct Printer<'a>(&'a Compiled);

impl<'a> Printer<'a> {
    fn status(self, status: StatusId) -> &'a str {
        &self.0.statuses[status].name
    }

    fn kind(self, kind: KindId) -> &'a str {
        &self.0.kinds[kind].name
    }

    fn predicate(self, predicate: &Predicate, is_inner: bool) -> String {
        let (parts, word) = match predicate {
            Predicate::Atom(atom) => return self.atom(*atom),
            Predicate::Not(inner) => return format!("not {}", self.predicate(inner, true)),
            Predicate::All(parts) => (parts, " and "),
            Predicate::Any(parts) => (parts, " or "),
        };
        let joined =
            parts.iter().map(|part| self.predicate(part, true)).collect::<Vec<_>>().join(word);
        if is_inner { format!("({joined})") } else { joined }
    }

    fn atom(self, Atom { who, check, passes }: Atom) -> String {
        let (who, not) = (self.who(who), if passes { "" } else { "not " });
        match check {
            Check::Is(status) => format!("{who} is {not}{}", self.status(status)),
            Check::IsKind(kind) => format!("{who} is {not}{}", self.kind(kind)),
            Check::Within(cells, other) => {
                format!("{who} {not}within {cells} of {}", self.who(other))
            }
            Check::In(room) => format!("{who} {not}in {}", self.0.rooms[room].name),
            Check::Carries(kind) => format!("{who} {not}carries {}", self.kind(kind)),
            Check::FreeHand => format!("{who} {not}has a free hand"),
            Check::Compare(quantity, operator, limit) => {
                let (name, unit) = match quantity {
                    Quantity::Of(attribute) => (self.0.attribute_name(attribute), ""),
                    Quantity::HealthPercent => ("hp", "%"),
                    Quantity::Inventory => ("inventory", ""),
                    Quantity::InventoryPercent => ("inventory", "%"),
                };
                format!("{who} {not}{name} {} {limit}{unit}", operator.symbol())
            }
        }
    }

    fn who(self, who: Who) -> String {
        let (word, class) = match who {
            Who::Me => return "self".into(),
            Who::Source => return "source".into(),
            Who::Any(class) => ("any", class),
            Who::Closest(class) => ("closest", class),
        };
        let that = class.status.map(|status| format!(" that is {}", self.status(status)));
        format!("{word} {}{}", self.kind(class.kind), that.unwrap_or_default())
    }

    fn outputs(self, outputs: &[Output]) -> String {
        outputs.iter().map(|output| self.output(output)).collect::<Vec<_>>().join(" and ")
    }

    fn output(self, output: &Output) -> String {
        let timed = |lasting: Option<f64>| {
            lasting.map(|seconds| format!(" for {seconds}s")).unwrap_or_default()
        };
        let choice = |branches: &[Vec<Output>]| {
            branches.iter().map(|branch| self.outputs(branch)).collect::<Vec<_>>().join(" or ")
        };
        match *output {
            Output::Modify(Modifier { attribute, is_loss, is_factor, amount }, lasting) => {
                let (word, sign) =
                    (if is_loss { "lose" } else { "gain" }, if is_factor { '*' } else { '+' });
                format!(
                    "{word} {} {sign} {amount}{}",
                    self.0.attribute_name(attribute),
                    timed(lasting)
                )
            }
            Output::Attack(who) => format!("attack {}", self.who(who)),
            Output::Harm(who, amount, None) => format!("harm {} {amount}", self.who(who)),
            Output::Harm(who, amount, Some(with)) => {
                format!("harm {} {amount} with {}", self.who(who), self.status(with))
            }
            Output::Heal(who, amount) => format!("heal {} {amount}", self.who(who)),
            Output::Move { who, cells, target, is_away } => {
                format!(
                    "move {} {cells} {} {}",
                    self.who(who),
                    if is_away { "away from" } else { "toward" },
                    self.who(target)
                )
            }
            Output::Teleport(who, target) => {
                format!("teleport {} to {}", self.who(who), self.who(target))
            }
            Output::Apply(status, who, lasting) => {
                format!("apply {} to {}{}", self.status(status), self.who(who), timed(lasting))
            }
            Output::Clear(status, who) => {
                format!("clear {} from {}", self.status(status), self.who(who))
            }
            Output::Take(who) => format!("take {}", self.who(who)),
            Output::Drop(kind) => format!("drop {}", self.kind(kind)),
            Output::Either(ref branches) => format!("either ({})", choice(branches)),
            Output::AtRandom(ref branches) => format!("at random ({})", choice(branches)),
        }
    }
}
