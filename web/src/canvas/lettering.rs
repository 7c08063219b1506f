//! Keeps all the text of a frame apart. Whatever is placed first stays, and what follows gives way.
//! Everything here is in CSS pixels.

use std::cell::RefCell;

use glassmind::Point;

/// A rectangle that is spoken for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plot {
    pub centre: Point,
    pub size: Point,
}

impl Plot {
    fn overlaps(self, other: Self) -> bool {
        let (off, reach) = (self.centre - other.centre, (self.size + other.size) * 0.5);
        off.x.abs() < reach.x && off.y.abs() < reach.y
    }

    /// The closest point to `to` that is at least `inset` inside it.
    pub fn closest(self, to: Point, inset: Point) -> Point {
        let (off, half) = (to - self.centre, self.size * 0.5 - inset);
        self.centre + Point::new(off.x.min(half.x).max(-half.x), off.y.min(half.y).max(-half.y))
    }
}

#[derive(Default)]
pub struct Lettering {
    view: Point,
    /// Nothing may cross these.
    texts: RefCell<Vec<Plot>>,
    /// Text keeps off these, but a bubble's tail may pass over them.
    bodies: RefCell<Vec<Plot>>,
}

/// The ways in which a bubble may lie from its speaker, and how far, the best first.
const HEADINGS: [f64; 8] = [90.0, 55.0, 125.0, 10.0, 170.0, -40.0, -140.0, -90.0];
const TAILS: [f64; 5] = [7.0, 22.0, 40.0, 62.0, 90.0];
const TAIL_WIDTH: f64 = 5.0;

impl Lettering {
    /// `covered` is what the page has put over the canvas.
    pub fn new(view: Point, covered: &[Plot]) -> Self {
        Self { view, texts: covered.to_vec().into(), bodies: RefCell::default() }
    }

    pub fn reserve(&self, centre: Point, size: Point) {
        self.texts.borrow_mut().push(Plot { centre, size });
    }

    pub fn reserve_body(&self, centre: Point, radius: f64) {
        self.bodies.borrow_mut().push(Plot { centre, size: Point::new(radius, radius) * 2.0 });
    }

    fn is_free(&self, plot: Plot) -> bool {
        is_clear(&self.texts, plot) && is_clear(&self.bodies, plot)
    }

    /// Moves it until the edges of the view do not cut it.
    fn in_view(&self, centre: Point, size: Point) -> Plot {
        let view = Plot { centre: self.view * 0.5, size: self.view };
        Plot { centre: view.closest(centre, size * 0.5 + Point::new(2.0, 2.0)), size }
    }

    /// Takes the first of some places that is in view and free.
    pub fn place(&self, spots: &[Point], size: Point) -> Option<Point> {
        let is_seen =
            |at: &&Point| (0.0..self.view.x).contains(&at.x) && (0.0..self.view.y).contains(&at.y);
        let mut plots = spots.iter().filter(is_seen).map(|&at| self.in_view(at, size));
        let centre = plots.find(|&plot| self.is_free(plot))?.centre;
        self.reserve(centre, size);
        Some(centre)
    }

    /// Takes room for a bubble and its tail. `tip` says where a tail with a heading would end. Gives
    /// the bubble's middle, and the tail's root and tip.
    pub fn place_bubble(&self, size: Point, tip: &dyn Fn(f64) -> Point) -> Option<[Point; 3]> {
        for (length, heading) in TAILS.into_iter().flat_map(|it| HEADINGS.map(|to| (it, to))) {
            let (tip, way) = (tip(heading), Point::default().offset(heading, 1.0));
            let lean = |share: f64, side: f64| (1.3 * share).clamp(-1.0, 1.0) * side / 2.0;
            let centre = tip + way * length + Point::new(lean(way.x, size.x), lean(way.y, size.y));
            let bubble = self.in_view(centre, size + Point::new(4.0, 4.0));
            let root = bubble.closest(tip, Point::new(11.0, 8.0));
            let steps = (root.distance(tip) / TAIL_WIDTH).ceil();
            let mut tail = (1..=steps as u32).map(|step| Plot {
                centre: tip + (root - tip) * (f64::from(step) / steps),
                size: Point::new(TAIL_WIDTH, TAIL_WIDTH),
            });
            let pieces = tail.clone();
            if self.is_free(bubble) && tail.all(|piece| is_clear(&self.texts, piece)) {
                self.texts.borrow_mut().extend(pieces.chain([bubble]));
                return Some([bubble.centre, root, tip]);
            }
        }
        None
    }
}

fn is_clear(taken: &RefCell<Vec<Plot>>, plot: Plot) -> bool {
    !taken.borrow().iter().any(|other| other.overlaps(plot))
}

/// Lines end between words, or between the signs of a script that is written without spaces.
pub fn wrap(text: &str, fits: &dyn Fn(&str) -> bool) -> Vec<String> {
    let may_end =
        |letter: char| letter.is_whitespace() || ('\u{3000}'..'\u{a000}').contains(&letter);
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.trim().split_inclusive(may_end) {
        if !line.is_empty() && !fits([&line, word].concat().trim_end()) {
            lines.push(std::mem::take(&mut line).trim_end().into());
        }
        line += word;
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_huddle_everyone_is_heard_and_no_tail_crosses_a_bubble() {
        let (lettering, size) =
            (Lettering::new(Point::new(800.0, 600.0), &[]), Point::new(150.0, 39.0));
        let speakers =
            [(400.0, 300.0), (424.0, 300.0), (400.0, 324.0), (376.0, 310.0), (10.0, 10.0)];
        let speakers = speakers.map(|(x, y)| Point::new(x, y));
        speakers.iter().for_each(|&at| lettering.reserve_body(at, 8.0));
        let placed =
            speakers.map(|at| lettering.place_bubble(size, &|to| at.offset(to, 11.0)).unwrap());
        for (index, &[centre, root, tip]) in placed.iter().enumerate() {
            assert!(centre.x >= size.x / 2.0 && centre.y >= size.y / 2.0);
            for other in placed.iter().enumerate().filter(|it| it.0 != index) {
                let other = Plot { centre: other.1[0], size };
                assert!(!other.overlaps(Plot { centre, size }));
                let mut tail = (0..=50).map(|step| tip + (root - tip) * (f64::from(step) / 50.0));
                assert!(
                    tail.all(|centre| !other.overlaps(Plot { centre, size: Point::default() }))
                );
            }
        }
    }

    #[test]
    fn a_label_takes_the_first_free_spot_or_none() {
        let (lettering, size) =
            (Lettering::new(Point::new(99.0, 99.0), &[]), Point::new(40.0, 10.0));
        let spots = [Point::new(50.0, 50.0), Point::new(60.0, 55.0), Point::new(0.0, 80.0)];
        let placed = [(); 3].map(|()| lettering.place(&spots, size));
        assert_eq!(placed, [Some(spots[0]), Some(Point::new(22.0, 80.0)), None]);
    }

    #[test]
    fn lines_never_end_inside_a_word() {
        let fits = |line: &str| line.chars().count() <= 7;
        assert_eq!(
            wrap("a medium extraordinary cat", &fits),
            ["a", "medium", "extraordinary", "cat"]
        );
        assert_eq!(wrap("止まれ、そこにいるのは誰だ", &fits), ["止まれ、そこに", "いるのは誰だ"]);
    }
}
