//! Copying states, and pasting them into the same goal or another.

use super::chart::Chart;
use super::file::OpenFile;
use super::nodes::{bytes, is_named, leaving_line, name_of};
use super::placing::mark;
use super::scenario::OpenScenario;
use super::splice::Edit;
use super::states::free_name;
use super::suggester::Suggester;
use crate::comments::{mark_of, spots_in};
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{FileId, Sorting};
use glassmind_lang::check::Symbol;
use glassmind_lang::program::Type;
use glassmind_lang::syntax::{Node, NodeExt, Role, Sort, Syntax, lines_of, parse, states_of};

#[derive(Clone, Debug, PartialEq)]
pub struct Clipping {
    /// With their comments, and not indented.
    states: String,
    /// The goal's variables that they use, each with a line that would make it.
    variables: Vec<(String, String)>,
}

impl OpenScenario {
    /// None unless one of the ids is a state's.
    pub fn copy_states(&self, chart: &Chart, ids: &[String]) -> Option<Clipping> {
        let states: Vec<_> =
            chart.states().filter(|it| ids.contains(&it.id)).map(|it| it.node.clone()).collect();
        let text = |state: &Node| {
            let (file, own) = (self.file(state), bytes(state));
            let start =
                if file.starts_line(state) { file.with_comments(state).start } else { own.start };
            let end = if file.has_own_lines(state) { file.line_end(own.end) } else { own.end };
            let (indent, text) =
                (file.indent(own.start), file.text[start..end].replace("\r\n", "\n"));
            let lines = text.split(['\n', '\r']).map(|it| it.strip_prefix(indent).unwrap_or(it));
            lines.collect::<Vec<_>>().join("\n")
        };
        (!states.is_empty()).then(|| Clipping {
            states: states.iter().map(text).collect::<Vec<_>>().join("\n"),
            variables: self.variables_of(chart.goal(), &states),
        })
    }

    fn variables_of(&self, goal: &Node, states: &[Node]) -> Vec<(String, String)> {
        let (mut unread, mut found) = (states.to_vec(), Vec::<(Node, &Symbol)>::new());
        while let Some(code) = unread.pop() {
            for symbol in code.descendants().filter_map(|name| self.checked.symbol(&name)) {
                let line = symbol.declaration().filter(|_| symbol.sort == Sort::Local);
                let line = line.filter(|line| line.ancestors().nth(2).as_ref() == Some(goal));
                if let Some(line) = line.filter(|line| found.iter().all(|it| it.0 != *line)) {
                    unread.push(line.clone());
                    found.push((line, symbol));
                }
            }
        }
        found.order_by_key(|(line, _)| bytes(line).start);
        let made = |(line, symbol): (Node, &Symbol)| {
            let code = match line.kind() {
                Syntax::Let => line.to_string(),
                _ => format!("let {} = {}", symbol.name, self.stand_in(goal, &line)),
            };
            (symbol.name.to_string(), code)
        };
        found.into_iter().map(made).collect()
    }

    /// For a parameter: what a body pursues the goal with, its default, or an example.
    fn stand_in(&self, goal: &Node, parameter: &Node) -> String {
        let index = std::iter::successors(parameter.prev_sibling(), Node::prev_sibling).count();
        let is_local =
            |name: Node| self.checked.symbol(&name).is_some_and(|it| it.sort == Sort::Local);
        let pursuits = self.pursuits(&name_of(goal)).into_iter();
        let mut given = pursuits.filter_map(|line| line.child(Syntax::Args)?.children().nth(index));
        let value = given.find(|it| !it.descendants().any(is_local)).or(parameter.after("="));
        value.map(|it| it.to_string()).unwrap_or_else(|| {
            let takes = parameter.first_child().map_or(Type::Any, |it| self.checked.type_of(&it));
            Suggester::at(self, goal).example(takes).unwrap_or("none".into())
        })
    }

    /// Gives the names of the new states too. An arrow to a state that the goal lacks is left behind.
    pub fn paste_states(&self, chart: &Chart, clipping: &Clipping) -> (Edit, Vec<String>) {
        const HEAD: &str = "goal g {\n";
        let text = format!("{HEAD}{}\n}}", clipping.states);
        let root = parse(&text).root;
        let file = OpenFile { id: FileId::SCENARIO, text: &text, root: &root };
        let pasted: Vec<_> = root.first_child().iter().flat_map(states_of).collect();
        let mut taken: Vec<_> = chart.states().map(|state| state.id.clone()).collect();
        let old = taken.len();
        pasted.iter().for_each(|state| taken.push(free_name(&name_of(state), &taken)));
        let (present, names) = taken.split_at(old);

        let mut changes = self.moved_aside(chart, file, &pasted);
        for line in
            root.descendants().filter(|it| matches!(it.kind(), Syntax::State | Syntax::Goto))
        {
            let own = pasted.iter().position(|state| is_named(state, &name_of(&line)));
            changes = changes.and(match own.zip(line.first_child()) {
                Some((index, name)) => file.put(bytes(&name), &names[index]),
                None if present.iter().any(|state| is_named(&line, state)) => Edit::default(),
                None => file.remove(&leaving_line(&line)),
            });
        }
        let states = changes.spliced(file.id, &text);
        let (goal, states) = (chart.goal(), &states[HEAD.len()..states.len() - "\n}".len()]);
        let scope = Suggester::inside(self, goal).scope;
        let is_missing = |name: &str| {
            let meant = self.checked.find(&fold(name), Role::Value(Type::Any), &scope);
            meant.is_none_or(|id| self.checked[id].sort != Sort::Local)
        };
        let variables = clipping.variables.iter().filter(|it| is_missing(&it.0)).map(|it| &*it.1);
        let edit = match lines_of(goal).next() {
            Some(first) => (variables.map(|line| self.insert_before(&first, line)))
                .fold(Edit::default(), Edit::and)
                .and(self.add_states(goal, states)),
            None => self.add_states(goal, &Vec::from_iter(variables.chain([states])).join("\n")),
        };
        (edit, names.to_vec())
    }

    /// Keeps their arrangement, to the right of a chart that is placed by hand. In any other, the
    /// layout places them.
    fn moved_aside(&self, chart: &Chart, file: OpenFile, states: &[Node]) -> Edit {
        const GAP: i32 = 280;
        let marks = states.iter().filter_map(mark_of);
        let marks: Vec<_> =
            marks.filter_map(|it| Some((spots_in(it.text())?.first()?.1, it))).collect();
        let right = chart.boxes.iter().filter_map(|it| Some(it.spot?[0])).max();
        let left = marks.iter().map(|it| it.0[0]).min().unwrap_or(0);
        marks.iter().fold(Edit::default(), |edit, ([x, y], token)| {
            let own = std::ops::Range::<usize>::from(token.text_range());
            edit.and(match right {
                Some(right) => {
                    let x = x.saturating_sub(left).saturating_add(right).saturating_add(GAP);
                    file.put(own, &mark([x, *y]))
                }
                None => file.put(own.start..file.next_line(own.end), ""),
            })
        })
    }
}
