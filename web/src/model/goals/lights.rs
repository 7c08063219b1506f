//! What the run lights on the board.

use glassmind_ide::edit::{Arrow, Chart, Discovery, Mind, Passage, bytes};
use glassmind_lang::base::Sorting;
use serde::Serialize;

use super::drawing::{json, lines_in, tie_id};
use super::view::Subject;
use crate::model::Editor;
use crate::model::live_mind::{LiveFrame, LiveMind, LiveStack, Standing};
use crate::model::turns::Way;

/// For how many ticks the arrow that ended a goal stays lit, if the goal begins again.
const AFTERGLOW: u64 = 10;

#[derive(Default, Serialize)]
struct Lights<'a> {
    /// The first of an id counts.
    boxes: Vec<Light>,
    arrows: Vec<String>,
    selection: &'a [String],
}

#[derive(Serialize)]
struct Light {
    id: String,
    tone: &'static str,
    badge: String,
    /// The line at which it is paused.
    line: Option<usize>,
}

impl LiveStack {
    fn tone(&self) -> &'static str {
        ["running", "suspended", "asleep", "asleep", "waiting"][self.standing as usize]
    }

    fn word(&self) -> &'static str {
        ["running", "suspended", "asleep", "cooling down", "waiting"][self.standing as usize]
    }
}

fn arrows_of<'a>(chart: &'a Chart, way: &Way) -> Vec<&'a Arrow> {
    let line = (!way.line.is_empty()).then_some((&*way.line, way.rank));
    chart.arrows_of(Passage { from: &way.from, to: &way.to, line })
}

impl Editor {
    /// Where in a chart's file the watched actor is paused.
    pub fn paused_at(&self, chart: &Chart) -> Option<usize> {
        self.brief.mind.frame_in(chart)?.1.at.filter(|_| self.brief.runs_draft)
    }

    /// The ticks at which the watched actor has taken an arrow, in order.
    pub fn firings(&self, chart: &Chart, arrow: &Arrow) -> Vec<u64> {
        let is_it = |way: &Way| arrows_of(chart, way).iter().any(|it| it.id == arrow.id);
        let ways = self.brief.mind.ways.iter().filter(|it| is_it(&it.0));
        let mut ticks: Vec<_> = ways.flat_map(|it| it.1.iter().copied()).collect();
        ticks.order();
        ticks
    }

    /// As JSON, for the board.
    pub fn lights(&self) -> String {
        let subject = self.goals.shown.as_ref().map(|shown| &shown.subject);
        let subject =
            subject.filter(|it| matches!(it, Subject::Chart(_)) || self.watches_thinker());
        self.brief.mind.lights(subject, self.brief.runs_draft, &self.goals.selection)
    }
}

impl LiveMind {
    /// The running one first.
    fn ranked_stacks(&self) -> Vec<&LiveStack> {
        let mut stacks: Vec<_> = self.stacks.iter().collect();
        stacks.order_by_key(|stack| stack.standing);
        stacks
    }

    fn frame_in(&self, chart: &Chart) -> Option<(&LiveStack, &LiveFrame)> {
        self.ranked_stacks().into_iter().find_map(|stack| {
            Some((stack, stack.frames.iter().rfind(|frame| *frame.goal == chart.name)?))
        })
    }

    /// A line is lit only if the world runs the text that is drawn.
    pub(super) fn lights(
        &self,
        subject: Option<&Subject>,
        runs_text: bool,
        selection: &[String],
    ) -> String {
        let mut lights = Lights { selection, ..Lights::default() };
        match subject {
            Some(Subject::Chart(chart)) => self.light_chart(chart, runs_text, &mut lights),
            Some(Subject::Mind { mind, .. }) => self.light_mind(mind, &mut lights),
            None => {}
        }
        json(&lights)
    }

    /// Notes each running goal that a mind lacks, and says whether there was one.
    pub(super) fn discover(&self, mind: &Mind, discoveries: &mut Vec<Discovery>) -> bool {
        let known = discoveries.len();
        for stack in self.stacks.iter().filter(|stack| !stack.is_companion) {
            let mut caller = None;
            for goal in stack.frames.iter().map(|frame| frame.goal.to_string()) {
                let discovery = (caller.replace(goal.clone()), goal);
                if mind.aim(&discovery.1).is_none() && !discoveries.contains(&discovery) {
                    discoveries.push(discovery);
                }
            }
        }
        discoveries.len() > known
    }

    fn light_chart(&self, chart: &Chart, runs_text: bool, lights: &mut Lights) {
        let last = self.last_way.and_then(|index| self.ways.get(index));
        let frame = self.frame_in(chart);
        // A goal that was cut short, or has long since begun again, has left its last arrow behind.
        let holds = |(way, ticks): &&(Way, Vec<u64>)| match frame {
            Some((_, frame)) if frame.state == way.to => true,
            Some(_) if !ticks.iter().any(|&it| (it..it + AFTERGLOW).contains(&self.tick)) => false,
            _ => way.to.starts_with('('),
        };
        let arrows = last.filter(holds).map(|it| arrows_of(chart, &it.0));
        lights.arrows.extend(arrows.into_iter().flatten().map(|arrow| arrow.id.clone()));
        let Some((stack, frame)) = frame else { return };
        let shown =
            if frame.state.is_empty() { chart.boxes.first() } else { chart.find(&frame.state) };
        lights.boxes.extend(shown.map(|shown| Light {
            id: shown.id.clone(),
            tone: stack.tone(),
            badge: stack.word().into(),
            line: frame.at.filter(|_| runs_text).and_then(|at| {
                lines_in(chart, shown).iter().rposition(|line| bytes(&line.node).contains(&at))
            }),
        }));
    }

    fn light_mind(&self, mind: &Mind, lights: &mut Lights) {
        let light = |id: &str, tone, badge| Light { id: id.into(), tone, badge, line: None };
        let stacks = self.ranked_stacks();
        let running = stacks.iter().filter(|stack| stack.standing == Standing::Running);
        let path: Vec<_> = running.flat_map(|stack| &stack.frames).map(|it| &*it.goal).collect();
        for stack in stacks.iter().filter(|stack| !stack.is_companion) {
            let (root, badge) =
                (&*stack.frames[0].goal, format!("{} · {}", stack.word(), stack.figure));
            let tone = if path.contains(&root) { "running" } else { stack.tone() };
            lights.boxes.push(light(root, tone, badge.trim_end_matches([' ', '·']).into()));
        }
        lights.boxes.extend(path.iter().map(|goal| light(goal, "running", String::new())));
        for stack in stacks.iter().filter(|stack| stack.standing == Standing::Running) {
            let root = &*stack.frames[0].goal;
            let calls =
                stack.frames.windows(2).map(|pair| tie_id(&pair[0].goal, &pair[1].goal, ""));
            lights.arrows.extend(calls);
            let mut motives = mind.motives.iter().filter(|it| mind.aims[it.aim].name == root);
            if stack.is_companion {
                lights.arrows.extend(path.iter().map(|owner| tie_id(owner, root, "meanwhile")));
            } else if let (Some(only), None) = (motives.next(), motives.next()) {
                lights.arrows.push(tie_id(&only.id, root, ""));
            }
        }
    }
}
