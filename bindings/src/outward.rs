//! What a game reads. The comments on the fields are the package's documentation.

use glassmind::{Detail, Topic, World};
use serde::Serialize;
use tsify::Tsify;

use crate::goals::GoalChange;
use crate::values::{Point, Value, converted};

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Diagnostic {
    severity: Severity,
    /// Such as `unknown-name`. Match on this, since the message may be reworded.
    code: String,
    /// The path of the file that it is in. Null if the scenario has only one.
    file: Option<String>,
    line: u32,
    column: u32,
    message: String,
    hint: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum Severity {
    Error,
    Warning,
}

impl From<&glassmind::Diagnostic> for Diagnostic {
    fn from(found: &glassmind::Diagnostic) -> Self {
        let is_error = found.severity() == glassmind::Severity::Error;
        Self {
            severity: if is_error { Severity::Error } else { Severity::Warning },
            code: found.code().name().into(),
            file: found.file().map(String::from),
            line: found.line(),
            column: found.column(),
            message: found.message().into(),
            hint: found.hint().map(String::from),
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Body {
    /// Never reused, and the same after a save or an edit.
    id: u32,
    /// One from a crowd or a spawn is called something like `coin#3`.
    name: String,
    kind: String,
    x: f64,
    y: f64,
    /// In degrees: east 0, north 90.
    heading: f64,
    /// The way that it looks, which is its heading unless it has turned its head.
    gaze: f64,
    is_alive: bool,
    is_creature: bool,
    is_player: bool,
    /// The id of whoever carries it.
    carrier: Option<u32>,
    /// What it is doing, in a word or two, for display.
    activity: Option<String>,
}

impl Body {
    pub fn of(world: &World, body: glassmind::Body) -> Self {
        Self {
            id: body.id().into(),
            name: body.name().into(),
            kind: body.kind().into(),
            x: body.position().x,
            y: body.position().y,
            heading: body.heading(),
            gaze: body.gaze(),
            is_alive: body.is_alive(),
            is_creature: body.is_creature(),
            is_player: body.is_player(),
            carrier: body.carrier().map(u32::from),
            activity: world.activity(body.id()),
        }
    }
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Appearance {
    /// The text of its `icon` line.
    icon: Option<String>,
    /// As CSS takes it.
    colour: Option<String>,
    /// One for each `show` line that has something to show.
    readouts: Vec<Readout>,
    /// Why each line that is left out could not be worked out. The wording may change.
    errors: Vec<String>,
}

impl From<glassmind::Appearance> for Appearance {
    fn from(appearance: glassmind::Appearance) -> Self {
        let glassmind::Appearance { icon, colour, readouts, errors, .. } = appearance;
        Self { icon, colour, readouts: converted(readouts), errors }
    }
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Readout {
    /// The name of the field that it shows, or else its value as that is written.
    name: String,
    /// Its value, as it would be printed.
    text: String,
    /// For a bar, how full it is from 0 to 1.
    share: Option<f64>,
}

impl From<glassmind::Readout> for Readout {
    fn from(glassmind::Readout { name, text, share, .. }: glassmind::Readout) -> Self {
        Self { name, text, share }
    }
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Request {
    /// Never reused, and the same after a save.
    id: u64,
    actor: u32,
    goal: String,
    /// One for each of the goal's parameters.
    #[tsify(type = "readonly Value[]")]
    args: Vec<Value>,
}

impl From<glassmind::Request> for Request {
    fn from(glassmind::Request { id, actor, goal, args, .. }: glassmind::Request) -> Self {
        Self { id: id.into(), actor: actor.into(), goal, args: converted(args) }
    }
}

#[derive(Serialize, Tsify)]
pub struct Ending {
    won: bool,
    why: String,
}

impl From<glassmind::Ending> for Ending {
    fn from(ending: glassmind::Ending) -> Self {
        Self { won: ending.won, why: ending.why.to_string() }
    }
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Event {
    tick: u64,
    /// Whom it happened to.
    entity: Option<u32>,
    /// As an English sentence. The wording may change.
    text: String,
    happening: Happening,
}

impl Event {
    pub fn of(world: &World, event: &glassmind::Event, happening: Happening) -> Self {
        let entity = event.entity().map(u32::from);
        Self { tick: world.tick(), entity, text: world.describe(event), happening }
    }
}

/// Each row is `Variant "type" { fields }`.
macro_rules! happenings {
    ($($variant:ident $name:literal $fields:tt)*) => {
        #[derive(Serialize, Tsify)]
        #[serde(tag = "type")]
        #[tsify(missing_as_null)]
        pub enum Happening { $(#[serde(rename = $name)] $variant $fields),* }

        impl Happening {
            pub fn name(&self) -> &'static str {
                match self { $(Self::$variant { .. } => $name),* }
            }
        }
    };
}

happenings! {
    Requested "requested" { request: Request }
    Withdrawn "withdrawn" { request: u64 }
    Saw "saw" { other: u32 }
    Glimpsed "glimpsed" { other: u32 }
    Lost "lost" { other: u32 }
    Said "said" { words: String, to: Option<u32> }
    Noise "noise" { what: String, at: Point, range: f64 }
    Took "took" { item: u32 }
    PutDown "putDown" { item: u32 }
    Gave "gave" { item: u32, to: u32 }
    Hurt "hurt" { amount: f64, by: Option<u32> }
    Died "died" { by: Option<u32> }
    Opened "opened" { by: Option<u32> }
    Closed "closed" {}
    Spawned "spawned" {}
    Removed "removed" {}
    Noted "noted" { words: String }
    Ended "ended" { won: bool, why: String }
    Goal "goal" (GoalChange)
    Step "step" (GoalChange)
    Error "error" {}
    Other "other" {}
}

impl Happening {
    pub fn of(world: &World, event: &glassmind::Event) -> Self {
        let Some(detail) = world.detail(event) else {
            return match event.topic() {
                Topic::Error => Self::Error {},
                _ => Self::Other {},
            };
        };
        match detail {
            Detail::Requested(request) => Self::Requested { request: request.into() },
            Detail::Withdrawn(request) => Self::Withdrawn { request: request.into() },
            Detail::Saw(other) => Self::Saw { other: other.into() },
            Detail::Glimpsed(other) => Self::Glimpsed { other: other.into() },
            Detail::Lost(other) => Self::Lost { other: other.into() },
            Detail::Said(words, to) => Self::Said { words, to: to.map(u32::from) },
            Detail::Noise(what, at, range) => Self::Noise { what, at: at.into(), range },
            Detail::Took(item) => Self::Took { item: item.into() },
            Detail::PutDown(item) => Self::PutDown { item: item.into() },
            Detail::Gave(item, to) => Self::Gave { item: item.into(), to: to.into() },
            Detail::Hurt(amount, by) => Self::Hurt { amount, by: by.map(u32::from) },
            Detail::Died(by) => Self::Died { by: by.map(u32::from) },
            Detail::Opened(by) => Self::Opened { by: by.map(u32::from) },
            Detail::Closed => Self::Closed {},
            Detail::Spawned => Self::Spawned {},
            Detail::Removed => Self::Removed {},
            Detail::Noted(words) => Self::Noted { words },
            Detail::Ended(ending) => {
                let Ending { won, why } = ending.into();
                Self::Ended { won, why }
            }
            other => match GoalChange::of(other) {
                Some(change) if event.topic() == Topic::Goal => Self::Goal(change),
                Some(change) => Self::Step(change),
                None => Self::Other {},
            },
        }
    }
}
