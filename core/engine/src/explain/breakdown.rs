//! How a stat came by its value: its line, what the run has made of that, and each effect.

use super::because::Because;
use crate::eval::Reader;
use glassmind_lang::base::words::{capital, number};
use glassmind_lang::base::{EntityId, Sorting, Span};
use glassmind_lang::program::{Attribute, EffectId, Expr, Modifier, Stat, Value};

/// One entity's stat at one moment.
#[derive(Clone, Debug)]
pub struct Breakdown {
    pub owner: EntityId,
    pub stat: Stat,
    base: f64,
    /// In the order in which they apply.
    modifiers: Vec<(EffectId, Modifier)>,
}

impl Breakdown {
    pub fn of(reader: Reader, owner: EntityId, stat: Stat) -> Self {
        let entity = reader.entity(owner);
        let mut modifiers: Vec<_> =
            reader.sheet().modifiers(entity, Attribute::Stat(stat)).collect();
        modifiers.order_by_key(|(_, modifier)| modifier.is_factor);
        Self { owner, stat, base: entity.stats[stat], modifiers }
    }

    pub fn value(&self) -> f64 {
        self.modifiers.iter().fold(self.base, |value, (_, modifier)| modifier.applied_to(value))
    }

    /// Where the scenario gives its starting value.
    pub fn line(&self, reader: Reader) -> Option<Span> {
        self.setting(reader).map(|value| value.span)
    }

    /// Whether its line alone accounts for it.
    pub fn is_as_written(&self, reader: Reader) -> bool {
        self.modifiers.is_empty() && self.changed_from(reader).is_none()
    }

    /// A sentence for its own value, and one for each effect, in an account of `subject`.
    pub fn steps(&self, reader: Reader, subject: EntityId) -> Vec<Because> {
        let owner = reader.describe().person(self.owner);
        let is_pronoun = self.owner == subject || owner.is_you();
        let whose = if is_pronoun { capital(owner.its()) } else { owner.possessive() };
        let remark = match (self.changed_from(reader), self.line(reader)) {
            (Some(start), _) => format!(", changed in this run from {}", number(start)),
            (None, None) => ", the default".into(),
            (None, Some(_)) => String::new(),
        };
        let own = format!("{whose} `{}` is {}{remark}.", self.stat.name(), number(self.base));
        let (mut steps, mut value) = (vec![Because::fact(own, self.line(reader))], self.base);
        for &(effect, modifier) in &self.modifiers {
            let (effect, amount) = (&reader.program.effects[effect], number(modifier.amount));
            let change = match (modifier.is_factor, modifier.is_loss) {
                (false, false) => format!("adds {amount} to that"),
                (false, true) => format!("takes {amount} from that"),
                (true, false) => format!("multiplies that by {amount}"),
                (true, true) => format!("divides that by {amount}"),
            };
            value = modifier.applied_to(value);
            let text = format!("The effect `{}` {change}, making {}.", effect.name, number(value));
            steps.push(Because::fact(text, Some(effect.span)));
        }
        steps
    }

    fn setting<'a>(&self, reader: Reader<'a>) -> Option<&'a Expr> {
        let mut settings = reader.kind(self.owner).settings.iter();
        settings.find(|(of, _)| *of == Attribute::Stat(self.stat)).map(|(_, it)| &it.value)
    }

    /// Its starting value, if that is a plain number and it has another now.
    fn changed_from(&self, reader: Reader) -> Option<f64> {
        let start = match self.setting(reader).map(Expr::constant) {
            None => self.stat.default(),
            Some(Some(&Value::Number(start))) => start,
            Some(_) => return None,
        };
        (start != self.base).then_some(start)
    }
}
