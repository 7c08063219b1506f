//! Failures, faults and refusals in English. Nothing reads these sentences back.

use std::fmt::{self, Display, Formatter};

use glassmind_lang::base::words::{counted, did_you_mean, number, shorten};
use glassmind_lang::base::{Person, limits, time};
use glassmind_lang::program::{Compiled, Operator, Value, wrong_count};
use glassmind_lang::wording::english::English;

use super::{Cause, Expected, Failure, Fault, Limit, Refusal, Sought};

impl Failure {
    pub fn sentence(&self, program: &Compiled, actor: Person) -> String {
        let english = English(program);
        match self {
            Self::GaveUp => actor.it_does("gave up"),
            Self::Stated(why) => why.to_string(),
            Self::Erred(fault) => match fault.span {
                Some(span) => format!("{fault} ({})", program.files.place(span)),
                None => fault.to_string(),
            },
            Self::Blocked => "the way is blocked".into(),
            Self::OutOfTime => "the time ran out".into(),
            Self::CoolingDown(goal, left) => {
                format!("{goal} is on cooldown for {} more", time::duration(*left))
            }
            Self::BodyInUse => "what runs meanwhile cannot move the body".into(),
            Self::Gone => "it is gone".into(),
            Self::DeadOrGone(name) => Person(name).does("is dead or gone"),
            Self::OutOfReach(name) => Person(name).does("is out of reach"),
            Self::NotCarried(what) => actor.it_does(&format!("does not carry {what}")),
            Self::CarriedBy(name) => Person(name).does("has it"),
            Self::NotPortable(name) => format!("{name} cannot be carried"),
            Self::CannotTake(name) => format!("{name} cannot take it"),
            Self::LacksEffect(effect) => {
                actor.it_does(&format!("does not have {}", program.effects[*effect].name))
            }
            Self::Inactive(effect) => {
                let when = program.effects[*effect].rule.when.as_ref();
                let when = when.map(|when| english.predicate(when)).unwrap_or_default();
                format!("it works only while {when}")
            }
            Self::TooDear => "it costs more action points than there are in a second".into(),
            Self::NothingToDrop => actor.it_does("carries no such thing"),
            Self::Unsensed(class) => actor.it_does(&format!("senses no {}", english.class(*class))),
            Self::SourceGone => "its target is gone".into(),
        }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(goal) = &self.within {
            write!(f, "in `{goal}`, ")?;
        }
        self.cause.fmt(f)
    }
}

impl Display for Cause {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset { source } => write!(f, "`{source}` has no value yet"),
            Self::Absent { owner, field } => {
                f.write_str(&Person(owner).does(&format!("has no `{field}`")))
            }
            Self::NoVariable { owner, field } => {
                f.write_str(&Person(owner).does(&format!("has no variable `{field}`")))
            }
            Self::Runaway => f.write_str("it ran on and on without letting time pass"),
            Self::Over(limit) => limit.fmt(f),
            Self::WrongType { wanted, source, found } => {
                write!(f, "expected {wanted}, but `{source}` is {found}")
            }
            Self::WrongValue { wanted, found } => {
                write!(f, "expected {wanted}, found {}", found.type_name())
            }
            Self::WrongCount { callee, arity, given } => {
                f.write_str(&wrong_count(callee, arity, *given).unwrap_or_default())
            }
            Self::Mismatch { operator, left, literals } => mismatch(f, *operator, left, literals),
            Self::NotAList(found) => {
                write!(f, "only a list has items, and this is {}", found.type_name())
            }
            Self::NoItem { index, length } => {
                let (index, items) = (number(*index), counted(*length, "item"));
                write!(f, "there is no item {index} in a list of {items}; they count from 0")
            }
            Self::DividedByZero => f.write_str("it divided by zero"),
            Self::TooLarge => f.write_str("the result is too large"),
            Self::NoSelf => f.write_str("there is no `self` here"),
            Self::Gone(name) => f.write_str(
                &Person(name.as_deref().unwrap_or("it")).does("is no longer in the world"),
            ),
            Self::NotACreature(name) => {
                f.write_str(&Person(name).does("is a thing, and only a creature has goals"))
            }
            Self::OutsideMap(at) => write!(f, "{at} is outside the map"),
            Self::InSolid(at, terrain) => write!(f, "{at} is in {}", terrain.name()),
            Self::NotActivated(name) => {
                write!(f, "`{name}` works by itself; only an effect with `for N ap` can be used")
            }
            Self::NotAwaited => {
                f.write_str("nobody is waiting on that request: it was answered or withdrawn")
            }
            Self::WrongArgument { callee, param, wanted, found } => {
                let (wanted, found) = (wanted.name(), found.type_name());
                write!(f, "`{callee}` takes {wanted} as `{param}`, not {found}")
            }
            Self::NoReceiver => f.write_str("there is no `self` here; write `someone.` before it"),
            Self::NotASubject(found) => {
                let found = found.type_name();
                write!(f, "memories are about an entity, faction, room or kind, not {found}")
            }
            Self::NotComparable => f.write_str("`about` compares two numbers or two points"),
            Self::NegativeRoot => f.write_str("a negative number has no square root"),
            Self::NoLogarithm => f.write_str("only a number above 0 has a logarithm"),
            Self::NoPower => f.write_str("a negative number has only whole powers"),
            Self::BadCurve => f.write_str(
                "a curve is one or more points from left to right, such as `[(0, 0), (5, 1)]`",
            ),
            Self::NoDistance => f.write_str("`open_cells` needs a room, or a place and a distance"),
            Self::StateAsOrder => {
                f.write_str("an order is a goal or an action, and not one of its states")
            }
            Self::StateTimeOutsideGoal => f.write_str("`state_time` can only be read in a goal"),
            Self::NoFeeler { owner, index } => {
                let has = Person(owner).does("has");
                write!(
                    f,
                    "{has} no feeler {index}; give it some with `feelers (1, 0.4), (1, -0.4)`"
                )
            }
            Self::Refused(refusal) => refusal.fmt(f),
        }
    }
}

fn mismatch(
    f: &mut Formatter<'_>,
    operator: Operator,
    left: &Value,
    [a, b]: &[String; 2],
) -> fmt::Result {
    match (operator, left) {
        (Operator::Add, Value::Text(_)) => {
            write!(f, "cannot add {b} to {a}; put a value into text with \"{{…}}\"")
        }
        (Operator::Add, Value::List(_)) => {
            write!(f, "cannot add {b} to the list {a}; add a list, as in `+ [x]`")
        }
        (Operator::Add, _) => write!(f, "cannot add {a} and {b}"),
        (Operator::Subtract, _) => write!(f, "cannot subtract {b} from {a}"),
        (Operator::Multiply, _) => write!(f, "cannot multiply {a} by {b}"),
        (Operator::Divide | Operator::Remainder, _) => write!(f, "cannot divide {a} by {b}"),
        (Operator::Is, _) => write!(f, "`is` needs a kind or status, not {b}"),
        (Operator::In, _) => write!(f, "cannot look for {a} in {b}"),
        (Operator::Index, _) => write!(f, "cannot take item {b} of {a}"),
        (Operator::Point | Operator::Range, _) => {
            write!(f, "expected two numbers, found {a} and {b}")
        }
        _ => write!(f, "cannot compare {a} with {b}"),
    }
}

impl Display for Expected {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Type(wanted) => wanted.name(),
            Self::Truth => "true or false",
            Self::Kind => "a kind",
            Self::Place => "a place",
            Self::Colour => "a colour",
            Self::ListOrRange => "a list or a range",
            Self::Key => "an item, a kind of item or `none`",
            Self::Delay => "a number of seconds or `none`",
            Self::Owner(field) => return write!(f, "something with `{field}`"),
        })
    }
}

impl Display for Limit {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use limits::*;
        match self {
            Self::Entities => {
                write!(f, "the world is full: it may hold at most {ENTITIES} entities")
            }
            Self::Stacks => write!(f, "an actor may have at most {STACKS} stacks"),
            Self::StackDepth => write!(f, "goals are nested more than {STACK_DEPTH} deep"),
            Self::CallDepth => write!(f, "calls are nested more than {CALL_DEPTH} deep"),
            Self::ExpressionDepth => {
                write!(f, "expressions are nested more than {EXPRESSION_DEPTH} deep")
            }
            Self::TextBytes => write!(f, "text may be at most {TEXT_BYTES} bytes long"),
            Self::ListItems => write!(f, "a list may hold at most {LIST_ITEMS} items"),
            Self::ListDepth => write!(f, "lists may nest at most {LIST_DEPTH} deep"),
            Self::Sounds => write!(f, "at most {SOUNDS} sounds may be made in one tick"),
            Self::Hearings => write!(f, "sounds may be heard at most {HEARINGS} times in one tick"),
            Self::Sight => write!(
                f,
                "too many are crowded together for all to look: one tick allows {SIGHT_CHECKS} \
                 checks of sight and {SIGHTINGS} sightings"
            ),
            Self::Drawing => f.write_str("it takes too much work to be drawn"),
            Self::Clock => f.write_str("the clock cannot be skipped past 25 years"),
            Self::Effects => write!(f, "an entity may have at most {EFFECTS} effects"),
        }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown { sought, name, known } => {
                let name = shorten(name, 60);
                write!(f, "there is no {sought} `{name}`")?;
                let hint = did_you_mean(&name, known.iter().map(|name| &**name));
                hint.map_or(Ok(()), |hint| write!(f, "; {hint}"))
            }
            Self::NoHolder(name) => write!(f, "there is no entity or faction called `{name}`"),
            Self::NoSubject(name) => {
                write!(f, "there is no entity, faction, room or kind called `{name}`")
            }
            Self::NothingCalled(name) => write!(f, "nothing is called `{}`", shorten(name, 60)),
            Self::BadFact => write!(
                f,
                "a fact needs a key, and may be at most {} bytes long",
                limits::TEXT_BYTES
            ),
            Self::TopicTooLong => f.write_str("that topic is too long"),
            Self::PointNotFinite => f.write_str("a point needs two finite numbers"),
            Self::NumberNotFinite(number) => write!(f, "{number} is not a finite number"),
            Self::SkipBackwards => f.write_str("time can only be skipped forwards"),
            Self::NegativeRange => f.write_str("the range of a noise cannot be negative"),
            Self::StatOutOfRange(stat, value) => f.write_str(&stat.complaint(*value)),
            Self::ReadOnly(name) => write!(f, "`{name}` can only be read"),
            Self::CannotAct(name) => write!(f, "{name} cannot act"),
            Self::Occupied(name) => f.write_str(&Person(name).does("is in that cell")),
            Self::Carried { item, by } => write!(f, "{} carried by {by}", Person(item).does("is")),
            Self::CannotMove(id, why) => write!(f, "the body with id {} cannot move: {why}", id.0),
            Self::NotInLibrary => f.write_str("the library lacks that goal"),
            Self::NoneThere(kind) => write!(f, "there is no {kind} there"),
            Self::NotNow(command) => write!(f, "`{command}` cannot be used now"),
        }
    }
}

impl Display for Sought {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Command => "command",
            Self::Effect => "effect",
            Self::External => "external goal or value",
            Self::ExternalGoal => "external goal",
            Self::ExternalValue => "external value",
            Self::Field => "variable or stat",
            Self::Goal => "goal",
            Self::Kind => "kind",
            Self::SharedVariable => "shared variable",
        })
    }
}
