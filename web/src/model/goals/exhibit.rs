//! A chart or a mind that is only looked at, as in a lesson.

use std::rc::Rc;

use glassmind_ide::edit::{Discovery, OpenScenario};

use super::drawing;
use super::view::Subject;
use crate::model::live_mind::LiveMind;

pub struct Exhibit {
    subject: Subject,
    discoveries: Vec<Discovery>,
    /// As JSON, for the board.
    pub drawing: Rc<str>,
    pub lights: String,
}

impl Exhibit {
    pub fn of_goal(scenario: &OpenScenario, goal: &str) -> Option<Self> {
        let chart = scenario.chart(goal)?;
        let drawing = drawing::of_chart(&chart, false).into();
        let (discoveries, lights) = Default::default();
        Some(Self { subject: Subject::Chart(chart), discoveries, drawing, lights })
    }

    pub fn of_actor(scenario: &OpenScenario, live: &LiveMind) -> Option<Self> {
        Self::of_mind(scenario, live, Vec::new())
    }

    fn of_mind(
        scenario: &OpenScenario,
        live: &LiveMind,
        discoveries: Vec<Discovery>,
    ) -> Option<Self> {
        let thinkers = scenario.thinkers();
        let (body, _) =
            live.kinds.iter().find_map(|key| thinkers.iter().find(|it| *it.1 == **key))?;
        let mind = scenario.mind(&body.node, false, &discoveries);
        let drawing = drawing::of_mind(&mind, &live.actor, false).into();
        let subject = Subject::Mind { mind, is_deep: false };
        Some(Self { subject, discoveries, drawing, lights: String::new() })
    }

    /// Lights it. A mind first gains the goals that it is found to run.
    pub fn follow(&mut self, scenario: &OpenScenario, live: &LiveMind, runs_text: bool) {
        if let Subject::Mind { mind, .. } = &self.subject
            && runs_text
            && live.discover(mind, &mut self.discoveries)
            && let Some(grown) = Self::of_mind(scenario, live, self.discoveries.clone())
        {
            *self = grown;
        }
        self.lights = live.lights(Some(&self.subject), runs_text, &[]);
    }
}
