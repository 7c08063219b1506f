//! All that fits a role at one place in the text: the names that the checker has in view there, and
//! the rows of the language's tables.

use super::declarations::kind_of;
use super::nodes::{enclosing, name_of};
use super::suggester::Suggester;
use super::suggestion::{Group, Suggestion};
use crate::comments::comment_above;
use glassmind_lang::base::Sorting;
use glassmind_lang::base::words::fold;
use glassmind_lang::check::{Context, Home, Symbol, SymbolId};
use glassmind_lang::program::builtins::Signature;
use glassmind_lang::program::{Root, Stat, Trigger, Type};
use glassmind_lang::syntax::lines::{BODIES, Line, Needs, OUTPUTS, STATEMENTS};
use glassmind_lang::syntax::{
    LineNode, Node, NodeExt, Role, Sort, Syntax, block_of, is_what_is_drawn,
};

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

/// Favourites that are made of several parts. Each is a text and its help.
type Templates = &'static [(&'static str, &'static str)];

const CONDITIONS: Templates = &[
    ("sees($Entity)", "It is in sight."),
    ("not sees($Entity)", "It is out of sight."),
    ("since_seen($Entity) > 3s", "It has been out of sight for a while."),
    ("distance($Entity) < 3", "It is close."),
    ("self.hp < 3", "The actor is badly hurt."),
    ("$Entity.alive", "It lives."),
    ("$Entity in $Room", "It is in a room."),
    ("$Entity in $Faction", "It belongs to a faction."),
    ("self is $Status", "The actor has a status."),
    ("like($Entity) < 0", "The actor dislikes it."),
    ("hour() >= 8", "It is that time of day, or later."),
];

/// Queries that need a `self`, by the type that each gives.
const QUERY_TEMPLATES: &[(Type, Templates)] = &[
    (
        Type::Entity,
        &[("best each in seen(creature) by -each.hp", "The one in sight that scores highest.")],
    ),
    (
        Type::Point,
        &[(
            "best spot in open_cells(self, 6) by -walking_distance(spot)",
            "The nearby cell that scores highest.",
        )],
    ),
    (
        Type::List,
        &[("[each for each in seen(creature) if each.alive]", "A list made from another.")],
    ),
];

const COLOURS: Templates = &[
    ("\"teal\"", "Always this colour."),
    ("if self.hp < 3 then \"red\" else \"teal\"", "One colour or another, as things stand."),
];

const READOUTS: Templates = &[
    ("\"hp {self.hp}\"", "Text with a value in it."),
    ("if self.hp < 3 then \"hurt\" else none", "A word, only while something holds."),
];

const WHO: Templates = &[
    ("self", "The effect's owner."),
    ("closest $Kind", "The closest one that its owner senses."),
    ("any $Kind", "Whichever one will do."),
    ("closest $Kind that is $Status", "The closest one with a status."),
];

const PREDICATES: Templates = &[
    ("self within 3 of any $Kind", ""),
    ("self is $Status", ""),
    ("self in $Room", ""),
    ("self carries item", ""),
    ("self has a free hand", ""),
    ("hp < 50%", "Of its starting hp."),
];

impl Suggester<'_> {
    pub fn all(&self, role: Role) -> Vec<Suggestion> {
        let mut all = match role {
            Role::Value(_) | Role::Member | Role::Label if is_what_is_drawn(&self.at) => {
                self.looks()
            }
            Role::Value(takes) => self.values(takes),
            Role::Started => self.tasks(),
            Role::Transition => self.lines(STATEMENTS, &|row| row.kind.is_transition()),
            Role::Output => self.lines(OUTPUTS, &|_| true),
            Role::Assigned => self.variables(),
            Role::Change => self.calls(Group::Changes, &[Sort::Procedure], Type::Any),
            Role::Who => self.who(),
            Role::Predicate => self.filled(Group::Conditions, PREDICATES),
            Role::Timing => self.timings(),
            Role::OneOf([Sort::Event]) => self.events(),
            Role::OneOf(_) | Role::Member => self.named(self.candidates(role)),
            _ => Vec::new(),
        };
        all.order_by_key(|it| it.group);
        all
    }

    /// The examples of each row that is wanted and may stand here.
    pub fn lines(&self, rows: &[Line], is_wanted: &dyn Fn(&Line) -> bool) -> Vec<Suggestion> {
        let mut all = Vec::new();
        let has_it = |row: &Line| row.kind == Syntax::Cooldown && self.at.child(row.kind).is_some();
        for row in
            rows.iter().filter(|row| self.scope.allows(row) && is_wanted(row) && !has_it(row))
        {
            for example in row.manual().examples {
                let Some((before, each)) = example.split_once("$Each") else {
                    all.extend(
                        self.fill(example).map(|text| {
                            Suggestion::new(self.group_for(row), text, row.manual().doc)
                        }),
                    );
                    continue;
                };
                let (sort, after) = each.split_at(each.find(' ').unwrap_or(each.len()));
                let around =
                    |it: Suggestion| Suggestion { text: [before, &it.text, after].concat(), ..it };
                all.extend(self.each(sort).into_iter().map(around));
            }
        }
        all
    }

    fn group_for(&self, row: &Line) -> Group {
        match (row.kind, row.needs) {
            (Syntax::Output, _) => Group::Outputs,
            (Syntax::Every, _) => Group::Events,
            _ if self.scope.context == Context::Body => Group::Traits,
            (_, Needs::Time) => Group::Pauses,
            (_, Needs::Leaving | Needs::Loop) => Group::Then,
            (_, Needs::Test | Needs::Holder([Syntax::Test])) => Group::Tests,
            (_, Needs::Holder(_)) => Group::Standing,
            _ if row.manual().usage.contains('{') => Group::Branches,
            _ => Group::AtOnce,
        }
    }

    fn each(&self, sort: &str) -> Vec<Suggestion> {
        match sort {
            "Task" => self.tasks(),
            "Event" => self.events(),
            "State" => self.other_states(),
            _ => self.unset_stats(),
        }
    }

    fn candidates(&self, role: Role) -> Vec<SymbolId> {
        self.scenario.checked.candidates(role, &self.scope)
    }

    fn filled(&self, group: Group, templates: Templates) -> Vec<Suggestion> {
        templates
            .iter()
            .filter_map(|(text, help)| Some(Suggestion::new(group, self.fill(text)?, help)))
            .collect()
    }

    fn values(&self, takes: Type) -> Vec<Suggestion> {
        let checked = &self.scenario.checked;
        // The grammar knows these lines by their quotes, and by the bare name before `says`.
        let line = self.at.parent().map(|line| line.kind());
        if matches!(line, Some(Syntax::Says | Syntax::Lore)) && self.at.kind() == Syntax::Text {
            return Vec::new();
        }
        let fits = |&id: &SymbolId| match checked.type_of_symbol(id) {
            Type::Any if checked[id].sort.is_variable() => true,
            holds => takes.covers(holds),
        };
        let mut all = self.named(self.names.iter().copied().filter(fits).collect());
        if takes == Type::Condition && self.scope.has_self() {
            all.extend(self.filled(Group::Common, CONDITIONS));
            let lingering = &[("state_time() > 5s", "This state has gone on for a while.")];
            all.extend(
                self.filled(Group::Common, if self.scope.is_in_goal() { lingering } else { &[] }),
            );
        }
        if self.is_live() && line != Some(Syntax::Says) {
            for (gives, templates) in QUERY_TEMPLATES {
                if self.scope.has_self() && takes.covers(*gives) {
                    all.extend(self.filled(Group::Queries, templates));
                }
            }
            all.extend(self.own_fields(takes));
            all.extend(self.calls(Group::Functions, &[Sort::Function], takes));
        }
        all
    }

    /// What a `colour` or `show` line can give.
    fn looks(&self) -> Vec<Suggestion> {
        let (templates, takes, fields) = match enclosing(&self.at, &[Syntax::Show]) {
            Some(_) => (READOUTS, Type::Number, self.candidates(Role::STAT)),
            None => (COLOURS, Type::Text, Vec::new()),
        };
        let mut all = self.filled(Group::Common, templates);
        all.extend(self.named(fields).into_iter().chain(self.values(takes)));
        all
    }

    fn named(&self, mut names: Vec<SymbolId>) -> Vec<Suggestion> {
        let checked = &self.scenario.checked;
        names.retain(|&id| self.suits_line(&checked[id]));
        let suggestion = |id| {
            Suggestion::new(
                self.group_of(id),
                checked[id].name.to_string(),
                property_doc(&checked[id]),
            )
        };
        names.into_iter().map(suggestion).collect()
    }

    /// What the compiler would refuse in this line, though it is of the right sort, is left out.
    fn suits_line(&self, symbol: &Symbol) -> bool {
        let Some(line) = self.at.parent() else { return true };
        let root = || self.scenario.root_of(&symbol.name).filter(|_| symbol.sort == Sort::Kind);
        let is_declared = |word| symbol.declaration().is_some_and(|it| it.has(word));
        match (line.kind(), symbol.sort) {
            (Syntax::Entity, Sort::Kind) => (root() == Some(Root::Creature)) != line.has("thing"),
            (Syntax::Kind, _) => {
                let is_same = root() == self.scenario.root_of(&self.at.to_string());
                *symbol.name != name_of(&line) && (is_same || self.may_take_root(&line, root()))
            }
            (Syntax::Crowd, Sort::Kind) if block_of(&line).is_some() => {
                root() == self.scenario.root_of(&self.at.to_string())
            }
            (Syntax::Carries, _) | (Syntax::Output, Sort::Kind) => root() == Some(Root::Item),
            (Syntax::Atom, _) if line.has("carries") => root() == Some(Root::Item),
            (Syntax::Spawn, sort) => sort != Sort::Status,
            (Syntax::Plays, _) => is_declared("conversation"),
            // Not every kind has the others.
            (Syntax::Setting | Syntax::Atom | Syntax::Output, Sort::Field) => {
                symbol.declared().is_none() || is_declared("stat")
            }
            _ => true,
        }
    }

    /// Whether a kind could descend from another root: no actor, thing or line ties it to its own.
    fn may_take_root(&self, kind: &Node, root: Option<Root>) -> bool {
        let (scenario, name) = (self.scenario, name_of(kind));
        let was_creature = scenario.root_of(&name) == Some(Root::Creature);
        let is_user = |body: Node| kind_of(&body).is_some_and(|it| it.key() == fold(&name));
        let needs_root = |line: Node| {
            LineNode::cast(&line)
                .is_some_and(|it| matches!(it.row.needs, Needs::Creature | Needs::Thing))
        };
        let stays_a_thing = !was_creature && root != Some(Root::Creature);
        stays_a_thing
            || !(scenario.own_declarations().any(is_user)
                || scenario.body_lines(kind).any(needs_root))
    }

    fn own_fields(&self, takes: Type) -> Vec<Suggestion> {
        let (checked, code) = (&self.scenario.checked, self.scenario.code());
        let creatures =
            || code.kinds.iter().filter(|kind| kind.is_creature()).flat_map(|kind| &kind.vars);
        let is_likely = |field: &Symbol| {
            !field.is_from_library() || creatures().any(|&var| code.vars[var] == field.name)
        };
        let mut fields = self.candidates(Role::STAT);
        fields.retain(|&id| {
            self.scope.has_self()
                && is_likely(&checked[id])
                && takes.covers(checked.type_of_symbol(id))
        });
        fields
            .into_iter()
            .map(|id| {
                Suggestion::new(
                    Group::Own,
                    format!("self.{}", checked[id].name),
                    property_doc(&checked[id]),
                )
            })
            .collect()
    }

    /// The library's functions are its own helpers, and are left out.
    fn calls(&self, group: Group, sorts: &'static [Sort], takes: Type) -> Vec<Suggestion> {
        let checked = &self.scenario.checked;
        let mut all = checked.callables(sorts, &self.scope);
        all.retain(|&id| {
            !checked[id].is_from_library() && takes.covers(checked.type_of_symbol(id))
        });
        all.into_iter().filter_map(|id| self.called(group, id)).collect()
    }

    fn called(&self, group: Group, id: SymbolId) -> Option<Suggestion> {
        let symbol = &self.scenario.checked[id];
        let comment = symbol.declaration().map(|line| comment_above(&line));
        let help = comment.as_deref().or(symbol.signature().map(|it| it.doc()))?;
        Some(Suggestion::new(group, self.call(id)?, help))
    }

    fn tasks(&self) -> Vec<Suggestion> {
        let (checked, within) = (&self.scenario.checked, enclosing(&self.at, &[Syntax::Goal]));
        let mut tasks = self.candidates(Role::OneOf(&[Sort::Goal, Sort::Action]));
        let is_unfit = |goal: Node| goal.has("conversation") || Some(goal) == within;
        tasks.retain(|&id| !checked[id].declaration().is_some_and(is_unfit));
        let rank = |id: SymbolId| match COMMON.iter().position(|name| **name == *checked[id].name) {
            _ if checked[id].own().is_some() => (Group::YourGoals, 0),
            _ if checked[id].sort == Sort::Action => (Group::Actions, 0),
            Some(index) => (Group::CommonGoals, index),
            None => (Group::MoreGoals, 0),
        };
        tasks.order_by_key(|&id| rank(id));
        tasks.into_iter().filter_map(|id| self.called(rank(id).0, id)).collect()
    }

    fn other_states(&self) -> Vec<Suggestion> {
        let own = enclosing(&self.at, &[Syntax::State]);
        let mut states = self.candidates(Role::Destination);
        states.retain(|&id| self.scenario.checked[id].declaration() != own);
        let bare =
            |it: Suggestion| Suggestion { text: it.text.trim_end_matches("()").into(), ..it };
        states.into_iter().filter_map(|id| self.called(Group::Then, id)).map(bare).collect()
    }

    fn unset_stats(&self) -> Vec<Suggestion> {
        let Some(body) = enclosing(&self.at, BODIES) else { return Vec::new() };
        let unset =
            Stat::ALL.into_iter().filter(|&stat| self.scenario.own_stat(&body, stat).is_none());
        let line = |stat: Stat| {
            let value = self.scenario.stat(&body, stat).unwrap_or(stat.default());
            Suggestion::new(Group::Stats, format!("{} {value}", stat.name()), stat.doc())
        };
        unset.map(line).collect()
    }

    /// The events that a handler or an effect here could answer.
    pub fn triggers(&self) -> impl Iterator<Item = (Trigger, &'static Signature)> {
        let events = self.candidates(Role::EVENT).into_iter();
        events.filter_map(|id| match self.scenario.checked[id].home {
            Home::Event(trigger, signature) => Some((trigger, signature)),
            _ => None,
        })
    }

    fn events(&self) -> Vec<Suggestion> {
        // Another event for a handler must give it the parameters that it uses.
        let checked = &self.scenario.checked;
        let handler = self.at.parent().filter(|_| checked.role(&self.at) == Role::EVENT);
        let used = handler.iter().filter_map(block_of).flat_map(|block| block.descendants());
        let is_given = |symbol: &&Symbol| {
            symbol.declared().and_then(|it| it.ancestors().nth(3)) == handler
                && symbol.declaration().is_some_and(|it| it.kind() == Syntax::Param)
        };
        let needed: Vec<_> = used.filter_map(|it| checked.symbol(&it)).filter(is_given).collect();
        let gives =
            |event: &Signature, name: &str| event.params.iter().any(|it| it.0 == fold(name));
        let events =
            self.triggers().filter(|(_, event)| needed.iter().all(|it| gives(event, &it.name)));
        let written = |event: &Signature| event.to_string().trim_end_matches("()").to_owned();
        events
            .map(|(_, event)| Suggestion::new(Group::Events, written(event), event.doc()))
            .collect()
    }

    fn timings(&self) -> Vec<Suggestion> {
        let mut all =
            self.filled(Group::Activated, &[("for 1 ap", "An NPC spends action points on it.")]);
        for (trigger, event) in self.triggers().filter(|event| event.0.reaches_effects()) {
            let status = if trigger == Trigger::Become { " $Status" } else { "" };
            let text = self.fill(&format!("on {}{status}", event.name));
            all.extend(text.map(|text| Suggestion::new(Group::Triggered, text, event.doc())));
        }
        all
    }

    fn who(&self) -> Vec<Suggestion> {
        let timing = enclosing(&self.at, &[Syntax::Effect]).and_then(|it| it.child(Syntax::Timing));
        let mut all = self.filled(Group::Who, WHO);
        if timing.is_some_and(|it| it.has("on")) {
            all.extend(self.filled(Group::Who, &[("source", "The other party to the event.")]));
        }
        all
    }

    fn variables(&self) -> Vec<Suggestion> {
        let mut all = self.named(self.candidates(Role::Assigned));
        all.extend(self.own_fields(Type::Any));
        all
    }
}

fn property_doc(symbol: &Symbol) -> &'static str {
    if let Home::Property(property) = symbol.home { property.doc() } else { "" }
}
