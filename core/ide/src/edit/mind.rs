//! All that a kind or an actor may do: what starts its goals, and the sub-goals of each.

use super::declarations::{Declaration, kind_of};
use super::nodes::{enclosing, name_of};
use super::scenario::OpenScenario;
use crate::comments::comment_above;
use glassmind_lang::base::Sorting;
use glassmind_lang::base::words::{capital, counted};
use glassmind_lang::program::Root;
use glassmind_lang::syntax::{Node, NodeExt, Sort, Syntax, states_of};

#[derive(Debug, Default, PartialEq)]
pub struct Mind {
    /// The highest priority first.
    pub motives: Vec<Motive>,
    pub aims: Vec<Aim>,
    pub ties: Vec<Tie>,
}

/// A `pursue` line of a body, or of one of its handlers.
#[derive(Debug, PartialEq)]
pub struct Motive {
    /// No goal can have it for its name.
    pub id: String,
    pub title: String,
    pub condition: Option<String>,
    /// Such as "priority 10".
    pub priority: String,
    /// The line of the body that it is or is in.
    pub line: Node,
    /// The actor or kind that has that line.
    pub owner: String,
    pub is_handler: bool,
    pub aim: usize,
}

/// A goal, or an action that is pursued as one.
#[derive(Debug, PartialEq)]
pub struct Aim {
    pub name: String,
    pub goal: Option<Node>,
    pub is_own: bool,
    pub comment: String,
    /// Such as its states, and whether it boosts itself.
    pub notes: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Tie {
    pub from: usize,
    pub to: usize,
    pub label: String,
    /// Whether it starts a stack of its own, and is not waited for.
    pub is_pursuit: bool,
}

/// A goal that a run has shown, and the one that called it.
pub type Discovery = (Option<String>, String);

impl Mind {
    pub fn motive(&self, id: &str) -> Option<&Motive> {
        self.motives.iter().find(|motive| motive.id == id)
    }

    pub fn aim(&self, name: &str) -> Option<usize> {
        self.aims.iter().position(|aim| aim.name == name)
    }
}

impl OpenScenario {
    /// The actors, crowds and kinds of creature, each with the key of its compiled kind.
    pub fn thinkers(&self) -> Vec<(Declaration, String)> {
        let all = self.declarations().into_iter();
        let creatures = all.filter(|it| self.root_of_body(&it.node) == Some(Root::Creature));
        let keyed = |it: Declaration| {
            self.kind(&it.node).map(|kind| kind.key.to_string()).map(|key| (it, key))
        };
        creatures.filter_map(keyed).collect()
    }

    /// `is_deep` opens the library's goals too. `discoveries` add what the text cannot tell, such as a
    /// goal that another actor has given it.
    pub fn mind(&self, body: &Node, is_deep: bool, discoveries: &[Discovery]) -> Mind {
        let parent = |body: &Node| self.checked.symbol(&kind_of(body)?)?.declaration();
        let lineage: Vec<_> = std::iter::successors(Some(body.clone()), parent).collect();
        let lines: Vec<_> = lineage.iter().flat_map(|body| self.body_lines(body)).collect();
        let substitutes =
            lines.iter().filter(|line| line.kind() == Syntax::Uses).cloned().collect();
        let mut survey = Survey { scenario: self, mind: Mind::default(), substitutes, is_deep };

        let mut pursuits: Vec<_> = lines.iter().flat_map(own_starts).collect();
        pursuits.order_by(|a, b| priority(b).total_cmp(&priority(a)));
        for pursuit in pursuits {
            let line = lines.iter().find(|line| pursuit.ancestors().any(|it| it == **line));
            if let Some((aim, line)) = survey.follow(&pursuit, None).zip(line) {
                let motive = self.motive(&pursuit, line, aim, &survey.mind);
                survey.mind.motives.push(motive);
            }
        }
        for (caller, name) in discoveries {
            let from = caller.as_ref().map(|caller| survey.mind.aim(caller));
            match from {
                None => _ = survey.aim(name, self.goal(name)),
                Some(Some(from))
                    if is_deep || self.goal(name).is_some_and(|it| self.is_own(&it)) =>
                {
                    let to = survey.aim(name, self.goal(name));
                    survey.tie(from, to, String::new(), false);
                }
                Some(_) => {}
            }
        }
        survey.mind
    }

    fn motive(&self, pursuit: &Node, line: &Node, aim: usize, mind: &Mind) -> Motive {
        let mut causes = self.wording().causes(pursuit).into_iter();
        let lasting = pursuit.after("while").filter(|test| test.key() != "true");
        let (title, condition) = match (causes.next(), lasting) {
            (Some(event), _) => (event, causes.next_back().map(|test| format!("if {test}"))),
            (None, Some(test)) => ("while".into(), Some(self.wording().clause(&test))),
            (None, None) => (if pursuit.has("once") { "once" } else { "always" }.into(), None),
        };
        let body = line.ancestors().nth(2).unwrap_or(line.clone());
        let twins = mind.motives.iter().filter(|it| it.aim == aim).count();
        Motive {
            id: format!("({} {twins})", mind.aims[aim].name),
            title: capital(&title),
            condition,
            priority: self.priority_words(pursuit),
            line: line.clone(),
            owner: if body.kind() == Syntax::Crowd { "the crowd".into() } else { name_of(&body) },
            is_handler: line != pursuit,
            aim,
        }
    }

    fn priority_words(&self, line: &Node) -> String {
        let priority = line.after("priority").map(|it| self.wording().value(&it));
        format!("priority {}", priority.as_deref().unwrap_or("0"))
    }
}

struct Survey<'a> {
    scenario: &'a OpenScenario,
    mind: Mind,
    /// The `uses` lines, the nearest first.
    substitutes: Vec<Node>,
    is_deep: bool,
}

impl Survey<'_> {
    /// The aim that a `do`, `pursue` or `meanwhile` starts. An action counts only if it is pursued.
    fn follow(&mut self, line: &Node, caller: Option<&Node>) -> Option<usize> {
        let (checked, mut name) = (&self.scenario.checked, line.first_child()?);
        let stands_in = |uses: &&Node| {
            uses.last_child().is_some_and(|it| it.key() == name.key())
                && caller.is_none_or(|goal| name_of(goal) != name_of(uses))
        };
        name = self.substitutes.iter().find(stands_in).and_then(Node::first_child).unwrap_or(name);
        let callee = checked.symbol(&name)?;
        if callee.sort != Sort::Goal && (callee.sort, line.kind()) != (Sort::Action, Syntax::Pursue)
        {
            return None;
        }
        let aim = self.aim(&callee.name, callee.declaration());
        // Goals that it is handed, as a timetable's are, are there to be run.
        let handed = line.child(Syntax::Args).into_iter().flat_map(|args| args.descendants());
        let handed = handed.filter(|it| enclosing(it, &[Syntax::Call]).is_none());
        for goal in handed.filter_map(|it| checked.symbol(&it)).filter(|it| it.sort == Sort::Goal) {
            let to = self.aim(&goal.name, goal.declaration());
            self.tie(aim, to, String::new(), false);
        }
        Some(aim)
    }

    fn aim(&mut self, name: &str, goal: Option<Node>) -> usize {
        if let Some(known) = self.mind.aim(name) {
            return known;
        }
        let (index, scenario) = (self.mind.aims.len(), self.scenario);
        let is_own = goal.as_ref().is_some_and(|goal| scenario.is_own(goal));
        self.mind.aims.push(Aim {
            name: name.into(),
            comment: goal.as_ref().map(comment_above).unwrap_or_default(),
            notes: goal.as_ref().map(|goal| notes(goal, is_own)).unwrap_or_default(),
            goal: goal.clone(),
            is_own,
        });
        for line in
            goal.iter().filter(|_| is_own || self.is_deep).flat_map(own_starts).collect::<Vec<_>>()
        {
            let label = match line.kind() {
                Syntax::Pursue => scenario.priority_words(&line),
                Syntax::Meanwhile => "meanwhile".into(),
                _ => String::new(),
            };
            if let Some(to) = self.follow(&line, goal.as_ref()) {
                self.tie(index, to, label, line.kind() == Syntax::Pursue);
                let notes = &mut self.mind.aims[to].notes;
                if line.kind() == Syntax::Meanwhile && !notes.iter().any(|it| it == "meanwhile") {
                    notes.insert(0, "meanwhile".into());
                }
            }
        }
        index
    }

    fn tie(&mut self, from: usize, to: usize, label: String, is_pursuit: bool) {
        let is_known =
            |it: &Tie| (it.from, it.to) == (from, to) && (label.is_empty() || it.label == label);
        if from != to && !self.mind.ties.iter().any(is_known) {
            self.mind.ties.push(Tie { from, to, label, is_pursuit });
        }
    }
}

/// The lines that start a goal for the actor itself, and not for one that it tells.
fn own_starts(code: &Node) -> impl Iterator<Item = Node> + use<> {
    let starts = code.descendants().filter(|it| it.kind().starts_goal());
    starts.filter(|line| enclosing(line, &[Syntax::Tell]).is_none())
}

/// One that is worked out counts as the highest, since it may be.
fn priority(pursuit: &Node) -> f64 {
    pursuit.after("priority").map_or(0.0, |it| it.to_string().parse().unwrap_or(f64::MAX))
}

fn notes(goal: &Node, is_own: bool) -> Vec<String> {
    let states = states_of(goal).count();
    let has = |kind| goal.descendants().any(|it| it.kind() == kind);
    let notes = [
        (is_own && states > 1).then(|| counted(states, "state")),
        has(Syntax::Boost).then(|| "boosts".into()),
        has(Syntax::Cooldown).then(|| "cools down".into()),
    ];
    notes.into_iter().flatten().collect()
}
