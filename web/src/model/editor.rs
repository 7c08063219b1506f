//! The guest behind the Map and Goals views: their state, and what their menus and dials do.
//! `editor_link.rs` is the page's side.

use std::collections::BTreeMap;
use std::rc::Rc;

use glassmind::{Diagnostic, Point, Program, Project, Severity, Terrain};
use glassmind_ide::edit::{
    Blueprint, Declaration, Dial, Edit, Handle, Menu, MenuAction, MenuTarget, OpenScenario, Section,
};
use glassmind_lang::base::words::shorten;
use glassmind_lang::syntax::{Node, NodeExt};

use super::goals::{GoalsChange, GoalsView};
use super::sketching::{Pencil, Sketch};
use super::{EditorAnswer, EditorBrief, EditorGesture, Guest, Tracing, View};

pub struct Editor {
    /// The last from the page, with the edits that have been sent since.
    pub brief: EditorBrief,
    /// The text that was last shown, and what it opened as.
    opened: (Option<Project>, Option<Rc<Opened>>),
    pub(super) answers: Vec<EditorAnswer>,
    /// What the page was last told to draw.
    traced: Option<Tracing>,
    /// The declaration whose form the Map view shows.
    pub chosen: Option<String>,
    pub goals: GoalsView,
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
    pub scenario: OpenScenario,
    pub blueprint: Blueprint,
    pub declarations: Vec<Declaration>,
    /// The declarations that say where they are, by name.
    pub placed: BTreeMap<String, Node>,
    /// The stops of every route, each with the route's name.
    pub stops: Vec<(Handle, String)>,
}

#[derive(PartialEq)]
pub struct OpenMenu {
    pub target: MenuTarget,
    pub menu: Menu,
    /// The pixel that it hangs from.
    pub anchor: Point,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Ask(MenuTarget, Point),
    Dismiss,
    Take(MenuAction),
    /// With what was typed into the open menu.
    Enter(String),

    Grab(Dial),
    /// By so many notches from where it was grabbed.
    Turn(i32),
    LetGo,

    Choose(Option<String>),
    DuplicateChosen,
    DeleteChosen,

    Goals(GoalsChange),

    Hold(Pencil),
    Mix(Terrain),
    /// For the page to do.
    Pass(EditorAnswer),
}

impl Default for Editor {
    fn default() -> Self {
        let (opened, chosen, goals, menu, refusal, picking, sketch, grabbed) = Default::default();
        let (brief, answers, traced) = Default::default();
        let (pencil, terrain) = (Pencil::Select, Terrain::Wall);
        Self {
            brief,
            opened,
            answers,
            traced,
            chosen,
            goals,
            menu,
            refusal,
            picking,
            pencil,
            terrain,
            sketch,
            grabbed,
        }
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
    fn new(program: Program) -> Rc<Self> {
        let scenario = OpenScenario::new(program);
        let (declarations, mut placed, mut stops) =
            (scenario.declarations(), BTreeMap::new(), Vec::new());
        for Declaration { name, node, section, .. } in &declarations {
            if node.has("at") {
                placed.insert(name.clone(), node.clone());
            }
            if *section == Section::Routes {
                stops.extend(scenario.handles(node).into_iter().map(|stop| (stop, name.clone())));
            }
        }
        Self { blueprint: scenario.blueprint(), scenario, declarations, placed, stops }.into()
    }

    pub fn declaration(&self, name: &str) -> Option<&Declaration> {
        self.declarations.iter().find(|declaration| declaration.name == name)
    }
}

impl Guest for Editor {
    type Brief = EditorBrief;
    type Action = Change;
    type Answer = EditorAnswer;

    fn hear(&mut self, mut brief: EditorBrief) {
        let (gestures, has_moved) =
            (std::mem::take(&mut brief.gestures), brief.view != self.brief.view);
        if has_moved || brief.project != self.brief.project {
            self.let_go();
        }
        self.brief = brief;
        if self.is_shown() && self.opened.0.as_ref() != Some(&self.brief.project) {
            let project = self.brief.project.clone();
            let opened = Program::compile_project(&project).ok().map(Opened::new);
            self.opened = (Some(project), opened);
        }
        if has_moved && self.brief.view == View::Goals {
            self.enter_goals();
        }
        gestures.into_iter().for_each(|gesture| self.follow(gesture));
        self.redraw_goals();
    }

    fn update(&mut self, change: Change) {
        match change {
            Change::Pass(answer) => self.answers.push(answer),
            change => self.change(change),
        }
        self.redraw_goals();
    }

    fn take_answers(&mut self) -> Vec<EditorAnswer> {
        let tracing = self.opened().map(|opened| self.tracing(&opened)).unwrap_or_default();
        if self.traced.as_ref() != Some(&tracing) {
            self.traced = Some(tracing.clone());
            self.answers.push(EditorAnswer::Trace(tracing.into()));
        }
        std::mem::take(&mut self.answers)
    }
}

impl Editor {
    pub fn is_shown(&self) -> bool {
        matches!(self.brief.view, View::Map | View::Goals)
    }

    /// None while the draft has errors, or another view is shown.
    pub fn opened(&self) -> Option<Rc<Opened>> {
        self.opened.1.clone().filter(|_| self.is_shown())
    }

    fn follow(&mut self, gesture: EditorGesture) {
        match gesture {
            EditorGesture::Press(at, reach, bodies) => {
                let opened = self.opened();
                opened.into_iter().for_each(|opened| self.begin_sketch(opened, at, reach, &bodies));
            }
            EditorGesture::Move(to) => self.move_to(to),
            EditorGesture::Lift => self.lift(),
            EditorGesture::Abandon => self.sketch = None,
            EditorGesture::ChooseRoom(name) => self.chosen = name,
            EditorGesture::DuplicateChosen => self.change(Change::DuplicateChosen),
            EditorGesture::DeleteChosen => self.change(Change::DeleteChosen),
            EditorGesture::PutToolDown => {
                self.let_go();
                self.pencil = Pencil::Select;
            }
        }
    }

    fn change(&mut self, change: Change) {
        let Some(opened) = self.opened() else { return };
        let scenario = &opened.scenario;
        let chosen = self.chosen.as_ref().and_then(|name| opened.declaration(name));
        match change {
            Change::Ask(target, anchor) => self.ask(scenario, target, anchor),
            Change::Dismiss => self.menu = None,
            Change::Take(act) => self.take(scenario, act),
            Change::Enter(typed) => {
                match self.menu.as_ref().map(|open| scenario.enter(&open.target, &typed)) {
                    Some(Ok(edit)) => self.commit(scenario, &edit),
                    Some(Err(why)) => self.refuse(format!("Not changed: {why}.")),
                    None => {}
                }
            }

            Change::Grab(dial) => self.grabbed = Some((opened, dial)),
            Change::Turn(notches) => {
                if let Some((before, dial)) = self.grabbed.clone() {
                    self.adjust(&before.scenario, &before.scenario.turn(&dial, notches));
                }
            }
            Change::LetGo => {
                self.grabbed = None;
                self.answers.push(EditorAnswer::Settle);
            }

            Change::Choose(name) => self.choose(name),
            Change::DuplicateChosen => {
                chosen.iter().for_each(|it| self.commit(scenario, &scenario.duplicate(&it.node)));
            }
            Change::DeleteChosen => {
                chosen.iter().for_each(|it| self.commit(scenario, &scenario.delete(&it.node)));
            }

            Change::Goals(change) => self.change_goals(scenario, change),
            Change::Hold(pencil) => self.hold(pencil),
            Change::Mix(terrain) => self.mix(terrain),
            Change::Pass(_) => {}
        }
    }

    pub(super) fn ask(&mut self, scenario: &OpenScenario, target: MenuTarget, anchor: Point) {
        let open = OpenMenu { menu: scenario.menu(&target), target, anchor };
        (self.menu, self.refusal, self.picking) = (Some(open.into()), None, None);
    }

    pub(super) fn take(&mut self, scenario: &OpenScenario, act: MenuAction) {
        let anchor = self.menu.as_ref().map(|open| open.anchor).unwrap_or_default();
        match act {
            MenuAction::Edit(edit) => self.commit(scenario, &edit),
            MenuAction::Ask(target) => self.ask(scenario, target, anchor),
            MenuAction::Pick(node) => (self.menu, self.picking) = (None, Some(node)),
            MenuAction::Open(goal) => {
                self.visit(if self.brief.view == View::Goals { usize::MAX } else { 0 }, goal);
            }
        }
    }

    pub(super) fn choose(&mut self, name: Option<String>) {
        self.answers.extend(name.clone().map(EditorAnswer::Select));
        self.chosen = name;
    }

    /// Makes an edit as one step of the history, and shows what it is about.
    pub(super) fn commit(&mut self, scenario: &OpenScenario, edit: &Edit) {
        if let Err(why) = self.propose(scenario.edited(edit), false) {
            return self.refuse(why);
        }
        self.let_go();
        let (Some(name), Some(opened)) = (&edit.opens, self.opened()) else { return };
        if opened.declaration(name).is_some() {
            self.choose(Some(name.clone()));
        } else {
            self.visit(0, name.clone());
        }
    }

    /// One moment of a drag. Where the text would be wrong, it stays as it last was.
    pub(super) fn adjust(&mut self, scenario: &OpenScenario, edit: &Edit) {
        let _ = self.propose(scenario.edited(edit), true);
    }

    pub(super) fn refuse(&mut self, why: String) {
        if self.menu.is_some() {
            self.refusal = Some(why);
        } else {
            self.answers.push(EditorAnswer::Complain(why));
        }
    }

    /// The visual editors take only text that runs.
    fn propose(&mut self, project: Project, is_dragging: bool) -> Result<(), String> {
        if project != self.brief.project {
            let program = Program::compile_project(&project)
                .map_err(|it| why_not(&project, it.diagnostics()))?;
            self.opened = (Some(project.clone()), Some(Opened::new(program)));
            self.brief.project = project.clone();
            self.answers.push(EditorAnswer::Rewrite { project, is_dragging });
        }
        Ok(())
    }
}

fn why_not(project: &Project, found: &[Diagnostic]) -> String {
    let Some(error) = found.iter().find(|it| it.severity() == Severity::Error) else {
        return String::new();
    };
    let text = error.file().and_then(|path| project.get(path)).unwrap_or(project.text());
    let line = text.lines().nth(error.line() as usize - 1).unwrap_or_default();
    let hint = error.hint().map(|hint| format!(" ({hint})")).unwrap_or_default();
    let line = shorten(line.trim().trim_end_matches('{').trim_end(), 60);
    format!("Not changed, since `{line}` would be wrong: {}{hint}.", error.message())
}
