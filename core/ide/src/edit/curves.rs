//! The curves that a line reads, as points to drag.

use super::nodes::{bytes, enclosing};
use super::scenario::OpenScenario;
use super::splice::Edit;
use glassmind_lang::base::{Point, time, words::number};
use glassmind_lang::check::Home;
use glassmind_lang::program::builtins::Function;
use glassmind_lang::syntax::{CallNode, Node, NodeExt, Sort, Syntax};

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub list: Node,
    pub points: Vec<Point>,
    /// What it is a curve of, in plain words.
    pub input: String,
    /// An expression for its present input, and the goal's variables that this reads.
    pub reading: Option<(String, Vec<String>)>,
    pub is_own: bool,
}

impl OpenScenario {
    /// Those in some lines, and in the scenario's functions that they call.
    pub fn curves(&self, lines: &[Node]) -> Vec<Curve> {
        let (mut code, mut curves, mut read) = (lines.to_vec(), Vec::new(), 0);
        while let Some(next) = code.get(read).cloned() {
            read += 1;
            for node in next.descendants() {
                curves.extend(self.curve(&node));
                let called = self.checked.symbol(&node).and_then(|it| it.own()?.parent());
                let called = called.filter(|it| it.kind() == Syntax::Define && !code.contains(it));
                code.extend(called);
            }
        }
        curves
    }

    fn curve(&self, node: &Node) -> Option<Curve> {
        let call = CallNode::cast(node)?;
        let is_curve =
            matches!(self.checked.symbol(&call.name)?.home, Home::Function(Function::Curve));
        let ([input, points], true) = (&call.args[..], is_curve) else { return None };
        let list = match points.kind() {
            Syntax::Name => self.checked.symbol(points)?.declaration()?.child(Syntax::List)?,
            Syntax::List => points.clone(),
            _ => return None,
        };
        let coordinate = |it: Option<Node>| time::parse(&it?.to_string().replace(' ', ""));
        let point = |it: Node| {
            let it = Some(it).filter(|it| it.kind() == Syntax::Point)?;
            Some(Point::new(coordinate(it.first_child())?, coordinate(it.last_child())?))
        };
        Some(Curve {
            points: list
                .children()
                .map(point)
                .collect::<Option<Vec<_>>>()
                .filter(|it| !it.is_empty())?,
            input: self.wording().value(input),
            reading: self.reading_of(input),
            is_own: self.is_own(&list),
            list,
        })
    }

    /// In a `best`, the input is that of the item which would win now.
    fn reading_of(&self, input: &Node) -> Option<(String, Vec<String>)> {
        let (code, whole) = match enclosing(&input.parent()?, &[Syntax::Best]) {
            Some(best) => (format!("[{input} for {} in [({best})]][0]", best.first_child()?), best),
            None => (input.to_string(), input.clone()),
        };
        let mut variables = Vec::new();
        for symbol in whole.descendants().filter_map(|name| self.checked.symbol(&name)) {
            let Some(name) = symbol.declared().filter(|_| symbol.sort == Sort::Local) else {
                continue;
            };
            if !bytes(&whole).contains(&bytes(name).start) && !variables.contains(&name.key()) {
                enclosing(name, &[Syntax::Goal])?;
                variables.push(name.key());
            }
        }
        Some((code, variables))
    }

    /// A point stays between its neighbours. A number that does not change keeps its spelling.
    pub fn move_curve_point(&self, curve: &Curve, index: usize, to: Point) -> Edit {
        let Some(point) = curve.list.children().nth(index) else { return Edit::default() };
        let (old, to) = (curve.points[index], curve.allowed(index, to));
        let changes = point.children().zip([(old.x, to.x), (old.y, to.y)]);
        changes
            .filter(|(_, (old, new))| old != new)
            .fold(Edit::default(), |edit, (node, (_, new))| {
                edit.and(self.replace(&node, &number(new)))
            })
    }

    /// In the middle of its widest piece, so that its shape stays.
    pub fn add_curve_point(&self, curve: &Curve) -> Edit {
        let width = |index: &usize| curve.points[index + 1].x - curve.points[*index].x;
        let widest = (0..curve.points.len() - 1).max_by(|a, b| width(a).total_cmp(&width(b)));
        let new = widest.map_or(curve.points[0] + Point::new(1.0, 0.0), |index| {
            (curve.points[index] + curve.points[index + 1]) * 0.5
        });
        let before = curve.list.children().nth(widest.unwrap_or(0));
        let text = format!(", ({}, {})", number(new.x), number(new.y));
        before.map(|it| self.file(&it).insert(bytes(&it).end, &text)).unwrap_or_default()
    }

    /// Two points stay.
    pub fn remove_curve_point(&self, curve: &Curve, index: usize) -> Edit {
        let point = curve.list.children().nth(index).filter(|_| curve.points.len() > 2);
        let gone = point.and_then(|point| self.removable(&point));
        gone.map(|gone| self.file(&curve.list).replace_bytes(gone, "")).unwrap_or_default()
    }
}

impl Curve {
    /// Where a point goes when it is dragged to a place.
    pub fn allowed(&self, index: usize, to: Point) -> Point {
        let least = index.checked_sub(1).map_or(f64::MIN, |before| self.points[before].x);
        let most = self.points.get(index + 1).map_or(f64::MAX, |after| after.x);
        Point::new(if least < to.x && to.x < most { to.x } else { self.points[index].x }, to.y)
    }

    pub fn value_at(&self, input: f64) -> f64 {
        match self.points.iter().position(|point| point.x >= input) {
            Some(0) => self.points[0].y,
            Some(next) => {
                let (from, to) = (self.points[next - 1], self.points[next]);
                from.y + (to.y - from.y) * (input - from.x) / (to.x - from.x)
            }
            None => self.points[self.points.len() - 1].y,
        }
    }
}
