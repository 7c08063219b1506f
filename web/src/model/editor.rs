//! The state of the Map and Goals views, and what their menus and dials do.

use std::cell::RefCell;
use std::rc::Rc;

use glassmind::unstable::base::words::shorten;
use glassmind::unstable::edit::{Act, Blueprint, Declaration, Dial, Edit, Menu, Sheet, Topic};
use glassmind::unstable::syntax::Node;
use glassmind::{Body, Diagnostic, InputError, Point, Program, Severity, Terrain};

use super::sketching::{Pencil, Sketch};
use super::{Model, View, is_npc};
use glassmind::unstable::edit::Stroke;

pub struct Editor {
    /// The text that was last asked for, and what it opened as.
    opened: RefCell<(Rc<str>, Option<Rc<Opened>>)>,
    /// The declaration whose form the Map view shows.
    pub chosen: Option<String>,
    /// The goals that the Goals view has gone through, each called by the one before.
    pub trail: Vec<String>,
    pub menu: Option<Rc<OpenMenu>>,
    /// Why the open menu's last choice was not taken.
    pub refusal: Option<String>,
    /// What the next click on the map gives a place to.
    pub picking: Option<Node>,
    pub pencil: Pencil,
    pub terrain: Terrain,
    pub sketch: Option<Sketch>,
    /// The number that is being dragged, in the text as it was before the drag.
    grabbed: Option<(Rc<Opened>, Dial)>,
}

/// The draft, ready for visual editing.
pub struct Opened {
    pub sheet: Sheet,
    pub blueprint: Blueprint,
    pub declarations: Vec<Declaration>,
}

#[derive(PartialEq)]
pub struct OpenMenu {
    pub topic: Topic,
    pub menu: Menu,
    /// The pixel that it hangs from.
    pub anchor: Point,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Ask(Topic, Point),
    Dismiss,
    Take(Act),
    /// With what was typed into the open menu.
    Enter(String),

    Grab(Dial),
    /// By so many notches from where it was grabbed.
    Turn(i32),
    LetGo,

    Choose(Option<String>),
    /// Shows a goal, after this many of those in the trail.
    Visit(usize, String),
    DuplicateChosen,
    DeleteChosen,

    Hold(Pencil),
    Mix(Terrain),
    /// On the map, with how many cells away a handle is still hit.
    Press(Point, f64),
    Move(Point),
    Lift,
    Abandon,
}

impl Default for Editor {
    fn default() -> Self {
        let (opened, chosen, trail, menu, refusal, picking, sketch, grabbed) = Default::default();
        let (pencil, terrain) = (Pencil::Select, Terrain::Wall);
        Self { opened, chosen, trail, menu, refusal, picking, pencil, terrain, sketch, grabbed }
    }
}

impl PartialEq for Opened {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Editor {
    /// Drops all that points into the text, which is about to change.
    pub(super) fn let_go(&mut self) {
        (self.menu, self.picking, self.sketch, self.grabbed) = (None, None, None, None);
    }
}

impl Opened {
    pub fn declaration(&self, name: &str) -> Option<&Declaration> {
        self.declarations.iter().find(|declaration| declaration.name == name)
    }
}

impl Model {
    /// None while the draft has errors.
    pub fn opened(&self) -> Option<Rc<Opened>> {
        let mut cached = self.editor.opened.borrow_mut();

        let open = || {
            let running = self.is_applied().then(|| self.world().program().clone());
            let sheet = Sheet::new(running.or_else(|| Program::compile(&self.draft.text).ok())?);
            Some(
                Opened { blueprint: sheet.blueprint(), declarations: sheet.declarations(), sheet }
                    .into(),
            )
        };
        if !Rc::ptr_eq(&cached.0, &self.draft.text) {
            *cached = (self.draft.text.clone(), open());
        }
        cached.1.clone()
    }

    /// The last that was opened, or else one that the selected actor pursues, or else the first.
    pub fn shown_goal(&self, sheet: &Sheet) -> Option<String> {
        let mut visited = self.editor.trail.iter().rev().filter(|name| sheet.goal(name).is_some());
        visited.next().cloned().or_else(|| {
            let reader = self.reader();
            let stacks = self.selected.iter().flat_map(|&id| reader.entity(id).mind.live());
            let pursued: Vec<_> =
                stacks.map(|stack| reader.program.callee_name(stack.root)).collect();
            let own = sheet.goals().into_iter().filter(|goal| goal.1).map(|goal| goal.0);
            own.min_by_key(|name| !pursued.contains(&&**name))
        })
    }

    pub(super) fn change(&mut self, change: Change) {
        let Some(opened) = self.opened() else { return };
        let sheet = &opened.sheet;
        let chosen = self.editor.chosen.as_ref().and_then(|name| opened.declaration(name));
        if self.editor.trail.is_empty() && self.view == View::Goals {
            // So that the view does not wander off with the actor in the middle of an edit.
            self.editor.trail.extend(self.shown_goal(sheet));
        }
        match change {
            Change::Ask(topic, anchor) => self.ask(sheet, topic, anchor),
            Change::Dismiss => self.editor.menu = None,
            Change::Take(act) => self.take(sheet, act),
            Change::Enter(typed) => {
                match self.editor.menu.as_ref().map(|open| sheet.enter(&open.topic, &typed)) {
                    Some(Ok(edit)) => self.commit(sheet, &edit),
                    Some(Err(why)) => self.refuse(format!("Not changed: {why}.")),
                    None => {}
                }
            }

            Change::Grab(dial) => self.editor.grabbed = Some((opened, dial)),
            Change::Turn(notches) => {
                if let Some((before, dial)) = self.editor.grabbed.clone() {
                    self.adjust(&before.sheet, &before.sheet.turn(&dial, notches));
                }
            }
            Change::LetGo => {
                self.editor.grabbed = None;
                self.draft.history.close();
            }

            Change::Choose(name) => self.choose(name),
            Change::Visit(kept, goal) => self.visit(kept, goal),
            Change::DuplicateChosen => {
                chosen.iter().for_each(|it| self.commit(sheet, &sheet.duplicate(&it.node)));
            }
            Change::DeleteChosen => {
                chosen.iter().for_each(|it| self.commit(sheet, &sheet.delete(&it.node)));
            }

            Change::Hold(pencil) => self.hold(pencil),
            Change::Mix(terrain) => self.mix(terrain),
            Change::Press(at, reach) => self.begin_sketch(opened, at, reach),
            Change::Move(to) => self.move_to(to),
            Change::Lift => self.lift(),
            Change::Abandon => self.editor.sketch = None,
        }
    }

    fn ask(&mut self, sheet: &Sheet, topic: Topic, anchor: Point) {
        let open = OpenMenu { menu: sheet.menu(&topic), topic, anchor };
        (self.editor.menu, self.editor.refusal, self.editor.picking) =
            (Some(open.into()), None, None);
    }

    fn take(&mut self, sheet: &Sheet, act: Act) {
        let anchor = self.editor.menu.as_ref().map(|open| open.anchor).unwrap_or_default();
        match act {
            Act::Edit(edit) => self.commit(sheet, &edit),
            Act::Ask(topic) => self.ask(sheet, topic, anchor),
            Act::Pick(node) => (self.editor.menu, self.editor.picking) = (None, Some(node)),
            Act::Open(goal) => {
                self.visit(if self.view == View::Goals { usize::MAX } else { 0 }, goal);
            }
        }
    }

    fn visit(&mut self, kept: usize, goal: String) {
        self.editor.let_go();
        let seen = self.editor.trail.iter().position(|seen| *seen == goal);
        self.editor.trail.truncate(kept.min(seen.unwrap_or(kept)));
        self.editor.trail.push(goal);
        self.view = View::Goals;
        self.select_pursuer();
    }

    /// A diagram lights up for the selected actor, so one that pursues its goal replaces a player
    /// or a thing.
    pub(super) fn select_pursuer(&mut self) -> Option<()> {
        if self.selected.and_then(|id| self.world().get(id)).as_ref().is_some_and(is_npc) {
            return None;
        }
        let sheet = &self.opened()?.sheet;
        let pursuers = sheet.chart(&self.shown_goal(sheet)?)?.pursuers;
        let pursues =
            |body: &Body| pursuers.iter().any(|it| it.0 == body.name() || it.0 == body.kind());
        let id = self.world().entities().filter(is_npc).find(pursues)?.id();
        self.select(id);
        Some(())
    }

    pub(super) fn choose(&mut self, name: Option<String>) {
        let body = name.as_ref().and_then(|name| self.world().entity(name)).map(|body| body.id());
        body.inspect(|&id| self.select(id));
        self.editor.chosen = name;
    }

    /// Makes an edit as one step of the history, and shows what it is about.
    pub(super) fn commit(&mut self, sheet: &Sheet, edit: &Edit) {
        if let Err(why) = self.propose(sheet.edited(edit), Stroke::Whole) {
            return self.refuse(why);
        }
        self.editor.let_go();
        self.notice = None;
        let (Some(name), Some(opened)) = (&edit.opens, self.opened()) else { return };
        if opened.declaration(name).is_some() {
            self.choose(Some(name.clone()));
        } else {
            self.editor.trail.retain(|goal| opened.sheet.goal(goal).is_some());
            self.visit(0, name.clone());
        }
    }

    /// One moment of a drag. Where the text would be wrong, it stays as it last was.
    pub(super) fn adjust(&mut self, sheet: &Sheet, edit: &Edit) {
        let _ = self.propose(sheet.edited(edit), Stroke::Dragging);
    }

    fn refuse(&mut self, why: String) {
        if self.editor.menu.is_some() {
            self.editor.refusal = Some(why);
        } else {
            self.complain(why);
        }
    }

    /// The visual editors take only text that runs.
    fn propose(&mut self, text: String, stroke: Stroke) -> Result<(), String> {
        if text == *self.draft.text {
            return Ok(());
        }
        self.run_text(&text, stroke).map_err(|error| match error {
            InputError::Invalid(found) => why_not(&text, &found),
            other => format!("Not changed: {other}."),
        })?;
        self.draft.change(&text, stroke);
        Ok(())
    }
}

fn why_not(text: &str, found: &[Diagnostic]) -> String {
    let Some(error) = found.iter().find(|it| it.severity() == Severity::Error) else {
        return String::new();
    };
    let line = text.lines().nth(error.line() as usize - 1).unwrap_or_default();
    let hint = error.hint().map(|hint| format!(" ({hint})")).unwrap_or_default();
    let line = shorten(line.trim().trim_end_matches('{').trim_end(), 60);
    format!("Not changed, since `{line}` would be wrong: {}{hint}.", error.message())
}
