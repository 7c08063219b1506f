//! All that the page knows. It changes only through [`Model::update`] and [`Model::advance`].

mod action;
mod address;
mod assembling;
mod authoring;
mod collection;
mod debugger;
mod document;
mod draft;
mod editor;
mod editor_link;
mod files;
mod goals;
mod guest;
mod inspector;
mod journal;
mod keeping;
mod lab;
mod lesson;
mod level;
mod lines;
mod live_mind;
mod looks;
mod navigation;
mod overlays;
mod panes;
mod playback;
mod player;
mod recording;
mod running;
mod sharing;
mod shelf;
mod sketching;
mod tabs;
#[cfg(test)]
mod tests;
mod texts;
mod title;
mod tracing;
mod turns;
mod welcome;

use glassmind::eval::Reader;
use glassmind::{EntityId, Program, Project, World};
use glassmind_lang::base::Span;
use glassmind_studio::timeline::{Timeline, Trace};
use serde::{Deserialize, Serialize};

pub use action::Action;
pub use address::{Address, Destination, Waypoint};
pub use collection::{Collection, Record};
pub use debugger::{Debugger, PLOT_TICKS, Sample, Stop, Until};
pub use document::{Document, Source};
pub use draft::Draft;
pub use editor::{Change, Editor, OpenMenu, Opened};
pub use editor_link::{EditorAnswer, EditorBrief, EditorGesture, EditorLink};
pub use files::{MapFiles, PickedFile, too_large};
pub use goals::{BoardGesture, Exhibit, GoalsChange, ShownGoals, Subject};
pub use guest::Guest;
pub use inspector::{Inspection, Tab};
pub use journal::{Journal, Line, Shown};
pub use keeping::Keeper;
pub use lab::{
    Batch, Form, FoundWay, Lab, LabAction, LabAnswer, LabLink, LabTab, Question, Range, Shading,
    Slot, Suggestions, Survey, Trail, WayDrawing,
};
pub use lesson::{
    Course, Desk, Gauge, Marks, Obstacle, SearchStatus, Study, Syllabus, Tutor, TutorAction,
    Verdict,
};
pub use level::Art;
pub use looks::{Appearance, COLOURS};
pub use navigation::Navigation;
pub use overlays::{Overlay, Overlays};
pub use panes::{
    Attitude, Circle, DebugBrief, Finding, LineLink, MemoryBrief, Opinion, OwnScenario, Pane,
    PaneAction, RankTable, SensesBrief, Series, SightRow, SocialBrief, StatementRow, VisionBrief,
    WantsBrief, WarningRow, WatchRow, WhyBrief,
};
pub use playback::{Playback, Pose, SPEEDS};
pub use player::Tool;
pub use recording::RecordingAction;
pub use running::is_npc;
pub use sharing::Replay;
pub use shelf::Shelf;
pub use sketching::Pencil;
pub use tabs::FileAction;
pub use title::label;
pub use tracing::{HandleShape, Tracing};

use crate::examples::BLANK;
use crate::keys::Layout;

pub struct Model {
    pub document: Document,
    pub timeline: Timeline,
    pub playback: Playback,
    pub replay: Option<Replay>,
    pub journal: Journal,
    pub debugger: Debugger,
    pub lab: LabLink,
    pub draft: Draft,
    /// The text that the user last had the world take.
    pub applied: Program,
    pub editor: EditorLink,
    pub course: Course,
    pub navigation: Navigation,

    pub collection: Collection,
    pub shelf: &'static dyn Shelf,
    pub keeper: Keeper,
    has_warned_of_storage: bool,

    pub selected: Option<EntityId>,
    /// How the selected actor decided the last tick.
    pub trace: Option<Trace>,
    /// The player that was last selected.
    steered: Option<EntityId>,
    /// Whether the player walks because the user is holding a key.
    is_steering: bool,
    /// What the next click on the map aims, and the points that it has so far.
    pub tool: Option<(Tool, Vec<glassmind::Point>)>,
    /// That of the creature that is being rolled.
    pub wanted_tier: Option<u32>,

    pub view: View,
    pub inspection: Inspection,
    pub dialog: Option<Dialog>,
    is_welcoming: bool,
    /// The files that were last given to the import dialog.
    pub map_files: MapFiles,
    pub art: Art,
    pub overlays: Overlays,
    /// Whether the map shows only what the selected actor senses and remembers.
    pub shows_belief: bool,
    pub is_dark: bool,
    pub layout: Layout,
    /// Whether the page is a frame in another, with no editors and no storage.
    pub is_embedded: bool,
    pub notice: Option<Notice>,
    /// The code to scroll to. The number tells one request from the next.
    pub revealed: Option<(Span, u32)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    #[default]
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
        let world = World::new(&program);
        Self {
            keeper: Keeper::of(&world, false),
            document: Document::none(),
            timeline: Timeline::new(world),
            playback: Playback::default(),
            replay: None,
            journal: Journal::default(),
            debugger: Debugger::default(),
            lab: LabLink::default(),
            shows_belief: false,
            draft: Draft::new(&Project::default()),
            applied: program,
            editor: EditorLink::default(),
            course: Course::default(),
            navigation: Navigation::default(),
            collection: Collection::new(shelf),
            shelf,
            has_warned_of_storage: false,
            selected: None,
            trace: None,
            steered: None,
            is_steering: false,
            tool: None,
            wanted_tier: None,
            view: View::Run,
            inspection: Inspection::default(),
            dialog: None,
            is_welcoming: false,
            map_files: MapFiles::default(),
            art: Art::None,
            overlays: Overlays::default(),
            is_dark,
            layout: Layout::default(),
            is_embedded: false,
            notice: None,
            revealed: None,
        }
    }

    /// The world at the tick that is shown.
    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    pub fn reader(&self) -> Reader<'_> {
        self.world().reader()
    }

    fn select(&mut self, id: EntityId) {
        self.selected = Some(id);
        (self.trace, self.debugger.statement) = (self.timeline.trace(id), None);
        self.replot();
        if self.world().get(id).is_some_and(|body| body.is_player()) {
            self.steered = Some(id);
        }
    }

    fn complain(&mut self, text: String) {
        self.notice = Some(Notice { text, is_problem: true });
    }

    fn inform(&mut self, text: String) {
        self.notice = Some(Notice { text, is_problem: false });
    }
}
