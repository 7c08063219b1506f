//! What the page tells the tutor and the syllabus.

use glassmind_lang::base::FileId;
use glassmind_lang::program::Value;
use glassmind_studio::debug::Probe;
use glassmind_studio::lessons::{Answers, Widget};
use glassmind_studio::views;
use serde::{Deserialize, Serialize};

use super::Sitting;
use super::sweep::Sweep;
use crate::model::live_mind::LiveMind;
use crate::model::{Model, View};

#[derive(Serialize, Deserialize)]
pub struct TutorBrief {
    /// A lesson to read.
    pub unread: Option<String>,
    pub index: Option<String>,
    /// None while no lesson is on show.
    pub sheet: Option<Sheet>,
}

/// The open step.
#[derive(Default, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    pub markdown: String,
    pub position: usize,
    /// For each step, whether its challenge has been passed.
    pub passes: Vec<bool>,
    /// How many hints have been shown.
    pub hints: usize,
    pub answers: Answers,
    pub is_astray: bool,
    /// Why progress is not being kept.
    pub unkept: Option<String>,
    /// The open scenario.
    pub text: String,
    /// The offsets in it that the selected actor has got to.
    pub running: Vec<usize>,
    /// One for each of the step's watches.
    pub gauges: Vec<Gauge>,
    pub search: Option<Result<SearchStatus, String>>,
    /// One for each of the step's charts and minds.
    pub minds: Vec<LiveMind>,
    /// Whether the world runs `text`.
    pub runs_text: bool,
    /// The expression that is drawn as a heat map.
    pub heat: Option<String>,
    /// Whether a click on the ground paints. None if there is no player for it to steer.
    pub is_painting: Option<bool>,
    /// The stamp of the ways that are drawn.
    pub drawn: u64,
}

/// What a watch shows.
#[derive(Serialize, Deserialize)]
pub enum Gauge {
    Truth(bool),
    Words(String),
    Problem(String),
}

#[derive(Serialize, Deserialize)]
pub struct SearchStatus {
    pub steps: usize,
    pub total: usize,
    /// Of the route, once it is found.
    pub cost: Option<f64>,
    /// The cost and the estimate of the cell that is expanded next.
    pub next: Option<(f64, f64)>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SyllabusBrief {
    pub index: Option<Result<String, String>>,
    /// Why the last lesson did not open.
    pub problem: Option<String>,
    pub open: Option<String>,
    /// The lessons that have been started, and whether each is done.
    pub started: Vec<(String, bool)>,
}

impl Model {
    pub fn brief_tutor(&self) -> TutorBrief {
        TutorBrief {
            unread: self.course.unread.as_ref().map(|unread| unread.1.clone()),
            index: self.course.index.clone().and_then(Result::ok),
            sheet: self.sitting().filter(|_| self.view == View::Run).map(|it| self.sheet(it)),
        }
    }

    pub fn brief_syllabus(&self) -> SyllabusBrief {
        let lessons = self.progress().lessons;
        SyllabusBrief {
            index: self.course.index.clone(),
            problem: self.course.problem.clone(),
            open: self.sitting().map(|sitting| sitting.name.clone()),
            started: lessons.iter().map(|(name, record)| (name.clone(), record.is_done)).collect(),
        }
    }

    fn sheet(&self, sitting: &Sitting) -> Sheet {
        let actor = self.selected.filter(|_| self.runs_draft());
        let spans = actor.into_iter().flat_map(|actor| views::paused_at(self.reader(), actor));
        Sheet {
            name: sitting.name.clone(),
            markdown: sitting.markdown.clone(),
            position: sitting.position,
            passes: sitting.lesson.steps.iter().map(|it| sitting.record.has_passed(it)).collect(),
            hints: sitting.attempt().map_or(0, |attempt| attempt.hints),
            answers: sitting.answers.clone(),
            is_astray: sitting.is_astray,
            unkept: self.course.unkept.clone(),
            text: self.draft.text().into(),
            running: spans
                .filter(|it| it.file == FileId::SCENARIO)
                .map(|it| it.bytes().start)
                .collect(),
            gauges: sitting.probes.iter().map(|probe| self.gauge(probe)).collect(),
            search: sitting.sweep.as_ref().map(|sweep| self.search_status(sweep)),
            minds: sitting.step().controls().filter_map(|it| self.exhibited(&it.widget)).collect(),
            runs_text: self.runs_draft(),
            heat: sitting.heat.as_ref().map(|probe| probe.text.clone()),
            is_painting: self.player().map(|_| sitting.is_painting),
            drawn: sitting.drawing.stamp,
        }
    }

    /// What lights a chart or a mind.
    fn exhibited(&self, widget: &Widget) -> Option<LiveMind> {
        let (body, goal) = match widget {
            Widget::Chart { goal } => (self.watched_actor(), &**goal),
            Widget::Mind { actor } => (self.world().entity(actor), ""),
            _ => return None,
        };
        Some(body.map(|body| self.mind_of(body.id(), goal)).unwrap_or_default())
    }

    fn gauge(&self, probe: &Probe) -> Gauge {
        match probe.read(self.world(), self.selected) {
            Ok(Value::Bool(truth)) => Gauge::Truth(truth),
            Ok(value) => Gauge::Words(self.reader().describe().plain(&value)),
            Err(why) => Gauge::Problem(why.to_string()),
        }
    }

    fn search_status(&self, sweep: &Sweep) -> Result<SearchStatus, String> {
        let (search, total) = sweep.now(self.world())?;
        let next = search.next().map(|cell| search.marks[&cell]).map(|it| (it.cost, it.estimate));
        Ok(SearchStatus { steps: search.expanded.len(), total, cost: search.cost(), next })
    }
}
