//! A step's charts and minds. They are drawn again only when the text changes.

use glassmind::Program;
use glassmind_ide::edit::OpenScenario;
use glassmind_studio::lessons::{Step, Widget};

use super::briefs::Sheet;
use crate::model::Exhibit;

#[derive(Default)]
pub struct Exhibits {
    text: String,
    /// The last text that compiled.
    scenario: Option<OpenScenario>,
    /// Each with its line in the lesson.
    shown: Vec<(u32, Exhibit)>,
}

impl Exhibits {
    pub fn on_line(&self, line: u32) -> Option<&Exhibit> {
        self.shown.iter().find(|shown| shown.0 == line).map(|shown| &shown.1)
    }

    pub(super) fn follow(&mut self, step: &Step, sheet: &Sheet) {
        if !sheet.minds.is_empty() && self.text != sheet.text {
            self.text.clone_from(&sheet.text);
            let program = Program::compile(&sheet.text).ok();
            // A stored answer may be unfinished.
            let given = || self.scenario.is_none().then(|| step.compile(&step.given).ok())?;
            if let Some(program) = program.or_else(given) {
                (self.scenario, self.shown) = (Some(OpenScenario::new(program)), Vec::new());
            }
        }
        let Some(scenario) = &self.scenario else { return };
        let is_exhibit = |it: &Widget| matches!(it, Widget::Chart { .. } | Widget::Mind { .. });
        for (control, live) in step.controls().filter(|it| is_exhibit(&it.widget)).zip(&sheet.minds)
        {
            if self.shown.iter().all(|shown| shown.0 != control.line) {
                let exhibit = match &control.widget {
                    Widget::Chart { goal } => Exhibit::of_goal(scenario, goal),
                    _ => Exhibit::of_actor(scenario, live),
                };
                self.shown.extend(exhibit.map(|exhibit| (control.line, exhibit)));
            }
            for (_, exhibit) in self.shown.iter_mut().filter(|shown| shown.0 == control.line) {
                exhibit.follow(scenario, live, sheet.runs_text);
            }
        }
    }
}
