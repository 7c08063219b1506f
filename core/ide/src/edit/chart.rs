//! A goal as a state chart: its boxes and arrows, in plain words. The page lays them out.

use super::nodes::{bytes, enclosing};
use super::phrase::{Piece, Row};
use crate::comments::Spot;
use glassmind_lang::syntax::{Node, NodeExt, Syntax};

#[derive(Debug, PartialEq)]
pub struct Chart {
    pub name: String,
    pub comment: String,
    /// A library goal is only to be read, until it is copied.
    pub is_own: bool,
    /// The plan, then the states, then whichever other boxes an arrow needs.
    pub boxes: Vec<StateBox>,
    pub arrows: Vec<Arrow>,
    /// Each `pursue` line that starts it, and whose that is.
    pub pursuers: Vec<(String, Row)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoxSort {
    /// The plan of a goal that has states.
    Start,
    /// All of a goal that has none.
    Steps,
    State,
    /// Where the transitions that are in force in every state leave from.
    Any,
    Finish,
    Fail,
}

#[derive(Debug, PartialEq)]
pub struct StateBox {
    pub sort: BoxSort,
    /// The state, or else the goal.
    pub node: Node,
    /// A state's name, or else a word in brackets. It outlasts edits.
    pub id: String,
    pub title: String,
    pub heading: Vec<Piece>,
    pub rows: Vec<Row>,
    /// What it does. Its arrows say the rest.
    pub gist: Vec<Gist>,
    /// Whether the goal finishes after its last step, there being no line to say otherwise.
    pub runs_out: bool,
    pub repeats: bool,
    /// Where the user has put it.
    pub spot: Option<Spot>,
}

#[derive(Debug, PartialEq)]
pub struct Gist {
    pub node: Node,
    pub depth: usize,
    pub words: String,
    pub code: String,
    pub takes_time: bool,
}

#[derive(Debug, PartialEq)]
pub struct Arrow {
    /// It outlasts edits to all but its ends.
    pub id: String,
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub code: String,
    /// Its `goto`, `repeat`, `finish` or `fail`. None where the steps just run out.
    pub transition: Option<Node>,
    /// The line of its box that holds that.
    pub line: Option<Node>,
    pub is_failure: bool,
}

/// What a run knows of a change of state, or of a goal's end.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    /// Empty for the plan.
    pub from: &'a str,
    /// The id of a box.
    pub to: &'a str,
    /// The line that was taken, and how often the goal has the same words before it. A run does not
    /// name a line that has a delay, is in a handler, or ends the goal from a `when`.
    pub line: Option<(&'a str, usize)>,
}

impl BoxSort {
    /// What its id and its position are written with.
    pub fn word(self) -> &'static str {
        ["start", "start", "", "any", "finish", "fail"][self as usize]
    }

    pub fn id(self) -> String {
        format!("({})", self.word())
    }
}

impl StateBox {
    /// Whether a step can be added to it.
    pub fn runs_steps(&self) -> bool {
        matches!(self.sort, BoxSort::Start | BoxSort::Steps | BoxSort::State)
    }
}

impl Chart {
    pub fn goal(&self) -> &Node {
        &self.boxes[0].node
    }

    pub fn find(&self, id: &str) -> Option<&StateBox> {
        self.boxes.iter().find(|it| it.id == id)
    }

    pub fn arrow(&self, id: &str) -> Option<&Arrow> {
        self.arrows.iter().find(|it| it.id == id)
    }

    pub fn states(&self) -> impl Iterator<Item = &StateBox> {
        self.boxes.iter().filter(|it| it.sort == BoxSort::State)
    }

    /// The arrow of a passage, or each that it may have been.
    pub fn arrows_of(&self, passage: Passage) -> Vec<&Arrow> {
        let joins = |arrow: &&Arrow| {
            let from = &self.boxes[arrow.from];
            self.boxes[arrow.to].id == passage.to
                && match from.sort {
                    BoxSort::State => from.id == passage.from,
                    BoxSort::Any => true,
                    _ => passage.from.is_empty(),
                }
        };
        let joining = self.arrows.iter().filter(joins);
        let Some((text, earlier)) = passage.line else {
            return joining.filter(|it| it.named_line().is_none()).collect();
        };
        let mut alike: Vec<_> =
            joining.filter(|it| it.named_line().is_some_and(|line| line.text() == text)).collect();
        if alike.len() > 1 {
            let (whole, start) = (self.goal().to_string(), bytes(self.goal()).start);
            let rank = |line: Node| whole[..bytes(&line).start - start].matches(text).count();
            alike.retain(|it| it.named_line().map(rank) == Some(earlier));
        }
        alike
    }
}

impl Arrow {
    /// The line that a run names when it takes this arrow.
    fn named_line(&self) -> Option<Node> {
        let transition = self.transition.as_ref().filter(|it| !it.has("after"))?;
        match enclosing(transition, &[Syntax::When, Syntax::On, Syntax::Every]) {
            None => Some(transition.clone()),
            Some(when) if when.kind() == Syntax::When && transition.kind() == Syntax::Goto => {
                Some(when)
            }
            Some(_) => None,
        }
    }
}
