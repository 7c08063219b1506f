//! What the page tells the Map and Goals views, and what it does with the answers.

use glassmind::{EntityId, Point, Project};
use glassmind_ide::edit::Stroke;
use glassmind_lang::base::Span;
use glassmind_lang::map::Cell;
use glassmind_studio::debug::Probe;
use serde::{Deserialize, Serialize};

use super::live_mind::LiveMind;
use super::{Action, Model, Tracing, View};

#[derive(Default)]
pub struct EditorLink {
    /// None until the editor has come.
    pub tracing: Option<Tracing>,
    /// The goal whose chart is open.
    pub(super) goal: String,
    /// The inputs of its curves.
    pub(super) probes: Vec<Probe>,
    /// For the next brief.
    gestures: Vec<EditorGesture>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct EditorBrief {
    pub view: View,
    /// The draft.
    pub project: Project,
    pub runs_draft: bool,
    /// Only while the Goals view is shown.
    pub mind: LiveMind,
    pub gestures: Vec<EditorGesture>,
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
    /// Selects an actor that is of the kind with this key, unless one is selected.
    SelectKind(String),
    /// The goal whose chart is open, and the input of each curve that is shown, with its variables.
    Follow(String, Vec<(String, Vec<String>)>),
    Seek(u64),
    Reveal(Span),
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
        EditorBrief {
            view: self.view,
            project: self.draft.project.clone(),
            runs_draft: self.runs_draft(),
            mind: self.live_mind().unwrap_or_default(),
            gestures: std::mem::take(&mut self.editor.gestures),
        }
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
            EditorAnswer::SelectKind(key) => self.select_kind(&key),
            EditorAnswer::Follow(goal, readings) => {
                self.editor.goal = goal;
                self.editor.probes.clear();
                for (text, variables) in readings {
                    self.editor.probes.push(Probe::in_goal(&text, variables));
                }
            }
            EditorAnswer::Seek(tick) => self.seek(tick),
            EditorAnswer::Reveal(span) => self.reveal(span),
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
