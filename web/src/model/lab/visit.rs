//! Showing a run of a test or an experiment in place of the user's own.

use glassmind::{EntityId, Program, Project, World};
use glassmind_studio::debug::Chronicle;
use glassmind_studio::timeline::Timeline;

use crate::model::{Debugger, Journal, Model};

pub struct Visit {
    pub caption: String,
    /// If it is one of an experiment's runs, the text that the experiment varied.
    pub varied: Option<Project>,
    own: OwnRun,
}

/// The user's run, put aside as it was.
struct OwnRun {
    timeline: Timeline,
    journal: Journal,
    chronicle: Chronicle,
    pinned: Vec<EntityId>,
    applied: Program,
    selected: Option<EntityId>,
}

impl Model {
    pub(in crate::model) fn begin_visit(
        &mut self,
        world: World,
        caption: String,
        varied: Option<Project>,
    ) {
        self.end_visit();
        self.keep_memories();
        let own = OwnRun {
            timeline: self.timeline.clone(),
            journal: std::mem::take(&mut self.journal),
            chronicle: std::mem::take(&mut self.debugger.chronicle),
            pinned: self.debugger.pinned.clone(),
            applied: self.applied.clone(),
            selected: self.selected,
        };
        self.start(world);
        self.lab.visit = Some(Visit { caption, varied, own });
    }

    /// Goes back to the user's run where it was left, with the edits that were applied meanwhile.
    pub(in crate::model) fn end_visit(&mut self) {
        let Some(Visit { own, .. }) = self.lab.visit.take() else { return };
        let (chronicle, pinned) = (own.chronicle, own.pinned);
        self.debugger = Debugger { chronicle, pinned, ..self.debugger.take_settings() };
        (self.timeline, self.journal) = (own.timeline, own.journal);
        let edited = std::mem::replace(&mut self.applied, own.applied);
        self.apply_at_present(edited.project());
        (self.selected, self.trace, self.steered, self.tool) = (None, None, None, None);
        own.selected.into_iter().for_each(|id| self.select(id));
        self.playback.is_playing = false;
        self.playback.settle();
    }
}
