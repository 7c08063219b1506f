//! The lines that can be added to a goal, a handler or a body.

use super::values::{Templates, Value, Values};
use super::want::Want;
use super::{Act, Edit, Offer, Sheet, Topic, block_of, enclosing, lines_of, name_of};
use crate::program::{Root, Stat};
use crate::syntax::{Node, NodeExt, Syntax};

const PAUSES: Templates = &[
    ("wait 1s", "Stands still, and keeps control."),
    ("sleep 5s", "Lets goals of lower priority run for a while."),
];

const INSTANTS: Templates = &[
    ("say \"Halt!\"", "Speaks. Those within earshot hear it."),
    ("noise \"clang\" at self range 8", "Makes a noise."),
    ("note \"here\"", "Writes to the event log."),
    ("pursue $Task priority 10", "Starts another goal beside this one."),
    ("drop $Goal", "Ends a goal."),
    ("self.hp += 1", "Changes a stat or a variable."),
    ("spawn $Kind at $Place", "Makes something new."),
    ("place self at $Place", "Moves at once."),
    ("remove $Entity", "Takes something out of the world."),
];

const BRANCHES: Templates = &[
    ("if $Condition { }", "Steps that run only if a condition holds."),
    ("while $Condition { }", "Steps that run again and again while it does."),
    ("for each in $List { }", "Steps that run once for each item of a list."),
];

const STANDING: Templates = &[
    ("boost 10 when $Condition", "Adds to the goal's priority."),
    ("when $Condition finish", "Ends the goal as soon as a condition holds."),
];

const TIMERS: Templates = &[("every 1s { }", "Runs in the background, and takes no time.")];

const SOCIAL: Templates = &[
    ("member of $Faction", "It shares the faction's memory and opinions."),
    ("hostile to $Kind", "Whom its effects are for use against."),
    ("friendly to $Kind", "Whom its effects are to help."),
    ("carries item", "What it starts with in hand."),
    ("feelers (1, 0.4), (1, -0.4)", "Points ahead and to the left that feel for obstacles."),
    ("persistent", "Its memory outlives a restart."),
];

const TRAITS: Templates = &[
    ("has $Effect", "Gives it an effect."),
    ("is $Status", "A status that it starts with."),
    ("show hp up to 10", "Draws a bar above it."),
];

const OBSTACLES: Templates = &[("blocks walking", ""), ("blocks sight", "")];

const CULTURE: Templates = &[
    ("impression 2 when other is $Kind", "Adds to how much others are liked."),
    ("knows news \"Nothing has happened.\"", "A topic that it can be asked about."),
    ("fades 1 per 14d", "How fast opinions wear off."),
];

const FACTION: Templates = &[
    ("enemy of $Faction", "Its members dislike whoever that faction likes."),
    ("size 10", "How many members an opinion is shared among."),
    ("hidden", "Others do not judge its members by it."),
];

/// Whether a line is in force all the time, and is not a step.
pub fn is_declaration(line: &Node) -> bool {
    matches!(line.kind(), Syntax::When | Syntax::Boost | Syntax::On | Syntax::Every)
}

pub fn is_transition(line: &Node) -> bool {
    matches!(line.kind(), Syntax::Goto | Syntax::Repeat | Syntax::Finish | Syntax::Fail)
}

fn prefixed(prefix: &str, values: Vec<Value>, suffix: &str) -> Vec<Value> {
    let prefixed =
        |value: Value| Value { text: format!("{prefix}{}{suffix}", value.text), ..value };
    values.into_iter().map(prefixed).collect()
}

fn handlers(values: &Values) -> Vec<Value> {
    let mut handlers = prefixed("on ", values.all(Want::Event), " { }");
    handlers.extend(values.filled("Events", TIMERS));
    handlers
}

impl Sheet {
    pub(super) fn additions(&self, owner: &Node) -> Vec<Offer> {
        let at = block_of(owner).unwrap_or(owner.clone());
        let values = Values::at(self, &at);
        let lines = match owner.kind() {
            _ if values.is_live => self.statements(owner, &values),
            Syntax::Faction => {
                [FACTION, CULTURE].into_iter().flat_map(|it| values.filled("", it)).collect()
            }
            Syntax::Room | Syntax::Status => values.filled("", &TRAITS[..1]),
            _ => self.body_lines(owner, &Values::in_body(self, &at)),
        };
        let new_goal = (self.root_of_body(owner) == Some(Root::Creature)).then(|| {
            Offer::new("", "Pursue a new goal…", Act::Ask(Topic::NewGoal(Some(owner.clone()))))
        });
        let offer = |line: Value| {
            let edit = self.add_line(owner, &line.text);
            Offer::of(line, edit)
        };
        new_goal.into_iter().chain(lines.into_iter().map(offer)).collect()
    }

    fn statements(&self, owner: &Node, values: &Values) -> Vec<Value> {
        use Syntax::*;
        let within = enclosing(owner, &[Goal, On, Every, Tell, Command]).map(|it| it.kind());
        let (mut lines, mut later) = (Vec::new(), Vec::new());
        if within == Some(Goal) {
            let tasks = prefixed("do ", values.all(Want::Task), "");
            (lines, later) =
                tasks.into_iter().partition(|it| matches!(it.group, "Your goals" | "Common goals"));
            lines.extend(values.filled("Pauses", PAUSES));
        }
        lines.extend(values.filled("At once", INSTANTS));
        let variable = format!("let {} = 0", self.fresh_name("counter"));
        lines.push(Value { group: "At once", text: variable, help: "Makes a variable.".into() });
        lines.extend(values.filled("Branches", BRANCHES));
        if owner.kind() == Block
            && within != Some(Tell)
            && !lines_of(owner).iter().any(is_transition)
        {
            lines.extend(values.all(Want::Transition));
        }
        if matches!(owner.kind(), Goal | State) {
            lines.extend(values.filled("Always in force", STANDING));
            later.extend(handlers(values));
        }
        lines.into_iter().chain(later).chain(values.all(Want::Procedure)).collect()
    }

    fn body_lines(&self, body: &Node, values: &Values) -> Vec<Value> {
        let (mut lines, mut later) = (Vec::new(), Vec::new());
        if self.root_of_body(body) == Some(Root::Creature) {
            let tasks = prefixed("pursue ", values.all(Want::Task), " priority 10");
            (lines, later) =
                tasks.into_iter().partition(|it| matches!(it.group, "Your goals" | "Common goals"));
            lines.extend([SOCIAL, CULTURE].into_iter().flat_map(|it| values.filled("Traits", it)));
        } else {
            lines.extend(values.filled("Traits", OBSTACLES));
        }
        lines.extend(values.filled("Traits", TRAITS));
        let variable = format!("var {} = 0", self.fresh_name("counter"));
        lines.push(Value { group: "Traits", text: variable, help: "A value of its own.".into() });
        lines.extend(handlers(values));
        let unset = Stat::ALL.into_iter().filter(|&stat| self.own_stat(body, stat).is_none());
        lines.extend(unset.map(|stat| Value {
            group: "Stats",
            text: format!("{} {}", stat.name(), self.stat(body, stat)),
            help: stat.doc().into(),
        }));
        lines.into_iter().chain(later).collect()
    }

    /// In a goal, what is always in force goes on top, and a step goes before the way out.
    pub(super) fn add_line(&self, owner: &Node, text: &str) -> Edit {
        let (lines, word) = (lines_of(owner), text.split(' ').next().unwrap_or_default());
        let is_standing = matches!(word, "when" | "boost" | "on" | "every");
        let is_in_goal = matches!(owner.kind(), Syntax::Goal | Syntax::State);
        let next = lines.iter().find(|line| match line.kind() {
            Syntax::State => true,
            _ if is_standing && is_in_goal => !is_declaration(line) && line.kind() != Syntax::Let,
            _ => is_transition(line),
        });
        match next.map(|next| (next.prev_sibling(), next)) {
            Some((Some(previous), _)) => self.insert_after(&previous, text),
            Some((None, next)) => self.insert_before(next, text),
            None => self.append(owner, text),
        }
    }

    pub(super) fn possible_pursuers(&self, goal: &Node) -> Vec<Offer> {
        let bodies = self.declarations().into_iter();
        let creatures = bodies.filter(|it| self.root_of_body(&it.node) == Some(Root::Creature));
        let offer = |it: super::Declaration| {
            let line =
                format!("pursue {} priority 10", Values::in_body(self, &it.node).call_of(goal)?);
            let has_it = self
                .pursuits(&name_of(goal))
                .iter()
                .any(|line| line.ancestors().any(|up| up == it.node));
            (!has_it)
                .then(|| Offer::edit(it.section.title(), &it.name, self.append(&it.node, &line)))
        };
        creatures.filter_map(offer).collect()
    }

    /// The `pursue` lines that start a goal.
    pub(super) fn pursuits(&self, goal: &str) -> Vec<Node> {
        let outside_tests = self.root.children().filter(|it| it.kind() != Syntax::Test);
        let lines = outside_tests.flat_map(|it| it.descendants());
        let calls_it = |line: &Node| {
            line.first_child().is_some_and(|name| name.key() == crate::base::words::fold(goal))
        };
        lines.filter(|line| line.kind() == Syntax::Pursue && calls_it(line)).collect()
    }
}
