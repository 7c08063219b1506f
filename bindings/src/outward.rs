//! The core's types in the shapes that `js/types.ts` declares.

use glassmind::{
    Body, Detail, Diagnostic, Ending, EntityId, Event, Point, Request, RequestId, Severity, Topic,
    Value, World,
};
use serde::Serialize;

#[derive(Serialize)]
pub struct Mistake<'a> {
    severity: &'static str,
    line: u32,
    column: u32,
    message: &'a str,
    hint: Option<&'a str>,
}

impl<'a> From<&'a Diagnostic> for Mistake<'a> {
    fn from(found: &'a Diagnostic) -> Self {
        Self {
            severity: if found.severity() == Severity::Error { "error" } else { "warning" },
            line: found.line(),
            column: found.column(),
            message: found.message(),
            hint: found.hint(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BodyFacts<'w> {
    id: EntityId,
    name: &'w str,
    kind: &'w str,
    x: f64,
    y: f64,
    heading: f64,
    gaze: f64,
    is_alive: bool,
    is_creature: bool,
    is_player: bool,
    carrier: Option<EntityId>,
    activity: Option<String>,
}

impl<'w> BodyFacts<'w> {
    pub fn of(world: &World, body: Body<'w>) -> Self {
        Self {
            id: body.id(),
            name: body.name(),
            kind: body.kind(),
            x: body.position().x,
            y: body.position().y,
            heading: body.heading(),
            gaze: body.gaze(),
            is_alive: body.is_alive(),
            is_creature: body.is_creature(),
            is_player: body.is_player(),
            carrier: body.carrier(),
            activity: world.activity(body.id()),
        }
    }
}

#[derive(Serialize)]
pub struct Petition {
    id: RequestId,
    actor: EntityId,
    goal: String,
    args: Vec<Value>,
}

impl From<Request> for Petition {
    fn from(Request { id, actor, goal, args, .. }: Request) -> Self {
        Self { id, actor, goal, args }
    }
}

#[derive(Serialize)]
pub struct Outcome {
    won: bool,
    why: String,
}

impl From<Ending> for Outcome {
    fn from(Ending { won, why, .. }: Ending) -> Self {
        Self { won, why }
    }
}

#[derive(Serialize)]
pub struct Occasion {
    r#type: &'static str,
    tick: u64,
    entity: Option<EntityId>,
    text: String,
    details: Happening,
}

impl Occasion {
    pub fn of(world: &World, event: &Event, details: Happening) -> Self {
        let (tick, entity, text) = (world.tick(), event.entity(), world.describe(event));
        Self { r#type: details.name(), tick, entity, text, details }
    }
}

/// Each row is `Variant "type" { fields }`.
macro_rules! happenings {
    ($($variant:ident $name:literal { $($field:ident: $type:ty),* })*) => {
        #[derive(Serialize)]
        #[serde(untagged)]
        pub enum Happening { $($variant { $($field: $type),* }),* }

        impl Happening {
            pub fn name(&self) -> &'static str {
                match self { $(Self::$variant { .. } => $name),* }
            }
        }
    };
}

happenings! {
    Requested "requested" { request: Petition }
    Withdrawn "withdrawn" { request: RequestId }
    Saw "saw" { other: EntityId }
    Lost "lost" { other: EntityId }
    Said "said" { words: String, to: Option<EntityId> }
    Noise "noise" { what: String, at: Point, range: f64 }
    Took "took" { item: EntityId }
    PutDown "putDown" { item: EntityId }
    Gave "gave" { item: EntityId, to: EntityId }
    Hurt "hurt" { amount: f64, by: Option<EntityId> }
    Died "died" { by: Option<EntityId> }
    Spawned "spawned" {}
    Removed "removed" {}
    Noted "noted" { words: String }
    Ended "ended" { won: bool, why: String }
    Goal "goal" {}
    Error "error" {}
    Other "other" {}
}

impl Happening {
    pub fn of(world: &World, event: &Event) -> Self {
        match (world.detail(event), event.topic()) {
            (Some(Detail::Requested(request)), _) => Self::Requested { request: request.into() },
            (Some(Detail::Withdrawn(request)), _) => Self::Withdrawn { request },
            (Some(Detail::Saw(other)), _) => Self::Saw { other },
            (Some(Detail::Lost(other)), _) => Self::Lost { other },
            (Some(Detail::Said(words, to)), _) => Self::Said { words, to },
            (Some(Detail::Noise(what, at, range)), _) => Self::Noise { what, at, range },
            (Some(Detail::Took(item)), _) => Self::Took { item },
            (Some(Detail::PutDown(item)), _) => Self::PutDown { item },
            (Some(Detail::Gave(item, to)), _) => Self::Gave { item, to },
            (Some(Detail::Hurt(amount, by)), _) => Self::Hurt { amount, by },
            (Some(Detail::Died(by)), _) => Self::Died { by },
            (Some(Detail::Spawned), _) => Self::Spawned {},
            (Some(Detail::Removed), _) => Self::Removed {},
            (Some(Detail::Noted(words)), _) => Self::Noted { words },
            (Some(Detail::Ended(Ending { won, why, .. })), _) => Self::Ended { won, why },
            (_, Topic::Goal) => Self::Goal {},
            (_, Topic::Error) => Self::Error {},
            _ => Self::Other {},
        }
    }
}
