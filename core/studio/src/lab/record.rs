//! Turns a run, and what the user did in it, into the text of a test.

use serde::{Deserialize, Serialize};

use crate::spelling::{call, order, point, source};
use crate::testing::run_time_errors;
use crate::timeline::{Stamped, Timeline};
use glassmind::eval::Reader;
use glassmind::sim::{self, Input};
use glassmind::world::{Entity, Role};
use glassmind::{Project, World};
use glassmind_lang::base::words::number;
use glassmind_lang::base::{EntityId, Point, Sorting, Ticks, time};
use glassmind_lang::program::builtins::Function;
use glassmind_lang::program::{PLAN, Stat, Value};
use glassmind_lang::syntax::quoted;
use glassmind_lang::syntax::{Node, NodeExt, Syntax, Trees};

/// A test speaks of the selected entity, then the players, then other named creatures.
const MOST_SUBJECTS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// A save of the world that it started from.
    first: String,
    inputs: Vec<Stamped>,
    tick: Ticks,
    selected: Option<EntityId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub test: String,
    /// What happened in the run that a test cannot repeat, so that this one may fail.
    pub left_out: Option<String>,
}

impl Run {
    /// Up to the tick that the timeline is at.
    pub fn of(timeline: &Timeline, selected: Option<EntityId>) -> Self {
        let tick = timeline.world().tick();
        let inputs = timeline.inputs().iter().filter(|it| it.step <= tick).cloned().collect();
        Self { first: timeline.first().save(), inputs, tick, selected }
    }

    pub fn record(&self) -> Result<Recording, String> {
        let mut world = World::restore(&self.first).map_err(|error| error.to_string())?;
        let seed = world.state().seed;
        let new = World::with_seed(world.program(), seed);
        if world.hash() != new.hash() {
            return Err(
                "a test starts from a new world, and this run did not; reset it first".into()
            );
        }
        let (mut lines, mut left_out) = (vec![format!("seeds {seed}")], None);
        let mut had_errors = has_errors(&new);
        for (index, Stamped { step, input }) in self.inputs.iter().enumerate() {
            lines.extend(run_to(&mut world, *step, &mut had_errors));
            let project = world.program().project();
            match statement(world.reader(), input) {
                Ok(_) if is_dragged_on(input, *step, self.inputs.get(index + 1)) => {}
                Ok(line) => lines.push(line),
                Err(_) if input.edited(project).is_some_and(|new| is_same_world(&new, project)) => {
                }
                Err(what) => left_out = Some(what.into()),
            }
            world.apply(input).map_err(|error| error.to_string())?;
            had_errors |= has_errors(&world);
        }
        lines.extend(run_to(&mut world, self.tick, &mut had_errors));
        if had_errors {
            lines.insert(1, "allow errors".into());
        }
        let expectations = expectations(world.reader(), self.selected);
        if expectations.is_empty() {
            return Err("there is nobody here to expect anything of".into());
        }
        lines.extend(expectations.iter().map(|condition| format!("expect {condition}")));
        let when = time::stopwatch(world.state().clock);
        let test = format!("test \"the moment at {when}\" {{\n  {}\n}}\n", lines.join("\n  "));
        Ok(Recording { test, left_out })
    }
}

fn has_errors(world: &World) -> bool {
    run_time_errors(world).next().is_some()
}

fn run_to(world: &mut World, tick: Ticks, had_errors: &mut bool) -> Option<String> {
    let ticks = tick.checked_sub(world.tick()).filter(|&ticks| ticks > 0)?;
    for _ in 0..ticks {
        world.step();
        *had_errors = *had_errors || has_errors(world);
    }
    Some(format!("run {}s", time::seconds(ticks)))
}

/// Of the places that a body is dragged through between two ticks, only the last matters.
fn is_dragged_on(input: &Input, step: Ticks, next: Option<&Stamped>) -> bool {
    let next = next.filter(|next| next.step == step).map(|next| &next.input);
    matches!((input, next), (Input::Place(id, _), Some(Input::Place(same, _))) if id == same)
}

/// Whether two projects differ in nothing but their titles, seeds, tests, comments and layout, none of
/// which a run that has begun can tell.
pub fn is_same_world(one: &Project, other: &Project) -> bool {
    let world = |project| {
        let is_aside = |it: &Node| matches!(it.kind(), Syntax::Test | Syntax::Title | Syntax::Seed);
        let all = Trees::of_project(project).declarations.into_iter().map(|it| it.1);
        all.filter(move |it| !is_aside(it)).map(|it| it.fingerprint())
    };
    world(one).eq(world(other))
}

/// What a test says to the same effect, or else what it is that it cannot say.
fn statement(reader: Reader, input: &Input) -> Result<String, &'static str> {
    let who = |id: &EntityId| source(reader, &(*id).into());
    let named =
        |name| sim::named(reader, name).map(|value| source(reader, &value)).unwrap_or_default();
    Ok(match input {
        Input::Order(actor, given) => {
            order(reader, *actor, given).ok_or("an order that a test cannot give")?
        }
        Input::Place(id, at) => format!("place {} at {}", who(id), point(*at)),
        Input::Remove(id) => format!("remove {}", who(id)),
        Input::Grant(id, effect) => format!("{}.grant({effect})", who(id)),
        Input::Revoke(id, effect) => format!("{}.revoke({effect})", who(id)),
        Input::Skip(seconds) => format!("skip {seconds}s"),
        Input::Remember { owner, about, key, value } => {
            let (owner, about, key) = (named(owner), named(about), quoted(key));
            match value.as_ref().map(|typed| source(reader, &sim::typed_value(reader, typed))) {
                Some(value) => format!("{owner}.remember({about}, {key}, {value})"),
                None => format!("{owner}.forget({about}, {key})"),
            }
        }
        _ if input.is_edit() => return Err("an edit of the text"),
        Input::Memories(_) => return Err("memory that was kept from an earlier run"),
        _ => return Err("a change that only a game makes"),
    })
}

fn expectations(reader: Reader, selected: Option<EntityId>) -> Vec<String> {
    let is_cast =
        |entity: &Entity| entity.role != Role::Extra && reader.kind(entity.id).is_creature();
    let present = reader.state.entities.present();
    let mut subjects: Vec<_> =
        present.filter(|it| is_cast(it) || Some(it.id) == selected).collect();
    subjects.order_by_key(|entity| (Some(entity.id) != selected, entity.role != Role::Player));
    subjects.truncate(MOST_SUBJECTS);
    let mut all: Vec<_> = subjects.iter().flat_map(|it| about(reader, it, &subjects)).collect();
    all.extend(
        reader.state.ending.as_ref().map(|end| if end.won { "won()" } else { "lost()" }.into()),
    );
    all
}

fn about(reader: Reader, entity: &Entity, others: &[&Entity]) -> Vec<String> {
    let (name, Point { x, y }) = (source(reader, &entity.id.into()), entity.position);
    let near = point(Point::new((x * 10.0).round() / 10.0, (y * 10.0).round() / 10.0));
    let mut all = vec![format!("{name}.distance({near}) < 0.5")];
    if !entity.is_alive() {
        all.push(format!("not {name}.alive"));
    } else if reader.stat(entity, Stat::Hp) < entity.powers.full_hp {
        all.push(format!("about({name}.hp, {})", number(reader.stat(entity, Stat::Hp))));
    }
    if let Some(stack) = entity.mind.running() {
        let state = stack.frames.first().filter(|frame| frame.state != PLAN);
        let task = state.map_or(stack.root.into(), |frame| Value::State(frame.goal, frame.state));
        all.push(format!("{name}.doing({})", source(reader, &task)));
    }
    for other in others.iter().filter(|other| other.id != entity.id) {
        let sees = call(reader, Function::Sees, Some(entity.id), other.id.into()) == true.into();
        let is_telling = entity.role != Role::Player && (sees || other.role == Role::Player);
        let (not, other) = (if sees { "" } else { "not " }, source(reader, &other.id.into()));
        all.extend(is_telling.then(|| format!("{not}{name}.sees({other})")));
    }
    all
}
