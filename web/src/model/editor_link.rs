//! What the page tells the Map and Goals views, and what it does with the answers.

use glassmind::world::{Frame, Stack};
use glassmind::{Body, EntityId, Point, Project};
use glassmind_ide::edit::Stroke;
use glassmind_lang::base::Text;
use glassmind_lang::map::Cell;
use serde::{Deserialize, Serialize};

use super::{Action, Model, Tracing, Turn, View, is_npc};

#[derive(Default)]
pub struct EditorLink {
    /// None until the editor has come.
    pub tracing: Option<Tracing>,
    /// For the next brief.
    gestures: Vec<EditorGesture>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct EditorBrief {
    pub view: View,
    /// The draft.
    pub project: Project,
    pub runs_draft: bool,
    /// The selected NPC, or else the first.
    pub npc: Option<String>,
    /// The goals at the roots of the selected actor's stacks.
    pub pursued: Vec<String>,
    /// By goal. The first of a name counts.
    pub lit: Vec<(Text, Lit)>,
    pub gestures: Vec<EditorGesture>,
}

/// What the selected actor is doing in a goal.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Lit {
    /// By name, which is empty for the plan.
    pub state: Option<String>,
    /// Whether another goal has control for now.
    pub is_waiting: bool,
    /// Where in the text it is paused.
    pub at: Option<usize>,
    pub turn: Option<Turn>,
}

/// What the user does to the editor outside its panels: on the map, or with a key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EditorGesture {
    /// With how many cells away a handle is still hit, and the bodies that near.
    Press(Point, f64, Vec<(String, Point)>),
    Move(Point),
    Lift,
    Abandon,
    ChooseRoom(Option<String>),
    DuplicateChosen,
    DeleteChosen,
    PutToolDown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EditorAnswer {
    Trace(Box<Tracing>),
    /// It has compiled.
    Rewrite {
        project: Project,
        is_dragging: bool,
    },
    /// Ends a drag.
    Settle,
    Select(String),
    /// With the actors and kinds that pursue the shown goal.
    SelectPursuer(Vec<String>),
    ShowGoals,
    ShowError,
    Apply,
    Undo,
    UpdateLevel,
    Complain(String),
}

impl Model {
    pub fn is_editing_visually(&self) -> bool {
        matches!(self.view, View::Map | View::Goals)
    }

    pub fn tracing(&self) -> Option<&Tracing> {
        self.editor.tracing.as_ref().filter(|_| self.is_editing_visually())
    }

    pub fn drawing_prompt(&self) -> Option<&str> {
        self.tracing()?.prompt.as_deref()
    }

    /// Whether a press anywhere on the map draws or picks.
    pub fn is_drawing(&self) -> bool {
        self.drawing_prompt().is_some()
    }

    /// None if a press here is for selecting or panning, and not the editor's.
    pub fn editor_press(&self, at: Point, reach: f64) -> Option<EditorGesture> {
        let (tracing, mut bodies) = (self.tracing()?, Vec::new());
        for body in self.reader().state.entities.present().filter(|body| body.is_on_map()) {
            if body.position.distance(at) <= reach
                && tracing.placed.iter().any(|it| **it == *body.name)
            {
                bodies.push((body.name.to_string(), body.position));
            }
        }
        let hits = !bodies.is_empty() || tracing.targets.iter().any(|it| it.distance(at) <= reach);
        (hits || self.is_drawing()).then_some(EditorGesture::Press(at, reach, bodies))
    }

    pub(super) fn tell_editor(&mut self, gesture: EditorGesture) {
        if self.editor.tracing.is_some() {
            self.editor.gestures.push(gesture);
        }
    }

    /// A click that hit no handle chooses the smallest room there.
    pub(super) fn click_to_choose(&mut self, at: Point, body: Option<EntityId>) {
        body.inspect(|&id| self.select(id));
        let reader = self.reader();
        let room = reader.program.room_at(Cell::of(at));
        let name = room.map(|room| reader.program.rooms[room].name.to_string());
        self.tell_editor(EditorGesture::ChooseRoom(name));
    }

    pub fn brief_editor(&mut self) -> EditorBrief {
        let mut brief = EditorBrief {
            view: self.view,
            project: self.draft.project.clone(),
            runs_draft: self.runs_draft(),
            gestures: std::mem::take(&mut self.editor.gestures),
            ..EditorBrief::default()
        };
        let npc = self.selected_npc().or_else(|| self.world().entities().find(is_npc));
        brief.npc = npc.map(|body| body.name().into());
        if let Some(actor) = self.selected.filter(|_| self.is_editing_visually()) {
            let reader = self.reader();
            let mind = &reader.entity(actor).mind;
            for stack in mind.pursued() {
                brief.pursued.push(reader.program.callee_name(stack.root).into());
            }
            for stack in mind.under_way().chain(mind.live()) {
                for frame in stack.frames.iter().rev() {
                    brief.lit.push(self.lit(actor, stack, frame, brief.runs_draft));
                }
            }
        }
        brief
    }

    fn lit(&self, actor: EntityId, stack: &Stack, frame: &Frame, runs_draft: bool) -> (Text, Lit) {
        let reader = self.reader();
        let goal = &reader.program.goals[frame.goal];
        let section = &goal.sections[frame.state];
        let turn = self.journal.turns.last(actor, &goal.name, reader.state.step);
        let lit = Lit {
            state: Some(section.name.to_string()),
            is_waiting: reader.entity(actor).mind.spender != Some(stack.host()),
            at: section.ops.get(frame.op).filter(|_| runs_draft).map(|op| op.span.bytes().start),
            turn: turn.filter(|it| it.to == section.name).cloned(),
        };
        (goal.name.clone(), lit)
    }

    fn selected_npc(&self) -> Option<Body<'_>> {
        self.world().get(self.selected?).filter(is_npc)
    }

    pub(super) fn hear_editor(&mut self, answer: EditorAnswer) {
        match answer {
            EditorAnswer::Trace(tracing) => self.editor.tracing = Some(*tracing),
            EditorAnswer::Rewrite { project, is_dragging } => {
                let stroke = if is_dragging { Stroke::Dragging } else { Stroke::Whole };
                match self.run_text(&project, stroke) {
                    Ok(()) => {
                        self.draft.change(&project, stroke);
                        self.notice.take_if(|_| !is_dragging);
                    }
                    Err(why) => self.complain(format!("Not changed: {why}.")),
                }
            }
            EditorAnswer::Settle => self.draft.history.close(),
            EditorAnswer::Select(name) => {
                self.world().entity(&name).map(|body| body.id()).inspect(|&id| self.select(id));
            }
            // A diagram lights up for the selected actor, so a pursuer replaces a player or a thing.
            EditorAnswer::SelectPursuer(_) if self.selected_npc().is_some() => {}
            EditorAnswer::SelectPursuer(owners) => {
                let pursues =
                    |body: &Body| owners.iter().any(|it| it == body.name() || it == body.kind());
                let pursuer = self.world().entities().filter(is_npc).find(pursues);
                pursuer.map(|body| body.id()).inspect(|&id| self.select(id));
            }
            EditorAnswer::ShowGoals => self.view = View::Goals,
            EditorAnswer::ShowError => {
                let error = self.draft.first_error();
                self.update(error.map_or(Action::Show(View::Code), Action::RevealInDraft));
            }
            EditorAnswer::Apply => self.update(Action::Apply { restart: false }),
            EditorAnswer::UpdateLevel => self.update(Action::UpdateLevel),
            EditorAnswer::Undo => self.update(Action::Undo),
            EditorAnswer::Complain(text) => self.complain(text),
        }
    }
}
