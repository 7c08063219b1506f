//! Reasons to stop. A tick is never left half done, so a run stops at the end of the tick that hit.

use super::{FileLine, Probe};
use glassmind::eval::Reader;
use glassmind::world::{Event, Happening};
use glassmind::{Project, World};
use glassmind_lang::base::words::{did_you_mean, fold};
use glassmind_lang::base::{EntityId, Source};
use glassmind_lang::program::{Callee, Compiled, Value};
use glassmind_lang::syntax::{self, Syntax};

#[derive(Clone, Debug)]
pub enum Breakpoint {
    /// A statement on this line of the scenario runs, or the `when` on it fires.
    Line(FileLine),
    /// A goal or action starts, or a `goal.state` is entered.
    Enter(String),
    Event(EventKind),
    /// It comes true, with `self` as the selected actor.
    Condition(Probe),
}

/// The events that can be stopped at, and that lanes mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum EventKind {
    Sighting,
    LostSight,
    Speech,
    Harm,
    Death,
    Failure,
    Interruption,
    Error,
}

impl EventKind {
    pub const ALL: [(Self, &str); 8] = [
        (Self::Sighting, "sees someone"),
        (Self::LostSight, "loses sight of someone"),
        (Self::Speech, "speaks"),
        (Self::Harm, "is hurt"),
        (Self::Death, "dies"),
        (Self::Failure, "fails a goal"),
        (Self::Interruption, "is interrupted"),
        (Self::Error, "errs"),
    ];

    /// Sightings of things are too many to be worth it.
    pub(super) fn of(reader: Reader, happening: &Happening) -> Option<Self> {
        Some(match *happening {
            Happening::Saw(other) if reader.kind(other).is_creature() => Self::Sighting,
            Happening::Lost(other) if reader.kind(other).is_creature() => Self::LostSight,
            Happening::Said { .. } => Self::Speech,
            Happening::Hurt { .. } => Self::Harm,
            Happening::Died { .. } => Self::Death,
            Happening::Ended { outcome: Some(Err(_)), callee, depth, .. }
                if depth == 0 || matches!(callee, Callee::Goal(_)) =>
            {
                Self::Failure
            }
            Happening::Interrupted { .. } => Self::Interruption,
            Happening::Error(_) => Self::Error,
            _ => return None,
        })
    }
}

impl Breakpoint {
    /// From `12` for a line of the opened file, or `guards.glass:12`. Refuses one on which nothing
    /// runs.
    pub fn line(project: &Project, typed: &str) -> Result<Self, String> {
        let (path, number) = typed.trim().rsplit_once(':').unwrap_or((project.path(), typed));
        let line = number.trim().parse().map_err(|_| format!("`{number}` is not a line number"))?;
        let text = project.get(path).ok_or_else(|| format!("there is no file `{path}`"))?;
        let place = FileLine { path: path.into(), line };
        let runs = |node: &syntax::Node| {
            let owner = node.parent().and_then(|block| block.parent()).map(|owner| owner.kind());
            (node.kind() == Syntax::When || (Syntax::Let..=Syntax::Says).contains(&node.kind()))
                && !matches!(
                    owner,
                    Some(Syntax::Kind | Syntax::Entity | Syntax::Crowd | Syntax::Extend)
                )
                && node.ancestors().all(|outer| outer.kind() != Syntax::Test)
        };
        let mut statements = syntax::parse(text).root.descendants().filter(runs);
        let source = Source::new(text);
        if statements.any(|node| source.line(node.text_range().start().into()) == line) {
            return Ok(Self::Line(place));
        }
        Err(format!("no statement or `when` starts on {}", place.describe(project)))
    }

    pub fn condition(
        world: &World,
        typed: &str,
        selected: Option<EntityId>,
    ) -> Result<Self, String> {
        let probe = Probe::new(typed);
        probe.check(world)?;
        match probe.read(world, selected) {
            // An error may pass, like that of `last_seen(x).x > 3` once x is seen.
            Ok(Value::Bool(_)) | Err(_) => Ok(Self::Condition(probe)),
            Ok(other) => Err(format!("`{typed}` is {}, not true or false", other.type_name())),
        }
    }

    /// Refuses a name that the scenario does not have, which would never stop anything.
    pub fn enter(program: &Compiled, name: &str) -> Result<Self, String> {
        let states = program.goals.iter().flat_map(|goal| {
            goal.sections.iter().map(move |state| format!("{}.{}", goal.name, state.name))
        });
        let actions = glassmind_lang::program::builtins::Action::ALL
            .iter()
            .map(|action| action.signature().name.to_owned());
        let names: Vec<_> =
            states.map(|name| name.trim_end_matches('.').to_owned()).chain(actions).collect();
        match names.iter().find(|known| fold(known) == fold(name.trim())) {
            Some(known) => Ok(Self::Enter(known.clone())),
            None => {
                let hint = did_you_mean(name, names.iter().map(String::as_str))
                    .map(|hint| format!("; {hint}"));
                Err(format!("there is no goal or state `{name}`{}", hint.unwrap_or_default()))
            }
        }
    }

    /// The same breakpoint once the text is edited. None if its line is gone.
    pub fn after_edit(self, old: &Project, new: &Project) -> Option<Self> {
        let Self::Line(line) = self else { return Some(self) };
        line.followed(old, new).map(Self::Line)
    }

    pub fn on_line(&self) -> Option<&FileLine> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }

    pub fn describe(&self, project: &Project) -> String {
        match self {
            Self::Line(line) => format!("{} runs", line.describe(project)),
            Self::Enter(name) => format!("someone enters `{name}`"),
            Self::Event(kind) => format!("the selected actor {}", EventKind::ALL[*kind as usize].1),
            Self::Condition(probe) => format!("`{}` comes true", probe.text),
        }
    }

    /// Whether it is a condition that holds.
    pub(super) fn holds(&self, world: &World, selected: Option<EntityId>) -> bool {
        matches!(self, Self::Condition(probe) if probe.read(world, selected) == Ok(true.into()))
    }

    /// Whether it waits for this event.
    pub(super) fn awaits(&self, reader: Reader, event: &Event, selected: Option<EntityId>) -> bool {
        match (self, event.happening()) {
            (Self::Event(kind), happening) => {
                event.entity() == selected && EventKind::of(reader, happening) == Some(*kind)
            }
            (Self::Enter(name), &Happening::Started { callee, .. }) => {
                reader.program.callee_name(callee) == name
            }
            (Self::Enter(name), &Happening::Entered { goal, state, .. }) => {
                reader.describe().plain(&Value::State(goal, state)) == *name
            }
            _ => false,
        }
    }
}
