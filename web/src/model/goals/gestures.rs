//! What the user does on the board and round it.

use glassmind::Point;
use glassmind_ide::edit::{
    BoxSort, Chart, Edit, MenuAction, MenuTarget, OpenScenario, Spot, StateBox,
};
use glassmind_lang::syntax::{NodeExt, Syntax};
use serde::Deserialize;

use crate::model::{Editor, EditorAnswer};

#[derive(Clone, Debug, PartialEq)]
pub enum GoalsChange {
    /// Shows a goal, after this many of those in the trail.
    Visit(usize, String),
    ShowMind,
    /// By the key of a kind or an actor.
    ChooseThinker(String),
    Deepen(bool),
    ShowCode(bool),
    Tidy,
    Board(BoardGesture),
}

/// Boxes and arrows go by their ids. `web/ts/board/drawing.ts` has the same type.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum BoardGesture {
    Select(Vec<String>),
    /// Selects an arrow, and goes to when it was last taken.
    Recall(String),
    /// A goal of the mind, or the first that a state runs.
    Open(String),
    Back,
    /// With where every box is.
    Place(Vec<(String, Spot)>),
    /// From a box, to another or to one that is yet to be chosen, with the pixel for the menu.
    Link(String, Option<String>, [f64; 2]),
    MoveHead(String, String),
    MoveTail(String, String),
    /// A line of the palette, and the box that it goes into.
    AddStep(String, Option<String>),
    /// The same on empty ground, with where every box is.
    AddState(String, Spot, Vec<(String, Spot)>),
    Copy,
    Cut,
    Paste,
    Delete,
}

impl Editor {
    pub(in crate::model) fn change_goals(&mut self, scenario: &OpenScenario, change: GoalsChange) {
        let shown = self.goals.shown.clone();
        let chart = shown.as_ref().and_then(|shown| shown.chart());
        match change {
            GoalsChange::Visit(kept, goal) => self.visit(kept, goal),
            GoalsChange::ShowMind => (self.goals.trail, self.goals.selection) = Default::default(),
            GoalsChange::ChooseThinker(key) => self.choose_thinker(key),
            GoalsChange::Deepen(is_deep) => self.goals.wants_deep = Some(is_deep),
            GoalsChange::ShowCode(shows_code) => self.goals.shows_code = shows_code,
            GoalsChange::Tidy => {
                chart.iter().for_each(|it| self.commit(scenario, &scenario.tidy_chart(it)));
            }
            GoalsChange::Board(BoardGesture::Select(ids)) => self.goals.selection = ids,
            GoalsChange::Board(BoardGesture::Back) => {
                self.goals.selection.clear();
                self.goals.trail.pop();
            }
            GoalsChange::Board(BoardGesture::Open(id)) => {
                let goal = match chart {
                    Some(chart) => chart.find(&id).and_then(|shown| first_goal(scenario, shown)),
                    None => scenario.goal(&id).map(|_| id),
                };
                goal.into_iter().for_each(|goal| self.visit(usize::MAX, goal));
            }
            GoalsChange::Board(gesture) => {
                match chart.and_then(|chart| self.on_chart(scenario, chart, gesture)) {
                    Some(Ok(edit)) => self.commit(scenario, &edit),
                    Some(Err(why)) => self.refuse(format!("Not changed: {why}.")),
                    None => {}
                }
            }
        }
    }

    /// The edit that a gesture makes, if it makes one.
    fn on_chart(
        &mut self,
        scenario: &OpenScenario,
        chart: &Chart,
        gesture: BoardGesture,
    ) -> Option<Result<Edit, String>> {
        use BoardGesture::*;
        if matches!(gesture, Copy | Cut) {
            let copied = scenario.copy_states(chart, &self.goals.selection);
            self.goals.clipping = copied.or(self.goals.clipping.take());
        }
        Some(match gesture {
            Recall(id) => {
                let (ticks, now) = (self.firings(chart, chart.arrow(&id)?), self.brief.mind.tick);
                let last = ticks.iter().rfind(|&&tick| tick <= now).or(ticks.first());
                self.answers.extend(last.map(|&tick| EditorAnswer::Seek(tick)));
                self.goals.selection = vec![id];
                return None;
            }
            Select(_) | Open(_) | Back | Copy => return None,
            _ if !chart.is_own => Err("a library goal has to be copied first".into()),
            Place(spots) => Ok(scenario.place_boxes(chart, &spots)),
            Link(from, to, [x, y]) => {
                let (from, anchor) = (chart.find(&from)?, Point::new(x, y));
                let action = match to {
                    Some(to) => scenario.join(from, chart.find(&to)?),
                    None => Ok(MenuAction::Ask(MenuTarget::LinkFrom(from.node.clone()))),
                };
                match action {
                    Ok(MenuAction::Ask(target)) => self.ask(scenario, target, anchor),
                    Ok(action) => self.take(scenario, action),
                    Err(why) => return Some(Err(why)),
                }
                return None;
            }
            MoveHead(arrow, to) => {
                scenario.move_head(chart, chart.arrow(&arrow)?, chart.find(&to)?)
            }
            MoveTail(arrow, to) => {
                scenario.move_tail(chart, chart.arrow(&arrow)?, chart.find(&to)?)
            }
            AddStep(code, onto) => {
                let onto = onto.and_then(|id| chart.find(&id));
                Ok(scenario.add_step(chart, &code, onto.filter(|it| it.runs_steps()), None))
            }
            AddState(code, spot, spots) => {
                let added = scenario.add_step(chart, &code, None, Some(spot));
                let has_states = chart.states().next().is_some();
                Ok(if has_states { scenario.place_boxes(chart, &spots).and(added) } else { added })
            }
            Paste => {
                let (edit, names) = scenario.paste_states(chart, self.goals.clipping.as_ref()?);
                self.goals.selection = names;
                Ok(edit)
            }
            Cut | Delete => {
                Ok(scenario.delete_parts(chart, &std::mem::take(&mut self.goals.selection)))
            }
        })
    }
}

fn first_goal(scenario: &OpenScenario, shown: &StateBox) -> Option<String> {
    let steps =
        shown.gist.iter().filter(|it| it.node.kind() == Syntax::Do && shown.sort == BoxSort::State);
    let mut names = steps.filter_map(|step| Some(step.node.child(Syntax::Name)?.to_string()));
    names.find(|name| scenario.goal(name).is_some())
}
