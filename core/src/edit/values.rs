//! Text that fits a [`Want`], made from the names that the scenario has.

use super::scope::{Meaning, is_live};
use super::want::{Parameter, Want, builtin_parameters};
use super::{Sheet, comment_above, enclosing, name_of, states};
use crate::base::Sorting;
use crate::map::Cell;
use crate::program::builtins::{Action, Function, Procedure, Signature};
use crate::program::{Root, Stat, Trigger};
use crate::syntax::{Node, NodeExt, Syntax};

pub struct Value {
    pub group: &'static str,
    pub text: String,
    pub help: String,
}

/// The library goals that a first scenario is likely to need.
const COMMON: [&str; 10] = [
    "go_to",
    "follow_path",
    "chase",
    "search",
    "look_around",
    "wander",
    "flee",
    "fight",
    "follow",
    "guard_post",
];

/// Each is a text and its help. `$Entity` stands for an example of that [`Want`], and a line with
/// one that the scenario cannot fill is left out.
pub type Templates = &'static [(&'static str, &'static str)];

const BLANKS: [(&str, Want); 12] = [
    ("$Entity", Want::Entity),
    ("$Condition", Want::Condition),
    ("$Place", Want::Place),
    ("$List", Want::List),
    ("$Point", Want::Point),
    ("$Room", Want::Room),
    ("$Kind", Want::Kind),
    ("$Status", Want::Status),
    ("$Faction", Want::Faction),
    ("$Effect", Want::Effect),
    ("$Goal", Want::Goal),
    ("$Task", Want::Task),
];

const CONDITIONS: Templates = &[
    ("sees($Entity)", "It is in sight."),
    ("not sees($Entity)", "It is out of sight."),
    ("since_seen($Entity) > 3s", "It has been out of sight for a while."),
    ("distance($Entity) < 3", "It is close."),
    ("state_time() > 5s", "This state has gone on for a while."),
    ("self.hp < 3", "The actor is badly hurt."),
    ("$Entity.alive", "It lives."),
    ("$Entity in $Room", "It is in a room."),
    ("$Entity in $Faction", "It belongs to a faction."),
    ("self is $Status", "The actor has a status."),
    ("like($Entity) < 0", "The actor dislikes it."),
    ("hour() >= 8", "It is that time of day, or later."),
];

const WHO: Templates = &[
    ("self", "The effect's owner."),
    ("closest $Kind", "The closest one that its owner senses."),
    ("any $Kind", "Whichever one will do."),
    ("closest $Kind that is $Status", "The closest one with a status."),
    ("source", "The other party to the event. Only for an effect that an event sets off."),
];

const PREDICATES: Templates = &[
    ("self within 3 of any $Kind", ""),
    ("self is $Status", ""),
    ("self in $Room", ""),
    ("self carries item", ""),
    ("self has a free hand", ""),
    ("hp < 50%", "Of its starting hp."),
];

const OUTPUTS: Templates = &[
    ("gain damage + 1", "Adds to a stat."),
    ("gain speed * 2", "Multiplies a stat."),
    ("lose speed + 1", "Subtracts from a stat."),
    ("lose speed * 2", "Divides a stat."),
    ("attack closest $Kind", "Deals its damage to a target within reach."),
    ("harm closest $Kind 1", "Takes hp at any distance."),
    ("heal self 1", "Restores hp."),
    ("move self 2 toward closest $Kind", ""),
    ("move self 2 away from closest $Kind", ""),
    ("teleport self to closest $Kind", ""),
    ("apply $Status to self", ""),
    ("clear $Status from self", ""),
    ("take closest item", ""),
    ("drop item", ""),
    ("either (heal self 1 or attack closest $Kind)", "The branch that suits its owner best."),
    ("at random (heal self 1 or attack closest $Kind)", "Any branch that has a target."),
];

/// Makes values for one place in the text.
pub struct Values<'a> {
    sheet: &'a Sheet,
    at: &'a Node,
    meanings: Vec<Meaning>,
    pub is_live: bool,
    /// Whether it is read so often that it may not draw a random number.
    is_steady: bool,
}

/// Whether an event comes when a goal can no longer change state.
pub fn is_ending(event: &str) -> bool {
    matches!(Trigger::named(event), Some(Trigger::Exit | Trigger::Die))
}

fn value(group: &'static str, text: String, help: &str) -> Value {
    Value { group, text, help: help.into() }
}

impl<'a> Values<'a> {
    pub fn at(sheet: &'a Sheet, at: &'a Node) -> Self {
        use Syntax::*;
        let is_steady = enclosing(at, &[When, Boost, Impression, Blocks, Pursue, Assign]).is_some();
        Self {
            sheet,
            at,
            meanings: sheet.meanings(at, is_live(at)),
            is_live: is_live(at),
            is_steady,
        }
    }

    /// For a `when` line that is yet to be written.
    pub fn steady(sheet: &'a Sheet, at: &'a Node) -> Self {
        Self { is_steady: true, ..Self::at(sheet, at) }
    }

    /// For a `pursue` line or a handler that is yet to be written.
    pub fn in_body(sheet: &'a Sheet, at: &'a Node) -> Self {
        Self { sheet, at, meanings: sheet.meanings(at, true), is_live: true, is_steady: true }
    }

    pub fn all(&self, want: Want) -> Vec<Value> {
        match want {
            Want::Task => self.tasks(),
            Want::Transition => self.transitions(),
            Want::Event => self.events(),
            Want::Variable => self.variables(),
            Want::Procedure => {
                self.calls("Changes", Procedure::ALL.iter().map(|it| it.signature()))
            }
            Want::Stat => self.stats(),
            Want::Who => self.filled("Who", WHO),
            Want::Predicate => self.filled("Conditions", PREDICATES),
            Want::Output => self.filled("Outputs", OUTPUTS),
            Want::Timing => self.timings(),
            _ if !self.is_live => self.names(want),
            Want::Condition => {
                let parts = [self.filled("Common", CONDITIONS), self.names(want), self.reads(want)];
                parts.into_iter().flatten().collect()
            }
            _ => self.names(want).into_iter().chain(self.reads(want)).collect(),
        }
    }

    /// The likeliest value, to start from.
    pub fn example(&self, want: Want) -> Option<String> {
        let named = |want| {
            let owner = enclosing(self.at, &[Syntax::Entity]).map(|owner| name_of(&owner));
            let is_other = |name: &String| name != "self" && Some(name) != owner.as_ref();
            let mut fitting = self.meanings.iter().filter(|it| it.want == want);
            fitting.find(|it| is_other(&it.name)).map(|it| it.name.clone())
        };
        let point = || {
            let grid = &self.sheet.code().grid;
            let open = grid.closest_walkable(Cell::of(grid.area().centre()));
            open.unwrap_or(Cell::new(0, 0)).centre().to_string()
        };
        Some(match want {
            Want::Entity | Want::Subject => {
                named(Want::Entity).unwrap_or("nearest(creature)".into())
            }
            Want::Condition => format!("sees({})", named(Want::Entity).unwrap_or("item".into())),
            Want::Place | Want::Point => point(),
            Want::List => named(want).unwrap_or_else(|| format!("[{}]", point())),
            Want::Class => named(Want::Kind)?,
            Want::Duration => "1s".into(),
            Want::Heading => "east".into(),
            Want::Number => "1".into(),
            Want::Text => "\"…\"".into(),
            Want::Task => "wander()".into(),
            Want::Any => "none".into(),
            _ => named(want)?,
        })
    }

    pub fn argument(&self, callee: &str, parameter: &Parameter) -> Option<String> {
        match (callee, &*parameter.name) {
            ("search", "point") => Some(format!("last_seen({})", self.example(Want::Entity)?)),
            ("take" | "put_down" | "give", "x") | (_, "thing") => Some("nearest(item)".into()),
            (_, "degrees") => Some("90".into()),
            (_, "cells") => Some("3".into()),
            (_, "index" | "low") => Some("0".into()),
            (_, "p") => Some("0.5".into()),
            _ => self.example(parameter.want),
        }
    }

    fn call(&self, name: &str, parameters: &[Parameter]) -> Option<String> {
        let required = parameters.iter().filter(|it| !it.is_optional);
        let arguments: Option<Vec<_>> = required.map(|it| self.argument(name, it)).collect();
        Some(format!("{name}({})", arguments?.join(", ")))
    }

    pub fn call_of(&self, routine: &Node) -> Option<String> {
        self.call(&name_of(routine), &self.sheet.declared_parameters(routine))
    }

    pub fn fill(&self, template: &str) -> Option<String> {
        let mut blanks = BLANKS.iter().filter(|blank| template.contains(blank.0));
        blanks.try_fold(template.into(), |text: String, &(blank, want)| {
            Some(text.replace(blank, &self.example(want)?))
        })
    }

    pub fn filled(&self, group: &'static str, templates: Templates) -> Vec<Value> {
        let is_usable = |text: &str| match text {
            _ if text.starts_with("state_time") => enclosing(self.at, &[Syntax::Goal]).is_some(),
            "source" => enclosing(self.at, &[Syntax::Effect])
                .is_some_and(|effect| effect.child(Syntax::Timing).is_some_and(|it| it.has("on"))),
            _ => true,
        };
        let usable = templates.iter().filter(|template| is_usable(template.0));
        usable.filter_map(|(text, help)| Some(value(group, self.fill(text)?, help))).collect()
    }

    fn calls(
        &self,
        group: &'static str,
        signatures: impl Iterator<Item = &'static Signature>,
    ) -> Vec<Value> {
        let call = |it: &Signature| {
            Some(value(group, self.call(it.name, &builtin_parameters(it))?, it.doc))
        };
        signatures.filter_map(call).collect()
    }

    fn names(&self, want: Want) -> Vec<Value> {
        let is_open = |it: &Meaning| it.want == Want::Any && self.is_live;
        let fits = |it: &&Meaning| (want.admits(it.want) || is_open(it)) && self.suits_line(it);
        self.meanings.iter().filter(fits).map(|it| value(it.group, it.name.clone(), "")).collect()
    }

    /// A kind must be of the root that its line is about.
    fn suits_line(&self, meaning: &Meaning) -> bool {
        let (Want::Kind, Some(line)) = (meaning.want, self.at.parent()) else { return true };
        let root = self.sheet.root_of(&meaning.name);
        match line.kind() {
            Syntax::Entity => (root == Some(Root::Creature)) != line.has("thing"),
            Syntax::Kind => {
                root == self.sheet.root_of(&self.at.to_string()) && meaning.name != name_of(&line)
            }
            Syntax::Carries => root == Some(Root::Item),
            _ => true,
        }
    }

    /// The fields and functions that give what is wanted.
    fn reads(&self, want: Want) -> Vec<Value> {
        let is_in_goal = enclosing(self.at, &[Syntax::Goal]).is_some();
        let fits = |function: &&Function| {
            want.admits(Want::of_function(**function))
                && !(self.is_steady && function.draws())
                && (is_in_goal || **function != Function::StateTime)
        };
        let fields = self.sheet.fields().into_iter().filter(|field| want.admits(field.1));
        let fields = fields.map(|(name, _)| value("The actor's own", format!("self.{name}"), ""));
        let functions = Function::ALL.iter().filter(fits).map(|it| it.signature());
        fields.chain(self.calls("Functions", functions)).collect()
    }

    fn tasks(&self) -> Vec<Value> {
        let within = enclosing(self.at, &[Syntax::Goal]);
        let mut goals = self.sheet.all(Syntax::Goal);
        goals.retain(|goal| Some(goal) != within.as_ref() && !goal.has("conversation"));
        let rank = |goal: &Node| match COMMON.iter().position(|name| *name == name_of(goal)) {
            _ if self.sheet.is_own(goal) => (0, "Your goals"),
            Some(index) => (1 + index, "Common goals"),
            None => (1 + COMMON.len(), "More goals"),
        };
        goals.order_by_key(rank);
        let goals = goals.iter().filter_map(|goal| {
            Some(value(rank(goal).1, self.call_of(goal)?, &comment_above(goal)))
        });
        goals.chain(self.calls("Actions", Action::ALL.iter().map(|it| it.signature()))).collect()
    }

    pub fn goto(&self, state: &Node) -> String {
        format!("goto {}", self.call_of(state).unwrap_or_default().trim_end_matches("()"))
    }

    fn transitions(&self) -> Vec<Value> {
        let is_too_late =
            enclosing(self.at, &[Syntax::On]).is_some_and(|it| is_ending(&name_of(&it)));
        let Some(goal) = enclosing(self.at, &[Syntax::Goal]).filter(|_| !is_too_late) else {
            return Vec::new();
        };
        let (all, own) = (states::of(&goal), enclosing(self.at, &[Syntax::State]));
        let others = all.iter().filter(|state| Some(*state) != own.as_ref());
        let mut values: Vec<_> = others.map(|state| value("Then", self.goto(state), "")).collect();
        let is_declared = enclosing(self.at, &[Syntax::When, Syntax::On, Syntax::Every]).is_some();
        if all.is_empty() || own.is_some() || is_declared {
            values.push(value("Then", "repeat".into(), "Start these steps again."));
        }
        values.push(value("Then", "finish".into(), "End the goal as a success."));
        values.push(value("Then", "fail".into(), "End the goal as a failure."));
        values
    }

    fn events(&self) -> Vec<Value> {
        let is_in_goal = enclosing(self.at, &[Syntax::Goal]).is_some();
        // Another event for a handler must give it the parameters that it uses.
        let handler =
            self.at.parent().filter(|it| it.kind() == Syntax::On && self.at.kind() == Syntax::Name);
        let names = |sort| {
            let parts =
                handler.iter().filter_map(|it| it.child(sort)).flat_map(|it| it.descendants());
            parts.filter(|it| it.kind() == Syntax::Name).map(|it| it.key()).collect::<Vec<_>>()
        };
        let (mut needed, used) = (names(Syntax::Params), names(Syntax::Block));
        needed.retain(|name| used.contains(name));
        let events = Trigger::EVENTS.iter().filter(|(trigger, _, params, _)| {
            (is_in_goal || !trigger.needs_goal()) && needed.iter().all(|it| params.contains(&&**it))
        });
        let written = |name: &str, params: &[&str]| match params {
            [] => name.to_owned(),
            _ => format!("{name}({})", params.join(", ")),
        };
        events.map(|(_, name, params, help)| value("Events", written(name, params), help)).collect()
    }

    fn timings(&self) -> Vec<Value> {
        let cost =
            value("Used on purpose", "for 1 ap".into(), "An NPC spends action points on it.");
        let events = Trigger::EVENTS.iter().filter(|event| event.0.reaches_effects());
        let events = events.filter_map(|&(trigger, name, _, help)| {
            let status = if trigger == Trigger::Become { " $Status" } else { "" };
            Some(value("Set off by an event", self.fill(&format!("on {name}{status}"))?, help))
        });
        std::iter::once(cost).chain(events).collect()
    }

    fn variables(&self) -> Vec<Value> {
        let own = self.meanings.iter().filter(|it| matches!(it.group, "Variables" | "Routes"));
        let fields = self.sheet.fields().into_iter().map(|(name, _)| format!("self.{name}"));
        let own = own.map(|it| value("Variables", it.name.clone(), ""));
        own.chain(fields.map(|field| value("The actor's own", field, ""))).collect()
    }

    fn stats(&self) -> Vec<Value> {
        let own =
            self.sheet.root.children_of(Syntax::Stat).map(|it| value("Stats", name_of(&it), ""));
        own.chain(Stat::ALL.map(|stat| value("Stats", stat.name().into(), stat.doc()))).collect()
    }
}
