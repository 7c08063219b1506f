//! The saved form of a world. Goals, states, variables and kinds go by name, and statements by
//! their path, so that a later compiler can take it up. Entities go by their lasting ids.

use serde::{Deserialize, Serialize};

use crate::world::{Bond, Footing, Moment, Purport, RequestId, Sense, Side, Steering, Swing};
use glassmind_lang::base::{Dice, EntityId, Point, SortedMap, SortedSet, Text, Ticks};

pub type Variables = SortedMap<String, Value>;
/// A failure is saved as its sentence, which leaves the codes free to change.
pub type Outcome = Result<Value, Text>;

#[derive(Serialize, Deserialize)]
pub struct World {
    pub seed: u64,
    pub step: u64,
    pub clock: Ticks,
    pub tidied: Ticks,
    pub dice: Dice,
    pub map: Vec<String>,
    pub globals: Variables,
    /// Each faction's memory, by its name.
    pub factions: SortedMap<String, Memory>,
    pub renown: Memory,
    pub next_id: EntityId,
    pub serials: SortedMap<String, u64>,
    pub entities: Vec<Entity>,
    pub sounds: Vec<Sound>,
    pub signals: Vec<Signal>,
    /// Each with its source and its status as arguments.
    pub provocations: Vec<Signal>,
    pub unsettled: Vec<EntityId>,
    /// Whether the game was won, and why.
    pub ending: Option<(bool, String)>,
    /// Those from here on are left out when there is none, so that older saves still match their hashes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<Game>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<(EntityId, Swing)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skipped: Option<Ticks>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub homes: Option<Vec<(EntityId, Point)>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub first_in_line: Vec<EntityId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub beliefs: Vec<Belief>,
}

#[derive(Serialize, Deserialize)]
pub struct Belief {
    pub seeker: EntityId,
    pub quarry: EntityId,
    pub origin: Point,
    pub since: Moment,
    pub speed: f64,
    pub visibility: f64,
    pub steps: u64,
    pub is_second_sweep: bool,
    pub wanted: Ticks,
    pub claim: Option<(Point, Ticks)>,
    pub glances: Vec<(Point, f64)>,
    /// Two corners.
    pub area: (Point, Point),
    /// Row by row: each patch, and how many times in a row it comes.
    pub patches: Vec<(u8, u32)>,
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    pub goals: Vec<String>,
    /// Each value's name, whose it is, and what it is.
    pub values: Vec<(String, Option<EntityId>, Value)>,
    pub errands: Vec<(RequestId, Errand)>,
    pub requests: u64,
    pub bodies: Vec<(EntityId, Steering)>,
}

/// Who asks, for which goal, and with what arguments.
pub type Errand = (EntityId, Text, Vec<Value>);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value {
    #[default]
    None,
    Bool(bool),
    Number(f64),
    Text(Text),
    Point(Point),
    Range(f64, f64),
    List(Vec<Value>),
    Entity(EntityId),
    /// A kind, room, status, goal or other constant, by its key.
    Declared(Text),
    /// A goal's key and a state's name.
    State(Text, String),
}

#[derive(Serialize, Deserialize)]
pub struct Entity {
    pub id: EntityId,
    pub name: String,
    pub is_named: bool,
    pub kind: Text,
    pub is_dead: bool,
    pub is_erased: bool,
    pub factions: Vec<Value>,
    pub powers: Powers,
    pub born: u64,
    pub removed: Option<u64>,
    /// Set while its `on die` has yet to run; holds the killer, or none.
    pub dying: Option<Value>,
    pub position: Point,
    pub heading: f64,
    /// Where the head is turned, and where it is turning to.
    pub head: (f64, f64),
    pub carried: Vec<EntityId>,
    pub next_blow: Ticks,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_footstep: Option<Ticks>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub footing: Option<Footing>,
    pub stats: SortedMap<String, f64>,
    pub vars: Variables,
    /// Each with the time that it ends.
    pub statuses: Vec<(Value, Option<Ticks>)>,
    pub dice: Dice,
    pub in_sight: Vec<Sighting>,
    pub memory: Memory,
    pub stacks: Vec<Stack>,
    pub next_stack: u32,
    pub spender: Option<u32>,
    /// Each goal, with when its cooldown began and when it ends.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cooldowns: Vec<(Text, Ticks, Ticks)>,
    /// Of whom, how much, and whether that one is in view.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub awareness: Vec<(EntityId, f64, bool)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timers_waited: Option<Ticks>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Memory {
    /// Who, where, when and how; oldest first.
    pub tracks: Vec<(EntityId, Point, Moment, Sense)>,
    pub dossiers: Vec<Dossier>,
    pub news: Vec<News>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deeds: Vec<Deed>,
}

/// Its conduct's name; by whom, to whom and with what; and when.
pub type Deed = (Text, Vec<Value>, Moment);

#[derive(Default, Serialize, Deserialize)]
pub struct Dossier {
    pub subject: Value,
    pub opened: Moment,
    /// Key, value and time of writing; oldest first.
    pub facts: Vec<(Text, Value, Moment)>,
    pub like: Record,
    pub trust: Record,
    pub side: Option<Side>,
    pub told: SortedSet<Text>,
    pub stirred: SortedSet<Text>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub value: f64,
    pub at: Moment,
    /// Amount, cause and time; oldest first.
    pub changes: Vec<(f64, Text, Moment)>,
}

#[derive(Serialize, Deserialize)]
pub struct News {
    pub topic: Text,
    pub text: Text,
    pub source: Option<EntityId>,
    pub when: Moment,
}

#[derive(Serialize, Deserialize)]
pub struct Stack {
    pub id: u32,
    pub root: Text,
    pub args: Vec<Value>,
    pub priority: f64,
    pub reason: Reason,
    pub frames: Vec<Frame>,
    #[serde(rename = "deed")]
    pub action: Option<RunningAction>,
    pub interrupted: bool,
    pub dropped: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Starter(u64),
    Pursued,
    Ordered,
    /// The `line`th `meanwhile` of the goal at a depth of the stack `owner`, or of its state.
    Meanwhile {
        owner: u32,
        depth: u16,
        is_of_state: bool,
        line: u32,
        bond: Bond,
        holds_head: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Frame {
    pub goal: Text,
    pub called: Text,
    /// Empty in the plan.
    pub state: String,
    /// The path of the statement at which it is paused, if it is at one.
    pub statement: Option<Text>,
    pub activity: Activity,
    pub variables: Variables,
    pub started: bool,
    pub made: u64,
    pub entered: Ticks,
    pub pass_began: u64,
    /// The paths of the statements that are done in this pass.
    pub done: Vec<Text>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    Ready,
    Waiting { left: Ticks },
    Sleeping { until: Ticks },
    Leaving { left: Ticks, state: String, args: Option<Vec<Value>> },
    Calling { priority: Option<f64>, deadline: Option<Ticks> },
    Returned(Outcome),
    Asking(RequestId),
}

#[derive(Serialize, Deserialize)]
pub struct RunningAction {
    pub action: String,
    pub args: Vec<Value>,
    pub left: f64,
    pub outcome: Option<Outcome>,
}

/// Who, where, when, and whether alive.
pub type Sighting = (EntityId, Point, Ticks, bool);

#[derive(Serialize, Deserialize)]
pub struct Sound {
    pub from: Option<EntityId>,
    pub at: Point,
    pub text: Text,
    pub kind: SoundKind,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SoundKind {
    Speech { to: Option<EntityId>, value: Value, purport: Option<Purport> },
    Noise { range: f64 },
    Footsteps { range: f64 },
}

#[derive(Serialize, Deserialize)]
pub struct Signal {
    pub to: EntityId,
    pub event: String,
    pub args: Vec<Value>,
}

#[derive(Serialize, Deserialize)]
pub struct Powers {
    pub effects: Vec<Value>,
    pub full_hp: f64,
    pub spent: f64,
    /// By the effect's name.
    pub uses: SortedMap<String, u64>,
    pub boons: Vec<Boon>,
    /// The effect, its tickets, all the tickets, and the time.
    pub last_draw: Option<(Value, f64, f64, Ticks)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound_for: Option<Value>,
}

#[derive(Serialize, Deserialize)]
pub struct Boon {
    pub effect: Value,
    /// Which of the effect's plain outputs it is, counted from 0.
    pub output: u32,
    pub until: Ticks,
}
