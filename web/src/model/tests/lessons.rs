//! A lesson, with the tutor and its workers.

use glassmind::Point;
use glassmind_lang::map::Cell;
use glassmind_studio::lab::Bench;
use serde_json::{Value, json};

use super::{Action, Guest, LabAction, Page, carried};
use crate::model::{Batch, Desk, Study, Tutor, TutorAction};

const BARN: &str = include_str!("../../../../tests/formats/lesson-1-claims.md");
const LAMP: &str = include_str!("../../../../tests/formats/lesson-1.md");

struct Class {
    page: Page,
    tutor: Tutor,
}

fn report(batch: &Batch) -> LabAction {
    let mut bench = Bench::default();
    let parts = (0..batch.outcomes.len()).map(|part| (part, bench.run(&batch.job, part)));
    LabAction::Report(batch.id, parts.collect())
}

impl Class {
    fn at(text: &str, step: usize) -> Self {
        Self::on(Page::new(), text, step)
    }

    fn on(mut page: Page, text: &str, step: usize) -> Self {
        page.send(Action::Study(Study::Ask("owl".into(), Some(step))));
        page.send(Action::Study(Study::Arrive("owl".into(), Ok(text.into()))));
        let mut class = Self { page, tutor: Tutor::default() };
        class.settle();
        class
    }

    fn desk(&self) -> &Desk {
        self.tutor.desk.as_ref().unwrap()
    }

    fn send(&mut self, action: TutorAction) -> &mut Self {
        self.tutor.update(action);
        self.settle()
    }

    fn answer(&mut self, blank: &str, value: &str) -> &mut Self {
        self.send(TutorAction::Study(Study::Answer(blank.into(), value.into())))
    }

    fn settle(&mut self) -> &mut Self {
        let mut is_briefed = false;
        loop {
            let answers = carried(&self.tutor.take_answers());
            let work = self.tutor.desk.iter().flat_map(|desk| {
                let marks = desk.marking.running().map(report).map(TutorAction::Marked);
                marks.chain(desk.scout.lab.running().map(|it| TutorAction::Scout(report(it))))
            });
            let work = Vec::from_iter(work);
            if is_briefed && answers.is_empty() && work.is_empty() {
                return self;
            }
            answers.into_iter().for_each(|answer| _ = self.page.send(Action::Study(answer)));
            self.tutor.hear(carried(&self.page.brief_tutor()));
            work.into_iter().for_each(|action| self.tutor.update(action));
            is_briefed = true;
        }
    }

    fn reply(&mut self) -> Option<&str> {
        self.send(TutorAction::Check).desk().marking.verdict.as_ref().unwrap().reply.as_deref()
    }

    fn line_of(&self, label: &str) -> u32 {
        self.desk().step().controls().find(|control| control.label == label).unwrap().line
    }

    fn lights(&self, label: &str) -> Value {
        let exhibit = self.desk().exhibits.on_line(self.line_of(label)).unwrap();
        serde_json::from_str(&exhibit.lights).unwrap()
    }
}

#[test]
fn a_wrong_answer_gets_the_reply_of_those_that_fail_like_it() {
    let mut class = Class::at(BARN, 1);
    assert_eq!(class.reply(), Some("She never wakes."));
    assert!(class.answer("range", "3").desk().marking.verdict.is_none());
    assert_eq!(class.reply(), Some("She never wakes."));
    assert!(class.answer("waking", "when 1 < 2 goto staring").reply().unwrap().contains("nothing"));
    assert!(class.answer("waking", "when true goto hunting").reply().unwrap().contains("hunting"));
    assert_eq!(class.answer("waking", "when true goto sleep").reply(), None);
    assert!(!class.desk().sheet.passes[1]);
}

#[test]
fn what_is_being_typed_is_checked_and_a_failure_is_shown_without_the_tests() {
    let mut class = Class::at(BARN, 1);
    class.send(TutorAction::Check).send(TutorAction::Watch(0));
    assert_eq!(class.page.place("mouse"), (4.0, 1.0));
    assert!(class.page.lab.visit.is_some() && class.page.runs_draft());

    class.answer("range", "4").answer("waking", "when sees(m");
    class.send(TutorAction::Type("waking".into(), "when sees(mouse) goto staring".into()));
    assert!(class.desk().mistake.is_some());
    assert!(class.reply().is_none() && class.desk().sheet.passes[1]);
}

#[test]
fn a_restart_in_a_lesson_keeps_no_memory() {
    let mut class = Class::at(BARN, 1);
    let restarts = [Action::Reset, Action::Study(Study::Answer("range".into(), "3".into()))];
    for restart in restarts {
        class.page.send(Action::Study(Study::Press("bow".into()))).step(2);
        assert!(class.page.world().memories().is_some());
        assert_eq!(class.page.send(restart).world().memories(), None);
    }
}

#[test]
fn charts_are_lit_and_a_heat_map_is_drawn() {
    let mut class = Class::at(BARN, 0);
    class.page.step(3);
    assert_eq!(class.settle().lights("Her states")["boxes"][0]["id"], json!("dozing"));
    class.answer("range", "7").page.step(3);
    let lights = class.settle().lights("Her states");
    assert_eq!(lights["boxes"][0]["id"], json!("staring"));
    assert_eq!(lights["arrows"].as_array().unwrap().len(), 1);
    assert_eq!(class.lights("Her mind")["boxes"][0]["badge"], json!("running · 10"));

    let told = |class: &Class| class.page.tell_cell(Cell::new(4, 1));
    assert!(told(&class).ends_with("distance(place) is 3"), "{}", told(&class));
    assert!(!told(class.send(TutorAction::Study(Study::Heat(None)))).contains("distance"));
}

#[test]
fn a_way_is_drawn_and_watched_and_goes_with_a_change() {
    let mut class = Class::at(BARN, 0);
    class.send(TutorAction::Playtest(class.line_of("Get home")));
    assert_eq!(class.page.way_drawing().trails.len(), 1);
    let ticks = class.desk().scout.lab.survey.as_ref().unwrap().ways[0].way.ticks;
    class.send(TutorAction::Scout(LabAction::WatchWay(0))).page.step(ticks);
    assert!(class.page.place("mouse").0 <= 0.5);
    assert_eq!(class.desk().scout.lab.survey.as_ref().unwrap().effort, 300_000);
    assert!(class.answer("range", "3").page.lab.visit.is_none());
    assert!(class.page.way_drawing().trails.is_empty() && class.desk().scout.asked.is_none());
}

#[test]
fn a_click_paints_or_walks_and_the_bar_shows_where_there_is_something_to_take() {
    let mut class = Class::at(LAMP, 0);
    let mouse = Some(class.page.id("mouse"));
    assert_eq!(class.page.send(Action::Click(Point::new(7.0, 1.2), mouse)).selected, mouse);
    class.page.send(Action::Click(Point::new(7.0, 0.4), mouse)).step(10);
    assert!(class.page.draft.text().contains('#') && class.page.place("mouse") == (7.0, 1.0));
    class.send(TutorAction::Study(Study::Paint(false))).page.click(7.0, 2.0).step(20);
    assert_eq!(class.page.place("mouse"), (7.0, 2.0));

    assert!(!class.page.sitting().unwrap().shows_player_bar);
    assert!(Class::at(BARN, 0).page.sitting().unwrap().shows_player_bar);
}

#[test]
fn stored_answers_that_no_longer_fit_leave_the_step_working() {
    let page = Page::new();
    let attempt = json!({
        "answers": { "range": "40", "gone": "1", "waking": "when sees(cat) goto staring" },
        "hints": 9,
        "has_passed": true,
    });
    let record = json!({ "step": "Gone", "is_done": true, "attempts": { "Wake her": attempt } });
    let progress = json!({ "glassmind_progress": 1, "lessons": { "owl": record } });
    page.shelf.store("glassmind.lessons", Some(&progress.to_string()));
    let mut class = Class::on(page, BARN, 1);
    assert_eq!(class.desk().answers["range"], "2");
    assert_eq!(class.desk().mistake.as_ref().unwrap().0, "waking");
    assert!(class.desk().sheet.passes[1]);
    assert!(class.send(TutorAction::Study(Study::Solve)).page.runs_draft());
}

#[test]
fn a_text_that_has_strayed_from_its_step_is_kept_when_the_step_is_left() {
    let mut class = Class::at(LAMP, 0);
    class.send(TutorAction::Study(Study::Go(1)));
    assert!(class.page.collection.list().is_empty());
    let text = format!("{}\n// my note\n", class.page.draft.text());
    class.page.send(Action::Replace(text.clone()));
    class.send(TutorAction::Study(Study::Go(0)));
    let kept = Vec::from_iter(class.page.collection.list().into_iter().map(|it| it.1.project));
    assert_eq!(kept, [text.as_str().into()]);
}
