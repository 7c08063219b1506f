//! Opening a game's recording, and what the page says of it.

use std::rc::Rc;

use glassmind::Recording;
use glassmind_studio::timeline::Recorded;

use super::{Model, Source, Until, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordingAction {
    /// Past its end, without the game.
    PlayOn,
    /// After the user has left it.
    Reopen,
    /// The game's own last moment, for when the replay does not come to that.
    ShowLastMoment,
}

impl Model {
    /// One that is refused leaves everything as it was.
    pub(super) fn open_recording(&mut self, bytes: &[u8]) {
        match Recording::read(bytes) {
            Ok(recording) => self.take_up_recording(recording.into()),
            Err(why) => self.complain(format!("Not opened: {why}.")),
        }
    }

    fn take_up_recording(&mut self, recording: Rc<Recording>) {
        let project = recording.last.program().project();
        self.take_up_text(Source::Save, "", project, recording.first.clone());
        self.replay_recording(recording);
    }

    /// Breakpoints belong to lines, so they stay only if the text is still the recording's.
    fn reopen_recording(&mut self, recording: Rc<Recording>) {
        if self.draft.project == *recording.last.program().project() {
            self.start(recording.first.clone());
            return self.replay_recording(recording);
        }
        let watches = std::mem::take(&mut self.debugger.watches);
        self.take_up_recording(recording);
        self.debugger.watches = watches;
        self.inform("Your edited text is kept among your own scenarios.".into());
    }

    /// Runs through to its end, which fills the timeline and the event log.
    fn replay_recording(&mut self, recording: Rc<Recording>) {
        let (text, end) = (recording.last.program().clone(), recording.last.tick());
        let (journal, selected) = (&mut self.journal, self.selected);
        self.timeline.follow(recording, |world| journal.record(world, selected));
        (self.applied, self.view, self.notice) = (text, View::Debug, None);
        (self.playback.is_playing, self.debugger.until) = (false, Some((Until::Tick, end)));
    }

    pub(super) fn act_on_recording(&mut self, action: RecordingAction) {
        let Some(Recorded { recording, .. }) = self.timeline.recorded().cloned() else { return };
        match action {
            RecordingAction::PlayOn if !self.timeline.is_at_end_of_recording() => {}
            RecordingAction::PlayOn => {
                self.timeline.leave_recording();
                self.playback.is_playing = true;
            }
            RecordingAction::Reopen => self.reopen_recording(recording),
            RecordingAction::ShowLastMoment => self.resume(&recording.last.save()),
        }
    }

    /// Whether the world is on its way through a recording as fast as it can go.
    pub fn is_hurrying_through_recording(&self) -> bool {
        self.timeline.followed().is_some() && self.debugger.until.is_some()
    }

    /// What the user must know of a run that came from a recording, and what there is to do about it.
    pub fn recording_status(&self) -> Option<(String, Option<(&'static str, RecordingAction)>)> {
        let Recorded { parted, is_left, .. } = self.timeline.recorded()?;
        Some(match parted {
            _ if *is_left => (
                "You have left the game's recording.".into(),
                Some(("Back to it", RecordingAction::Reopen)),
            ),
            Some(tick) => (
                format!(
                    "This is not what happened in the game: the replay differs by tick {tick}. \
                     The recording may be from another version of Glassmind."
                ),
                Some(("Show the game's last moment", RecordingAction::ShowLastMoment)),
            ),
            None if self.timeline.is_at_end_of_recording() => (
                "The game's recording ends here.".into(),
                Some(("Play on without the game", RecordingAction::PlayOn)),
            ),
            None => ("This is a game's recording.".into(), None),
        })
    }
}
