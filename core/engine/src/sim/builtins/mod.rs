//! What each built-in does. Their signatures are in `program::builtins`.

mod call;
mod numbers;
mod powers;
mod procedures;
mod queries;
mod society;
mod space;

use crate::eval::{Builtins, Eval, Functions, Reader, Scope, Stage};
use call::Call;
use glassmind_lang::program::Value;
use glassmind_lang::program::builtins::{Function, Procedure};

pub use powers::grant;

pub static BUILTINS: &dyn Builtins = &Standard;

struct Standard;

impl Functions for Standard {
    fn read(
        &self,
        reader: &Reader,
        scope: &Scope,
        function: Function,
        of: Option<&Value>,
        args: &[Value],
    ) -> Eval<Value> {
        queries::read(Call { reader: *reader, of, args }, scope, function)
    }
}

impl Builtins for Standard {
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
