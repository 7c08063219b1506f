//! All that the page knows. It changes only through [`Model::update`] and [`Model::advance`].

mod action;
mod authoring;
mod collection;
mod debugger;
mod document;
mod draft;
mod editor;
mod files;
mod journal;
mod keeping;
mod lab;
mod lesson;
mod looks;
mod overlays;
mod playback;
mod player;
mod rewriting;
mod sharing;
mod sketching;
mod title;
mod turns;

use glassmind::unstable::base::Span;
use glassmind::unstable::eval::Reader;
use glassmind::unstable::timeline::{Timeline, Trace};
use glassmind::{Body, EntityId, Input, InputError, Program, World};

pub use action::Action;
pub use collection::{Collection, Record};
pub use debugger::{Debugger, PLOT_TICKS, Sample, Stop, Until};
pub use document::{Document, Source};
pub use draft::Draft;
pub use editor::{Change, Editor, OpenMenu, Opened};
pub use files::{MapFiles, PickedFile, too_large};
pub use journal::{Journal, Shown};
pub use keeping::{Kept, Shelf};
pub use lab::{Batch, Form, Lab, LabAction, Range, Slot};
pub use lesson::{Course, Sitting, Study};
pub use looks::{Appearance, COLOURS};
pub use overlays::{Overlay, Overlays};
pub use playback::{Playback, Pose, SPEEDS};
pub use player::Tool;
pub use sharing::Replay;
pub use sketching::Pencil;
pub use title::label;
pub use turns::Turn;

use crate::examples::BLANK;

pub struct Model {
    pub document: Document,
    pub timeline: Timeline,
    pub playback: Playback,
    pub replay: Option<Replay>,
    pub journal: Journal,
    pub debugger: Debugger,
    pub lab: Lab,
    pub draft: Draft,
    pub editor: Editor,
    pub course: Course,

    pub collection: Collection,
    pub shelf: &'static dyn Shelf,
    pub kept: Kept,
    has_warned_of_storage: bool,

    pub selected: Option<EntityId>,
    /// How the selected actor decided the last tick.
    pub trace: Option<Trace>,
    /// The player that was last selected.
    steered: Option<EntityId>,
    /// What the next click on the map aims, and the points that it has so far.
    pub tool: Option<(Tool, Vec<glassmind::Point>)>,

    pub view: View,
    pub dialog: Option<Dialog>,
    /// The files that were last given to the import dialog.
    pub map_files: MapFiles,
    pub overlays: Overlays,
    /// Whether the map shows only what the selected actor senses and remembers.
    pub shows_belief: bool,
    pub is_dark: bool,
    /// Whether the page is a frame in another, with no editors and no storage.
    pub is_embedded: bool,
    pub notice: Option<Notice>,
    /// The code to scroll to. The number tells one request from the next.
    pub revealed: Option<(Span, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Run,
    Map,
    Goals,
    Code,
    Tests,
    Debug,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Gallery,
    Import,
    Lessons,
    Share,
    Shortcuts,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
}

impl Model {
    /// With nothing open yet.
    pub fn new(shelf: &'static dyn Shelf, is_dark: bool) -> Self {
        let program = Program::compile(BLANK).expect("the blank scenario compiles");
        Self {
            document: Document::none(),
            timeline: Timeline::new(World::new(&program)),
            playback: Playback::default(),
            replay: None,
            journal: Journal::default(),
            debugger: Debugger::default(),
            lab: Lab::default(),
            shows_belief: false,
            draft: Draft::new(""),
            editor: Editor::default(),
            course: Course::default(),
            collection: Collection::new(shelf),
            shelf,
            kept: Kept::Nothing,
            has_warned_of_storage: false,
            selected: None,
            trace: None,
            steered: None,
            tool: None,
            view: View::Run,
            dialog: None,
            map_files: MapFiles::default(),
            overlays: Overlays::default(),
            is_dark,
            is_embedded: false,
            notice: None,
            revealed: None,
        }
    }

    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    pub fn reader(&self) -> Reader<'_> {
        self.world().reader()
    }

    fn restart(&mut self, program: &Program) {
        if let Some(visit) = self.lab.visit.take() {
            return self.end_visit(visit, program);
        }
        let memories = self.keep_memories();
        self.start(World::new(program), memories);
    }

    /// Begins a new run, with the same actor selected if it is still there.
    fn start(&mut self, world: World, memories: Option<String>) {
        let name = self.selected.map(|id| self.reader().entity(id).name.clone());
        let Debugger { breakpoints, text, watches, pinned, .. } =
            std::mem::take(&mut self.debugger);
        self.debugger = Debugger { breakpoints, text, watches, pinned, ..Debugger::default() };
        let first_npc = world.entities().find(is_npc);
        self.selected = name
            .and_then(|name| world.entity(&name))
            .or(first_npc)
            .or(world.entities().next())
            .map(|body| body.id());
        self.journal = Journal::default();
        self.journal.record(&world, self.selected);
        (self.timeline, self.replay) = (Timeline::new(world), None);
        (self.trace, self.steered, self.tool) = (None, None, None);
        self.playback.settle();
        self.load_memories(memories);
    }

    fn select(&mut self, id: EntityId) {
        self.selected = Some(id);
        (self.trace, self.debugger.statement) = (self.timeline.trace(id), None);
        self.replot();
        if self.world().get(id).is_some_and(|body| body.is_player()) {
            self.steered = Some(id);
        }
    }

    /// Says whether the world took it. If not, the user is told why.
    fn input(&mut self, input: Input) -> bool {
        let result = self.try_input(input);
        result.map_err(|error| self.complain(error.to_string())).is_ok()
    }

    fn try_input(&mut self, input: Input) -> Result<(), InputError> {
        self.timeline.apply(input)?;
        self.playback.seeking = None;
        self.journal.cut_after(self.timeline.world().tick());
        self.debugger.chronicle.cut_after(self.timeline.world().tick());
        self.journal.record(self.timeline.world(), self.selected);
        Ok(())
    }

    fn complain(&mut self, text: String) {
        self.notice = Some(Notice { text, is_problem: true });
    }

    fn inform(&mut self, text: String) {
        self.notice = Some(Notice { text, is_problem: false });
    }
}

pub fn is_npc(body: &Body) -> bool {
    body.is_creature() && !body.is_player()
}
