//! What each built-in does. Their signatures are in `program::builtins`.

mod numbers;
mod powers;
mod procedures;
mod queries;
mod society;
mod space;

use crate::base::{EntityId, Point};
use crate::eval::{self, Builtins, Eval, Reader, Scope, Stage, fault};
use crate::program::Value;
use crate::program::builtins::{Function, Procedure};
use crate::world::{Holder, Subject};

pub use powers::grant;

pub static BUILTINS: &dyn Builtins = &Standard;

struct Standard;

impl Builtins for Standard {
    fn read(
        &self,
        reader: Reader,
        scope: &Scope,
        function: Function,
        of: Option<&Value>,
        args: &[Value],
    ) -> Eval<Value> {
        queries::read(Call { reader, of, args }, scope, function)
    }

    fn perform(
        &self,
        stage: &mut Stage,
        procedure: Procedure,
        of: Option<&Value>,
        args: &[Value],
    ) -> Eval<Value> {
        procedures::perform(stage, procedure, of, args)
    }
}

/// A call's receiver and arguments.
#[derive(Clone, Copy)]
struct Call<'a> {
    reader: Reader<'a>,
    of: Option<&'a Value>,
    args: &'a [Value],
}

impl<'a> Call<'a> {
    fn me(self) -> Eval<EntityId> {
        let of = self
            .of
            .map_or_else(|| fault("there is no `self` here; write `someone.` before it"), Ok)?;
        Ok(self.reader.known(eval::entity(of)?)?.id)
    }

    fn holder(self) -> Eval<Holder> {
        if let Some(&Value::Faction(faction)) = self.of {
            Ok(Holder::Faction(faction))
        } else {
            self.me().map(Holder::Entity)
        }
    }

    fn entity(self, index: usize) -> Eval<EntityId> {
        eval::entity(&self.args[index])
    }

    fn number(self, index: usize) -> Eval<f64> {
        eval::number(&self.args[index])
    }

    fn point(self, index: usize) -> Eval<Point> {
        self.reader.point(&self.args[index])
    }

    fn text(self, index: usize) -> &'a str {
        if let Some(Value::Text(text)) = self.args.get(index) { text } else { "" }
    }

    fn list(self, index: usize) -> Eval<&'a [Value]> {
        let Value::List(items) = &self.args[index] else {
            return fault(format!("expected a list, found {}", self.args[index].type_name()));
        };
        Ok(items)
    }

    fn subject(self, index: usize) -> Eval<Subject> {
        let found = self.args[index].type_name();
        Subject::of(&self.args[index]).map_or_else(
            || fault(format!("memories are about an entity, faction, room or kind, not {found}")),
            Ok,
        )
    }
}
