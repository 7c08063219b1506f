//! Puts values and events into words.

use super::{Deed, Event, Failure, Happening, Holder, Muffling, State};
use glassmind_lang::base::geometry::EPSILON;
use glassmind_lang::base::words::{number, shorten, told_apart};
use glassmind_lang::base::{EntityId, Person, Span, time};
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Callee, Compiled, Conduct, Value};

#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub program: &'a Compiled,
    pub state: &'a State,
}

impl<'a> Describer<'a> {
    pub fn name(self, id: EntityId) -> &'a str {
        &self.state.entities[id].name
    }

    pub fn person(self, id: EntityId) -> Person<'a> {
        Person(self.name(id))
    }

    /// What its doer did, such as "gave daisy to ann".
    pub fn deed(self, deed: &Deed) -> String {
        let party = match deed.to {
            Holder::Entity(other) => self.name(other),
            Holder::Faction(faction) => &self.program.factions[faction].title,
            Holder::Public => "everyone",
        };
        let item = deed.item.map_or("something", |item| self.name(item));
        match deed.conduct {
            Conduct::Gift => format!("gave {item} to {party}"),
            Conduct::Theft => format!("stole {item} from {party}"),
            Conduct::Harm => format!("hurt {party}"),
            Conduct::Killing => format!("killed {party}"),
        }
    }

    /// As `"{value}"` inserts it.
    pub fn plain(self, value: &Value) -> String {
        let program = self.program;
        match *value {
            Value::Unset | Value::None => "none".into(),
            Value::Bool(holds) => holds.to_string(),
            Value::Number(n) => number(n),
            Value::Text(ref text) => text.to_string(),
            Value::Point(point) => point.to_string(),
            Value::Range(low, high) => format!("{}..{}", number(low), number(high)),
            Value::List(ref items) => {
                format!(
                    "[{}]",
                    items.iter().map(|item| self.plain(item)).collect::<Vec<_>>().join(", ")
                )
            }
            Value::Content(content) => content.name().into(),
            Value::Entity(id) => self.name(id).into(),
            Value::Kind(kind) => program.kinds[kind].name.to_string(),
            Value::Room(room) => program.rooms[room].name.to_string(),
            Value::Status(status) => program.statuses[status].name.to_string(),
            Value::Effect(effect) => program.effects[effect].name.to_string(),
            Value::Faction(faction) => program.factions[faction].name.to_string(),
            Value::Goal(callee) => program.callee_name(callee).into(),
            Value::State(goal, state) => {
                let goal = &program.goals[goal];
                format!("{}.{}", goal.name, goal.sections[state].name)
            }
        }
    }

    /// As it would be typed, and cut short if it is long.
    pub fn literal(self, value: &Value) -> String {
        match value {
            Value::Text(text) => format!("\"{}\"", shorten(text, 120)),
            Value::List(items) => format!("[{}]", self.list(items)),
            _ => self.plain(value),
        }
    }

    fn list(self, items: &[Value]) -> String {
        let shown: Vec<_> = items.iter().take(40).map(|item| self.literal(item)).collect();
        shorten(&shown.join(", "), 110)
    }

    pub fn call(self, callee: Callee, args: &[Value]) -> String {
        match (callee, args) {
            (Callee::Action(Action::Perform), [what, Value::Number(seconds)]) => {
                format!(
                    "perform({}, {})",
                    self.literal(what),
                    time::duration(time::ticks(*seconds))
                )
            }
            _ => format!("{}({})", self.program.callee_name(callee), self.list(args)),
        }
    }

    pub(crate) fn place_in_text(self, span: Span) -> String {
        self.program.files.place(span)
    }

    pub fn failure(self, actor: EntityId, why: &Failure) -> String {
        why.sentence(self.program, self.person(actor))
    }

    /// What happened, as the rest of a sentence that starts with the entity's name.
    pub fn event(self, event: &Event) -> String {
        let goal = |callee: &Callee| self.program.callee_name(*callee);
        let with = |word: &str, id: &Option<EntityId>| {
            id.map(|id| format!(" {word} {}", self.name(id))).unwrap_or_default()
        };
        match &event.happening {
            Happening::Started { callee, args, .. } => {
                format!("starts {}", self.call(*callee, args))
            }
            Happening::Entered { goal, state, .. } => {
                format!("enters {}", self.plain(&Value::State(*goal, *state)))
            }
            Happening::Ended { callee, outcome, .. } => match outcome {
                None => format!("drops {}", goal(callee)),
                Some(Ok(Value::None)) => format!("finishes {}", goal(callee)),
                Some(Ok(result)) => {
                    format!("finishes {} with {}", goal(callee), self.literal(result))
                }
                Some(Err(why)) => format!(
                    "fails {}: {}",
                    goal(callee),
                    self.failure(event.entity.unwrap_or(EntityId::NOBODY), why)
                ),
            },
            Happening::Interrupted { callee, by } => {
                format!("interrupts {} for {}", goal(callee), goal(by))
            }
            Happening::Resumed(callee) => format!("resumes {}", goal(callee)),
            Happening::Requested(_, errand) => {
                format!("asks the game for {}({})", errand.goal, self.list(&errand.args))
            }
            Happening::Withdrew(_, goal) => format!("no longer asks the game for {goal}"),
            Happening::Saw(other) => format!("sees {}", self.name(*other)),
            Happening::Glimpsed(other) => format!("glimpses {}", self.name(*other)),
            Happening::Lost(other) => format!("loses sight of {}", self.name(*other)),
            Happening::Heard { from, text, muffling } => {
                let muffled = muffling.as_ref().map(|it| self.muffling(it)).unwrap_or_default();
                format!("hears \"{text}\"{}{muffled}", with("from", from))
            }
            Happening::Missed { text, muffling } => {
                format!("misses \"{text}\"{}", self.muffling(muffling))
            }
            Happening::Said { text, to } => format!("says \"{text}\"{}", with("to", to)),
            Happening::Noise { what, at, .. } => format!("makes the noise \"{what}\" at {at}"),
            Happening::Took(item) => format!("takes {}", self.name(*item)),
            Happening::PutDown(item) => format!("puts down {}", self.name(*item)),
            Happening::Gave { item, to } => {
                format!("gives {} to {}", self.name(*item), self.name(*to))
            }
            Happening::Hurt { by, amount } => {
                format!("loses {} hp{}", number(*amount), with("to", by))
            }
            Happening::Died { by: None } => "dies".into(),
            Happening::Died { by } => format!("is killed{}", with("by", by)),
            Happening::Felt { feeling, about, amount, why } => {
                let (about, way) =
                    (self.plain(&about.value()), if *amount > 0.0 { "more" } else { "less" });
                format!("{}s {about} {way} by {}: {why}", feeling.name(), number(amount.abs()))
            }
            Happening::Learnt { topic, source } => {
                format!("learns of \"{topic}\"{}", with("from", source))
            }
            Happening::Membership { faction, joins } => {
                format!(
                    "{} {}",
                    if *joins { "joins" } else { "leaves" },
                    self.program.factions[*faction].title
                )
            }
            Happening::Announced { faction, text } => {
                let sends = if event.entity.is_some() { "sends word" } else { "Word goes" };
                format!("{sends} to {}: \"{text}\"", self.program.factions[*faction].title)
            }
            Happening::Healed { amount } => format!("regains {} hp", number(*amount)),
            Happening::Drew(draw) => {
                let name = &self.program.effects[draw.effect].name;
                format!("draws {name}, at odds of {:.0}%", draw.percent())
            }
            Happening::Fired { effect, target } => {
                format!("sets off {}{}", self.program.effects[*effect].name, with("at", target))
            }
            Happening::Opened { by: None } => "opens".into(),
            Happening::Opened { by } => format!("is opened{}", with("by", by)),
            Happening::Closed => "closes".into(),
            Happening::Spawned => "appears".into(),
            Happening::Removed => "leaves the world".into(),
            Happening::Noted(text) if event.entity.is_some() => format!("notes: {text}"),
            Happening::Noted(text) => text.to_string(),
            Happening::Postponed(phase, count) => {
                let whose = ["event handlers", "timers", "goals"][*phase as usize];
                format!("This tick has too much to do, so costly {whose} wait: {count} of them")
            }
            Happening::GameOver(ending) => {
                let why =
                    if ending.why.is_empty() { String::new() } else { format!(": {}", ending.why) };
                format!("The game is {}{why}", if ending.won { "won" } else { "lost" })
            }
            Happening::Error(fault) => {
                let errs = if event.entity.is_some() { "errs" } else { "Error" };
                format!("{errs} at {}: {fault}", self.place_in_text(fault.span.unwrap_or_default()))
            }
        }
    }

    fn muffling(self, muffling: &Muffling) -> String {
        let by: Vec<_> = muffling.by.iter().map(|&thing| self.name(thing)).collect();
        let is_past = muffling.total > muffling.range + EPSILON;
        let figures = [muffling.total, muffling.range];
        let [total, range] = if is_past { told_apart(figures) } else { figures.map(number) };
        format!(
            ", muffled by {}: {} cells count as {total}, {} the range of {range}",
            by.join(" and "),
            number(muffling.length),
            if is_past { "beyond" } else { "within" }
        )
    }

    pub fn sentence(self, event: &Event) -> String {
        match event.entity {
            Some(id) => self.person(id).does(&self.event(event)),
            None => self.event(event),
        }
    }
}
