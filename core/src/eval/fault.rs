//! Mistakes that show only as a scenario runs.

use crate::base::Span;

pub type Eval<T> = Result<T, Box<Fault>>;

#[derive(Clone, Debug)]
pub struct Fault {
    pub message: String,
    /// The innermost code that is known to be at fault.
    pub span: Option<Span>,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Mistake,
    /// A variable was read before it had a value. A declaration that does so is not yet in force.
    Unset,
    /// An entity was asked for a variable that its kind does not have.
    Absent,
    /// The turn's budget ran out.
    Runaway,
}

pub fn fault<T>(message: impl Into<String>) -> Eval<T> {
    Err(Fault::new(Cause::Mistake, message))
}

impl Fault {
    #[cold]
    pub fn new(cause: Cause, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { message: message.into(), span: None, cause })
    }

    pub fn at(mut self: Box<Self>, span: Span) -> Box<Self> {
        self.span.get_or_insert(span);
        self
    }
}
