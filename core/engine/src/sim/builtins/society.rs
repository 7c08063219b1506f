//! The built-ins of opinion, factions and talk.

use super::call::Call;
use crate::eval::{Eval, Stage, entity, list, wrong_value};
use crate::memory;
use crate::social::{opinion, scripts, talk};
use crate::world::{Feeling, Holder, Side, Subject};
use glassmind_lang::base::{EntityId, Text};
use glassmind_lang::program::{Callee, FactionId, Type, Value};

impl Call<'_> {
    pub(super) fn faction(self, index: usize) -> Eval<FactionId> {
        if let Value::Faction(faction) = self.args[index] {
            Ok(faction)
        } else {
            wrong_value(Type::Faction, &self.args[index])
        }
    }

    pub(super) fn owned_text(self, index: usize) -> Text {
        self.text(index).into()
    }

    pub(super) fn opinion(self, feeling: Feeling) -> Eval<Value> {
        Ok(opinion::opinion(self.reader, feeling, self.holder()?, self.subject(0)?)?.into())
    }

    /// Whose reputation, and under which key the public keeps it.
    fn reputation_entry(self) -> Eval<(Subject, Text)> {
        Ok((Subject::Entity(self.me()?), self.owned_text(0)))
    }

    pub(super) fn reputation(self) -> Eval<f64> {
        let (subject, name) = self.reputation_entry()?;
        memory::recall(self.reader, Holder::Public, subject, &name)
            .as_ref()
            .map_or(Ok(0.0), crate::eval::number)
    }
}

pub fn knowledge(call: Call) -> Eval<Value> {
    let asker = call.args.get(1).map(entity).transpose()?;
    let lines = talk::knowledge(call.reader, call.me()?, call.text(0), asker)?;
    Ok(lines.map(|lines| Text::from(lines.join(" "))).into())
}

pub fn castings(call: Call) -> Eval<Value> {
    let company = call.list(0)?.iter().map(entity).collect::<Eval<Vec<EntityId>>>()?;
    let found = scripts::castings(call.reader, call.me()?, &company)?;
    let row = |(script, cast)| list([Callee::Goal(script).into(), list::<EntityId>(cast)?]);
    list(found.into_iter().map(row).collect::<Eval<Vec<_>>>()?)
}

pub fn change_opinion(
    stage: &mut Stage,
    feeling: Feeling,
    of: Option<&Value>,
    args: &[Value],
) -> Eval<()> {
    let call = Call { reader: stage.reader(), of, args };
    let why = if args.len() > 2 {
        call.owned_text(2)
    } else {
        format!("change_{}", feeling.name()).into()
    };
    opinion::change(stage, feeling, call.holder()?, call.subject(0)?, call.number(1)?, &why);
    Ok(())
}

pub fn change_reputation(stage: &mut Stage, of: Option<&Value>, args: &[Value]) -> Eval<()> {
    let call = Call { reader: stage.reader(), of, args };
    let ((subject, name), sum) = (
        call.reputation_entry()?,
        crate::eval::finite((call.reputation()? + call.number(1)?).into())?,
    );
    memory::remember(stage, Holder::Public, subject, &name, sum);
    Ok(())
}

pub fn mark(stage: &mut Stage, judge: EntityId, other: EntityId, side: Option<Side>) {
    if let Some(dossier) = memory::open(stage, judge.into(), Subject::Entity(other)) {
        dossier.side = side;
    }
}
