//! What the Goals view shows. It is worked out again only when the text or the choice changes.

use std::rc::Rc;

use glassmind_ide::edit::{BoxSort, Chart, Clipping, Curve, Declaration, Discovery, Mind};
use glassmind_lang::base::Text;
use glassmind_lang::syntax::{Node, NodeExt};

use super::drawing;
use crate::model::{Editor, EditorAnswer, Opened, View};

/// A mind with no more goals than this opens the library's too, unless the user says otherwise.
const SMALL_MIND: usize = 8;

#[derive(Default)]
pub struct GoalsView {
    /// The goals that it has gone through, each called by the one before. Empty for the mind.
    pub trail: Vec<String>,
    /// The key of the kind or actor that was chosen, for as long as the watched actor stays.
    pub(super) chosen: Option<String>,
    watched: Text,
    discoveries: Vec<Discovery>,
    /// The ids of boxes and arrows.
    pub selection: Vec<String>,
    pub clipping: Option<Clipping>,
    pub(super) wants_deep: Option<bool>,
    pub shows_code: bool,
    pub shown: Option<Rc<ShownGoals>>,
    /// Those of the selection.
    pub curves: Rc<Vec<Curve>>,
    made_for: Option<(Rc<ShownGoals>, Vec<String>)>,
    followed: Option<EditorAnswer>,
}

pub struct ShownGoals {
    basis: Basis,
    /// Every actor, crowd and kind of creature, with its key.
    pub thinkers: Vec<(Declaration, String)>,
    /// Whose mind it is, or is reached from.
    pub thinker: Option<(Declaration, String)>,
    pub subject: Subject,
    /// As JSON, for the board.
    pub drawing: Rc<str>,
}

pub enum Subject {
    Mind { mind: Mind, is_deep: bool },
    Chart(Chart),
}

#[derive(PartialEq)]
struct Basis {
    opened: Rc<Opened>,
    goal: Option<String>,
    /// The keys to look for a thinker by, in turn.
    keys: Vec<String>,
    discoveries: usize,
    wants_deep: Option<bool>,
    shows_code: bool,
}

impl PartialEq for ShownGoals {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl ShownGoals {
    fn new(basis: Basis, discoveries: &[Discovery]) -> Self {
        let scenario = &basis.opened.scenario;
        let thinkers = scenario.thinkers();
        let keyed = basis.keys.iter().find_map(|key| thinkers.iter().find(|it| it.1 == *key));
        let thinker = keyed.or(thinkers.iter().find(|it| !it.0.node.has("player"))).cloned();
        let mind = |is_deep| {
            thinker
                .as_ref()
                .map(|it| scenario.mind(&it.0.node, is_deep, discoveries))
                .unwrap_or_default()
        };
        let (subject, drawing) = match basis.goal.as_ref().and_then(|goal| scenario.chart(goal)) {
            Some(chart) => {
                let drawing = drawing::of_chart(&chart, basis.shows_code);
                (Subject::Chart(chart), drawing)
            }
            None => {
                let is_deep =
                    basis.wants_deep.unwrap_or_else(|| mind(true).aims.len() <= SMALL_MIND);
                let (mind, name) = (mind(is_deep), thinker.as_ref().map_or("", |it| &it.0.name));
                let drawing = drawing::of_mind(&mind, name, is_deep);
                (Subject::Mind { mind, is_deep }, drawing)
            }
        };
        Self { basis, thinkers, thinker, subject, drawing: drawing.into() }
    }

    pub fn chart(&self) -> Option<&Chart> {
        if let Subject::Chart(chart) = &self.subject { Some(chart) } else { None }
    }

    fn has(&self, id: &str) -> bool {
        match &self.subject {
            Subject::Chart(chart) => chart.find(id).is_some() || chart.arrow(id).is_some(),
            Subject::Mind { mind, .. } => mind.aim(id).is_some() || mind.motive(id).is_some(),
        }
    }

    /// The lines that the details of a box or an arrow show.
    fn lines(&self, id: &str) -> Vec<Node> {
        match &self.subject {
            Subject::Mind { mind, .. } => Vec::from_iter(mind.motive(id).map(|it| it.line.clone())),
            Subject::Chart(chart) => match chart.find(id) {
                Some(shown) => {
                    let shown = if shown.sort == BoxSort::Any { &chart.boxes[0] } else { shown };
                    let lines = shown.rows.iter().map(|row| row.node.clone());
                    lines
                        .filter(|line| line.ancestors().nth(2).as_ref() == Some(&shown.node))
                        .collect()
                }
                None => Vec::from_iter(chart.arrow(id).and_then(|it| it.line.clone())),
            },
        }
    }
}

impl Editor {
    pub(in crate::model) fn enter_goals(&mut self) {
        (self.goals.trail, self.goals.selection) = Default::default();
        let own = self.brief.mind.kinds.first();
        self.answers.extend(own.map(|key| EditorAnswer::SelectKind(key.to_string())));
    }

    /// Shows a goal, after this many of those in the trail. It is lit for someone who may run it.
    pub(in crate::model) fn visit(&mut self, kept: usize, goal: String) {
        self.let_go();
        let seen = self.goals.trail.iter().position(|seen| *seen == goal);
        self.goals.trail.truncate(kept.min(seen.unwrap_or(kept)));
        if let Some(opened) = self.opened() {
            let (scenario, discoveries) = (&opened.scenario, &self.goals.discoveries);
            let present = self.goals.shown.as_ref().and_then(|it| it.thinker.as_ref());
            let mut thinkers = scenario.thinkers();
            let first = thinkers.iter().position(|it| present.is_some_and(|own| own.1 == it.1));
            thinkers.rotate_left(first.unwrap_or(0));
            let runs_it = |it: &(Declaration, String)| {
                scenario.mind(&it.0.node, true, discoveries).aim(&goal).is_some()
            };
            thinkers.into_iter().find(runs_it).into_iter().for_each(|it| self.choose_thinker(it.1));
        }
        self.goals.trail.push(goal);
        self.goals.selection.clear();
        self.brief.view = View::Goals;
        self.answers.push(EditorAnswer::ShowGoals);
    }

    pub(super) fn choose_thinker(&mut self, key: String) {
        if self.goals.chosen.as_ref() != Some(&key) {
            self.goals.discoveries.clear();
        }
        self.answers.push(EditorAnswer::SelectKind(key.clone()));
        self.goals.chosen = Some(key);
    }

    /// Whether the watched actor is, or is of the kind of, the one whose mind is shown.
    pub fn watches_thinker(&self) -> bool {
        let thinker = self.goals.shown.as_ref().and_then(|shown| shown.thinker.as_ref());
        thinker.is_some_and(|it| self.brief.mind.kinds.iter().any(|key| **key == *it.1))
    }

    pub(in crate::model) fn redraw_goals(&mut self) {
        let Some(opened) = self.opened().filter(|_| self.brief.view == View::Goals) else { return };
        let (view, live) = (&mut self.goals, &self.brief.mind);
        if view.watched != live.actor {
            (view.watched, view.discoveries) = (live.actor.clone(), Vec::new());
            view.chosen.take_if(|key| live.kinds.iter().all(|it| **it != **key));
        }
        if view.shown.as_ref().is_some_and(|shown| shown.basis.opened != opened) {
            view.discoveries.clear();
            view.trail.retain(|goal| opened.scenario.goal(goal).is_some());
        }
        self.show_goals(&opened);
        if self.note_discoveries() {
            self.show_goals(&opened);
        }
        self.follow_selection(&opened);
    }

    fn show_goals(&mut self, opened: &Rc<Opened>) {
        let view = &mut self.goals;
        let kinds = self.brief.mind.kinds.iter().map(|key| key.to_string());
        let basis = Basis {
            opened: opened.clone(),
            goal: view.trail.last().cloned(),
            keys: view.chosen.iter().cloned().chain(kinds).collect(),
            discoveries: view.discoveries.len(),
            wants_deep: view.wants_deep,
            shows_code: view.shows_code,
        };
        if view.shown.as_ref().is_some_and(|shown| shown.basis == basis) {
            return;
        }
        let shown = Rc::new(ShownGoals::new(basis, &view.discoveries));
        let before = view.shown.replace(shown.clone());
        // A state that was renamed stays selected.
        if let Some((old, new)) = before.as_ref().and_then(|it| it.chart()).zip(shown.chart())
            && old.states().count() == new.states().count()
        {
            for id in view.selection.iter_mut().filter(|id| !shown.has(id)) {
                let same = old.states().zip(new.states()).find(|(old, _)| old.id == *id);
                *id = same.map(|(_, new)| new.id.clone()).unwrap_or_default();
            }
        }
        view.selection.retain(|id| shown.has(id));
    }

    /// Notes each running goal that the mind lacks, and says whether there was one.
    fn note_discoveries(&mut self) -> bool {
        let shown =
            self.goals.shown.clone().filter(|_| self.watches_thinker() && self.brief.runs_draft);
        let Some(Subject::Mind { mind, .. }) = shown.as_ref().map(|it| &it.subject) else {
            return false;
        };
        self.brief.mind.discover(mind, &mut self.goals.discoveries)
    }

    /// Finds the selection's curves, and tells the page what to report on.
    fn follow_selection(&mut self, opened: &Opened) {
        let view = &mut self.goals;
        let basis = view.shown.clone().map(|shown| (shown, view.selection.clone()));
        let Some((shown, selection)) = basis.as_ref().filter(|_| basis != view.made_for) else {
            return;
        };
        let lines = if let [only] = &selection[..] { shown.lines(only) } else { Vec::new() };
        view.curves = opened.scenario.curves(&lines).into();
        let readings = view.curves.iter().filter_map(|curve| curve.reading.clone()).collect();
        let goal = shown.chart().map(|chart| chart.name.clone()).unwrap_or_default();
        let follow = Some(EditorAnswer::Follow(goal, readings));
        if follow != view.followed {
            // What is at hand is about something else.
            (self.brief.mind.ways, self.brief.mind.inputs) = Default::default();
            self.answers.extend(follow.clone());
        }
        (view.followed, view.made_for) = (follow, basis);
    }
}
