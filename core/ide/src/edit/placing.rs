//! Where the user has put the boxes of a chart. A comment above each state holds its position, so
//! that it goes wherever the state does, and one above the goal holds those of its other boxes.

use super::chart::{BoxSort, Chart};
use super::nodes::bytes;
use super::scenario::OpenScenario;
use super::splice::Edit;
use crate::comments::{MARK, Spot, mark_of};
use glassmind_lang::base::Project;
use glassmind_lang::syntax::Node;

pub fn mark(spot: Spot) -> String {
    format!("{MARK}{} {}", spot[0], spot[1])
}

impl OpenScenario {
    /// The boxes go by their ids. Any other keeps the position that it has.
    pub fn place_boxes(&self, chart: &Chart, spots: &[(String, Spot)]) -> Edit {
        let (mut edit, mut others) = (Edit::default(), Vec::new());
        for shown in &chart.boxes {
            let spot = spots.iter().find(|it| it.0 == shown.id).map(|it| it.1).or(shown.spot);
            match (spot, shown.sort) {
                (None, _) => {}
                (Some(spot), BoxSort::State) => {
                    edit = edit.and(self.mark(&shown.node, &mark(spot)));
                }
                (Some([x, y]), sort) => others.push(format!("{} {x} {y}", sort.word())),
            }
        }
        if others.is_empty() {
            return edit;
        }
        edit.and(self.mark(chart.goal(), &format!("{MARK}{}", others.join(", "))))
    }

    /// Leaves every box to the layout again.
    pub fn tidy_chart(&self, chart: &Chart) -> Edit {
        let states = chart.states().map(|state| &state.node);
        states.fold(self.unmark(chart.goal()), |edit, state| edit.and(self.unmark(state)))
    }

    fn mark(&self, node: &Node, comment: &str) -> Edit {
        let (file, start) = (self.file(node), bytes(node).start);
        let indent = file.indent(start);
        match mark_of(node) {
            Some(old) => file.put(old.text_range().into(), comment),
            None if file.starts_line(node) => file.insert(start, &format!("{comment}\n{indent}")),
            None => {
                let (gap, tab) = (file.text[..start].trim_end_matches(' ').len(), self.tab());
                let is_nested = node.ancestors().nth(2).is_some();
                let indent = [indent, if is_nested { tab } else { "" }].concat();
                file.put(gap..start, &format!("\n{indent}{comment}\n{indent}"))
            }
        }
    }

    pub(super) fn unmark(&self, node: &Node) -> Edit {
        let Some(old) = mark_of(node) else { return Edit::default() };
        let (file, own) = (self.file(node), std::ops::Range::<usize>::from(old.text_range()));
        let line = file.line_start(own.start);
        let is_alone = file.text[line..own.start].trim().is_empty();
        file.put(if is_alone { line..file.next_line(own.end) } else { own }, "")
    }
}

/// Whether two texts differ, and only in where their boxes are.
pub fn only_moves_boxes(before: &Project, after: &Project) -> bool {
    fn code(text: &str) -> impl Iterator<Item = &str> {
        text.lines().filter(|line| !line.trim_start().starts_with(MARK))
    }
    let mut pairs = before.files().zip(after.files());
    before != after
        && before.files().len() == after.files().len()
        && pairs.all(|(old, new)| old.0 == new.0 && code(old.1).eq(code(new.1)))
}
