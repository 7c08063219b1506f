//! Reads a goal's text as a chart.

use super::chart::{Arrow, BoxSort, Chart, Gist, StateBox};
use super::nodes::{enclosing, is_named, name_of};
use super::phrase;
use super::phrase::Row;
use super::scenario::OpenScenario;
use super::splice::Edit;
use crate::comments::{comment_above, mark_of, spots_in};
use crate::wording::{as_written, spaced};
use glassmind_lang::syntax::{Node, NodeExt, Syntax, lines_of, states_of};

impl OpenScenario {
    /// The names of the scenario's goals and of the library's, with whether each is the scenario's.
    pub fn goals(&self) -> Vec<(String, bool)> {
        let all = self.all(glassmind_lang::syntax::Role::GOAL);
        all.map(|goal| (goal.name.to_string(), goal.own().is_some())).collect()
    }

    pub fn chart(&self, name: &str) -> Option<Chart> {
        let goal = self.goal(name)?;
        let states = Vec::from_iter(states_of(&goal));
        let plan = if states.is_empty() { BoxSort::Steps } else { BoxSort::Start };
        let mut chart = Chart {
            name: name_of(&goal),
            comment: comment_above(&goal),
            is_own: self.is_own(&goal),
            boxes: vec![self.state_box(plan, &goal)],
            arrows: Vec::new(),
            pursuers: self.pursuers(name),
        };
        chart.boxes.extend(states.iter().map(|state| self.state_box(BoxSort::State, state)));
        (0..=states.len()).for_each(|from| self.add_arrows(&mut chart, from));
        Some(chart)
    }

    /// Each `pursue` line that starts a goal, and whose that is.
    pub fn pursuers(&self, goal: &str) -> Vec<(String, Row)> {
        let declarations = self.declarations();
        let pursuer = |line: Node| {
            let top = line.ancestors().filter(|it| it.parent().is_some()).last()?;
            let owner = declarations.iter().find(|it| it.node == top);
            let owner = owner.map_or_else(|| name_of(&top), |it| it.name.clone());
            Some((owner, self.rows_of(&line).pop()?))
        };
        self.pursuits(goal).into_iter().filter_map(pursuer).collect()
    }

    /// A line, and those in its blocks.
    pub fn rows_of(&self, line: &Node) -> Vec<Row> {
        phrase::rows(&self.checked, [line.clone()])
    }

    /// Under the same name, so that the copy takes the original's place in this scenario.
    pub fn copy_goal(&self, name: &str) -> Edit {
        let Some(goal) = self.goal(name) else { return Edit::default() };
        self.declare(Syntax::Goal, &format!("// {}\n{goal}", comment_above(&goal))).opening(name)
    }

    fn state_box(&self, sort: BoxSort, node: &Node) -> StateBox {
        let has_lines = matches!(sort, BoxSort::Start | BoxSort::Steps | BoxSort::State);
        let lines: Vec<_> = own_lines(node).filter(|_| has_lines).collect();
        let mut gist = Vec::new();
        lines.iter().for_each(|line| self.add_gist(&mut gist, line, 0, ""));
        let repeats = transitions(&lines).any(|(_, it)| it.kind() == Syntax::Repeat);
        let spot = mark_of(node).and_then(|mark| {
            Some(spots_in(mark.text())?.into_iter().find(|it| it.0 == sort.word())?.1)
        });
        StateBox {
            sort,
            node: node.clone(),
            id: if sort == BoxSort::State { name_of(node) } else { sort.id() },
            title: match sort {
                BoxSort::State | BoxSort::Steps => spaced(&name_of(node)),
                BoxSort::Any => "Any state".into(),
                _ => glassmind_lang::base::words::capital(sort.word()),
            },
            heading: phrase::heading(&self.checked, node),
            gist,
            runs_out: matches!(sort, BoxSort::State | BoxSort::Steps)
                && !lines.iter().any(|it| it.kind().is_transition()),
            repeats,
            spot,
            rows: phrase::rows(&self.checked, lines),
        }
    }

    /// A branch that holds only a transition is left to its arrow.
    fn add_gist(&self, gist: &mut Vec<Gist>, line: &Node, depth: usize, prefix: &str) {
        if line.kind().is_transition() || line.kind() == Syntax::When {
            return;
        }
        let (start, step) = (gist.len(), line.child(Syntax::Do).unwrap_or(line.clone()));
        let code = as_written(line);
        gist.push(Gist {
            node: line.clone(),
            depth,
            words: format!("{prefix}{}", self.wording().line(line)),
            code: match step.child(Syntax::Block) {
                Some(_) => format!("{prefix}{}", code.split(" {").next().unwrap_or(&code)),
                None => code,
            },
            takes_time: matches!(
                step.kind(),
                Syntax::Do | Syntax::Wait | Syntax::Sleep | Syntax::Says | Syntax::Meanwhile
            ),
        });
        let otherwise = step.after("else");
        let body = step.child(Syntax::Block).filter(|block| Some(block) != otherwise.as_ref());
        for inner in body.iter().flat_map(Node::children) {
            self.add_gist(gist, &inner, depth + 1, "");
        }
        match otherwise {
            Some(next) if next.kind() == Syntax::If => self.add_gist(gist, &next, depth, "else "),
            Some(block) => {
                let (head, is_step) = (gist.len(), step.kind() == Syntax::Do);
                gist.push(Gist {
                    node: block.clone(),
                    depth,
                    words: if is_step { "if that fails" } else { "otherwise" }.into(),
                    code: "else".into(),
                    takes_time: false,
                });
                block.children().for_each(|inner| self.add_gist(gist, &inner, depth + 1, ""));
                gist.truncate(if gist.len() == head + 1 { head } else { gist.len() });
            }
            None => {}
        }
        if body.is_some() && gist.len() == start + 1 {
            gist.pop();
        }
    }

    fn add_arrows(&self, chart: &mut Chart, section: usize) {
        let (sort, node) = (chart.boxes[section].sort, chart.boxes[section].node.clone());
        let lines = Vec::from_iter(own_lines(&node));
        let add = |chart: &mut Chart,
                   from,
                   to,
                   words: (String, String),
                   found: Option<(_, Node)>| {
            let twins = chart.arrows.iter().filter(|it| (it.from, it.to) == (from, to)).count();
            let id = format!("{} {} {twins}", chart.boxes[from].id, chart.boxes[to].id);
            let (line, transition) = found.unzip();
            let is_failure = chart.boxes[to].sort == BoxSort::Fail
                || transition.as_ref().is_some_and(|it| enclosing(it, &[Syntax::Do]).is_some());
            let (label, code) = words;
            chart.arrows.push(Arrow { id, from, to, label, code, transition, line, is_failure });
        };
        if sort == BoxSort::Start && !leaves(&node) {
            add(chart, 0, 1, Default::default(), None);
        }
        for (line, transition) in transitions(&lines) {
            let to = match transition.kind() {
                Syntax::Goto => chart.boxes.iter().position(|it| is_named(&transition, &it.id)),
                Syntax::Finish => Some(self.special_box(chart, BoxSort::Finish)),
                Syntax::Fail => Some(self.special_box(chart, BoxSort::Fail)),
                // A state's box has a sign for this.
                _ => (sort == BoxSort::Steps).then_some(0),
            };
            let Some(to) = to else { continue };
            let is_anywhere = sort == BoxSort::Start && line.kind().is_standing();
            let from = if is_anywhere { self.special_box(chart, BoxSort::Any) } else { section };
            let words = (self.label(&transition), code_label(&transition));
            add(chart, from, to, words, Some((line, transition)));
        }
        let is_endless = lines.iter().any(|line| !line.has("for") && self.goes_on(line));
        if sort != BoxSort::Start && !lines.is_empty() && !leaves(&node) && !is_endless {
            let to = self.special_box(chart, BoxSort::Finish);
            add(chart, section, to, ("done".into(), "done".into()), None);
        }
    }

    fn special_box(&self, chart: &mut Chart, sort: BoxSort) -> usize {
        chart.boxes.iter().position(|it| it.sort == sort).unwrap_or_else(|| {
            chart.boxes.push(self.state_box(sort, chart.goal()));
            chart.boxes.len() - 1
        })
    }

    /// Whether a line is a step that never succeeds of itself, as a patrol is.
    fn goes_on(&self, line: &Node) -> bool {
        let callee = line.first_child().filter(|_| line.kind() == Syntax::Do && !line.has("else"));
        let goal = callee.and_then(|name| self.checked.symbol(&name)?.declaration());
        goal.filter(|goal| goal.kind() == Syntax::Goal).is_some_and(|goal| {
            let states = Vec::from_iter(states_of(&goal));
            goal.descendants().all(|it| it.kind() != Syntax::Finish)
                && if states.is_empty() { leaves(&goal) } else { states.iter().all(leaves) }
        })
    }

    fn label(&self, transition: &Node) -> String {
        let mut causes = self.wording().causes(transition);
        let after = |time: Node| format!("after {}", self.wording().value(&time));
        let delay = transition.after("after").map(after);
        if causes.is_empty() && delay.is_none() {
            let earlier = std::iter::successors(transition.prev_sibling(), Node::prev_sibling);
            let steps: Vec<_> = earlier
                .filter(|it| {
                    it.descendants().any(|it| [Syntax::Do, Syntax::Wait].contains(&it.kind()))
                })
                .collect();
            let time = match &steps[..] {
                [only] if only.kind() == Syntax::Wait => only.first_child(),
                [only] if self.goes_on(only) => only.after("for"),
                _ => None,
            };
            let reason =
                transition.child(Syntax::Text).filter(|_| transition.kind() == Syntax::Fail);
            if let Some(reason) = reason {
                return self.wording().unquoted(&reason);
            }
            let usual = if transition.kind() == Syntax::Repeat { "again" } else { "done" };
            return time.map_or(usual.into(), after);
        }
        causes.extend(delay);
        causes.join(", ")
    }
}

fn own_lines(section: &Node) -> impl Iterator<Item = Node> + use<> {
    lines_of(section).filter(|line| line.kind() != Syntax::State)
}

/// Each with the line that holds it.
fn transitions(lines: &[Node]) -> impl Iterator<Item = (Node, Node)> {
    lines.iter().flat_map(|line| {
        line.descendants().filter(|it| it.kind().is_transition()).map(|it| (line.clone(), it))
    })
}

/// Whether every way through a line or a block ends in a transition.
fn leaves(node: &Node) -> bool {
    match node.kind() {
        Syntax::Goal | Syntax::State | Syntax::Block => own_lines(node).any(|line| leaves(&line)),
        Syntax::If => {
            let branches = node.child(Syntax::Block).zip(node.after("else"));
            branches.is_some_and(|(then, otherwise)| leaves(&then) && leaves(&otherwise))
        }
        kind => kind.is_transition(),
    }
}

/// Why a transition is reached, as the text has it.
fn code_label(transition: &Node) -> String {
    let branch = transition.ancestors().skip(1).find(|it| it.kind() != Syntax::Block);
    let first = branch.as_ref().and_then(Node::first_child).map(|it| as_written(&it));
    let why = branch.zip(first).and_then(|(branch, first)| match branch.kind() {
        Syntax::Goal | Syntax::State => None,
        _ if branch.after("else") == transition.parent() => Some(format!("{first} … else")),
        _ => Some(format!("{} {first}", branch.operator())),
    });
    let delay = transition.after("after").map(|delay| format!(" after {delay}"));
    why.map_or_else(|| as_written(transition), |why| why + &delay.unwrap_or_default())
}
