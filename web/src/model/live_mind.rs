//! What the page tells the Goals view of the actor that it watches, at the tick that is shown.

use glassmind::eval::Scope;
use glassmind::world::Stack;
use glassmind::{Body, EntityId};
use glassmind_lang::base::Text;
use glassmind_lang::base::words::fold;
use glassmind_lang::program::{PLAN, Value};
use glassmind_studio::debug::Probe;
use glassmind_studio::views::{self, Status};
use serde::{Deserialize, Serialize};

use super::turns::Way;
use super::{Model, View, is_npc};

#[derive(Default, Serialize, Deserialize)]
pub struct LiveMind {
    pub actor: Text,
    /// The keys of its kinds, its own first.
    pub kinds: Vec<Text>,
    pub tick: u64,
    pub stacks: Vec<LiveStack>,
    /// Each way that it has gone in the open goal, with the ticks at which it did.
    pub ways: Vec<(Way, Vec<u64>)>,
    pub last_way: Option<usize>,
    /// The input of each curve that is shown.
    pub inputs: Vec<Option<f64>>,
}

#[derive(Serialize, Deserialize)]
pub struct LiveStack {
    pub standing: Standing,
    /// Its score, or else for how long it has none. Empty for what runs `meanwhile`.
    pub figure: String,
    pub is_companion: bool,
    /// Its root first.
    pub frames: Vec<LiveFrame>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Standing {
    Running,
    Interrupted,
    Asleep,
    Cooling,
    Waiting,
}

#[derive(Serialize, Deserialize)]
pub struct LiveFrame {
    /// Or the action that is a stack's root.
    pub goal: Text,
    /// Empty for the plan.
    pub state: Text,
    /// Where in its file it is paused.
    pub at: Option<usize>,
}

impl Model {
    /// The selected actor if it has a mind of its own, or else the first NPC.
    pub(super) fn watched_actor(&self) -> Option<Body<'_>> {
        let thinks =
            |body: &Body| is_npc(body) || !self.reader().kind(body.id()).starters.is_empty();
        let selected = self.selected.and_then(|id| self.world().get(id)).filter(thinks);
        selected.or_else(|| self.world().entities().find(is_npc))
    }

    fn kind_keys(&self, actor: EntityId) -> Vec<Text> {
        let (reader, kind) = (self.reader(), self.reader().kind(actor));
        let mut keys = vec![kind.key.clone()];
        kind.lineage.iter().rev().for_each(|&id| keys.push(reader.program.kinds[id].key.clone()));
        keys
    }

    pub(super) fn select_kind(&mut self, key: &str) {
        let all =
            self.watched_actor().into_iter().chain(self.world().entities()).map(|body| body.id());
        let found = { all }.find(|&id| self.kind_keys(id).iter().any(|it| **it == *key));
        found.inspect(|&id| self.select(id));
    }

    pub(super) fn live_mind(&self) -> Option<LiveMind> {
        let actor = self.watched_actor().filter(|_| self.view == View::Goals)?.id();
        let inputs = self.editor.probes.iter().map(|probe| self.input_of(probe, actor)).collect();
        Some(LiveMind { inputs, ..self.mind_of(actor, &self.editor.goal) })
    }

    /// With the ways that it has gone in one goal.
    pub(super) fn mind_of(&self, actor: EntityId, goal: &str) -> LiveMind {
        let (reader, tick) = (self.reader(), self.world().tick());
        let (ways, last_way) = self.journal.turns.tally(actor, goal, tick);
        let (entity, mut stacks) = (reader.entity(actor), Vec::new());
        for view in views::stacks(reader, actor, self.trace.as_ref()) {
            let score = view.score.map(|score| score.total).unwrap_or_default();
            let (standing, mut figure) = match view.status {
                Status::Running => (Standing::Running, score),
                Status::Interrupted => (Standing::Interrupted, score),
                Status::Asleep(left) => (Standing::Asleep, left),
                Status::Cooling(left) => (Standing::Cooling, left),
                Status::Waiting | Status::Ended => (Standing::Waiting, score),
            };
            for stack in entity.mind.live().filter(|stack| stack.host().0 == view.id) {
                let is_companion = stack.companion().is_some();
                let figure = if is_companion { String::new() } else { std::mem::take(&mut figure) };
                stacks.push(LiveStack {
                    standing,
                    figure,
                    is_companion,
                    frames: self.frames(stack),
                });
            }
        }
        let (kinds, actor) = (self.kind_keys(actor), entity.name.clone());
        LiveMind { actor, kinds, tick, stacks, ways, last_way, inputs: Vec::new() }
    }

    fn frames(&self, stack: &Stack) -> Vec<LiveFrame> {
        let (program, mut frames) = (self.reader().program, Vec::new());
        for frame in &stack.frames {
            let goal = &program.goals[frame.goal];
            let section = &goal.sections[frame.state];
            let at = section.ops.get(frame.op).filter(|_| frame.started);
            let at = at.map(|op| op.span.bytes().start);
            frames.push(LiveFrame { goal: goal.name.clone(), state: section.name.clone(), at });
        }
        if frames.is_empty() {
            let goal = program.callee_name(stack.root).into();
            frames.push(LiveFrame { goal, state: Text::default(), at: None });
        }
        frames
    }

    /// None while a variable that it reads has no value.
    fn input_of(&self, probe: &Probe, actor: EntityId) -> Option<f64> {
        let (reader, mut locals) = (self.reader(), Vec::new());
        let stacks = &reader.entity(actor).mind.stacks;
        let place = stacks.iter().enumerate().find_map(|(index, stack)| {
            let mut goals = stack.frames.iter().map(|frame| &reader.program.goals[frame.goal]);
            Some((index, goals.position(|goal| *goal.name == self.editor.goal)?))
        });
        for name in probe.variables.iter().flatten() {
            let frame = place.map(|(index, depth)| &stacks[index].frames[depth])?;
            let goal = &reader.program.goals[frame.goal];
            let slots =
                [frame.state, PLAN].into_iter().flat_map(|it| goal.sections[it].slots.clone());
            let slot = slots.chain(0..goal.params.len()).find(|&slot| {
                fold(&goal.locals[slot].name) == *name && frame.locals[slot] != Value::Unset
            });
            locals.push(frame.locals[slot?].clone());
        }
        match probe
            .read_in_goal(self.world(), &Scope { me: Some(actor), locals: &locals, frame: place })
        {
            Some(Value::Number(input)) => Some(input),
            _ => None,
        }
    }
}
