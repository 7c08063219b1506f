//! Making a link, and following one to its moment.

use glassmind::{Program, World};
use glassmind_studio::link::{Link, Pack, Story, deletes_nothing};
use glassmind_studio::timeline::Timeline;

use super::{Model, Source};

/// A link with a save is replayed, for the sake of its past, only if that takes no more than this
/// many ticks of one entity.
const SHORT_REPLAY: u64 = 100_000;

/// A link that is being played up to its moment.
pub struct Replay {
    pub link: Link,
    /// The tick that it has got to, and how many inputs it has made.
    reached: (u64, usize),
    then_play: bool,
}

/// A link, and what the user should know of it.
pub struct Sharing {
    pub link: Result<String, String>,
    /// Whether the whole run holds more than a link does by default.
    pub leaves_out: bool,
    /// The tick that the reader can scrub back to.
    pub start: u64,
    /// Whether it runs the text that is in the editors.
    pub has_draft: bool,
}

impl Model {
    /// To this moment, or else to the start. Unless it `is_whole`, it holds nothing that the user
    /// has deleted.
    pub fn share(&self, is_to_moment: bool, is_whole: bool, pack: Pack) -> Sharing {
        let start = (!is_to_moment).then(|| {
            let is_clean = is_whole || deletes_nothing(self.applied.project(), &self.draft.project);
            let draft =
                (!is_clean).then(|| Program::compile_project(&self.draft.project).ok()).flatten();
            Timeline::new(World::with_seed(draft.as_ref().unwrap_or(&self.applied), self.seed()))
        });
        // A link has no game to replay, so of a recording it holds only the moment.
        let start = start.or_else(|| {
            self.timeline.recorded()?;
            World::resume(&self.world().save()).ok().map(Timeline::new)
        });
        let timeline = start.as_ref().unwrap_or(&self.timeline);
        // A borrowed run has values of its own, and is shared as it is.
        let own = self.lab.visit.as_ref().filter(|_| is_to_moment && !self.has_unapplied_edits());
        let project = own.map_or(&self.draft.project, |_| self.world().program().project());
        let discreet = Story::discreet(timeline, project).map_err(|_| {
            "your text has errors, and the one that runs has lines that you have deleted".to_owned()
        });
        let leaves_out = !discreet.as_ref().is_ok_and(|story| story.is_whole(timeline));
        let story = if is_whole { Ok(Story::whole(timeline)) } else { discreet };
        let selected = self.selected.map(|id| &*self.reader().entity(id).name);
        Sharing {
            leaves_out,
            start: story.as_ref().map_or(0, Story::start),
            has_draft: story.as_ref().is_ok_and(|story| *story.project() == self.draft.project),
            link: story.and_then(|story| Link::write_with(&story, selected, pack)),
        }
    }

    pub(super) fn open_link(&mut self, unpacked: Result<String, String>) {
        let link = match unpacked.and_then(|text| Link::from_text(&text)) {
            Ok(link) => link,
            Err(why) => return self.complain(format!("The link was not opened: {why}.")),
        };
        let work =
            (link.tick - link.first.tick()).saturating_mul(link.first.entities().count() as u64);
        let world = link.saved.as_ref().filter(|_| work > SHORT_REPLAY).unwrap_or(&link.first);
        self.take_up_text(Source::Link, "", &link.project(), world.clone());
        self.applied = self.draft.check().unwrap_or_else(|| self.applied.clone());
        self.select_named(link.selected.as_deref());
        self.playback.is_playing = false;
        if link.saved.is_none() || work <= SHORT_REPLAY {
            self.replay = Some(Replay { reached: (link.first.tick(), 0), link, then_play: false });
        }
    }

    pub fn play_on_arrival(&mut self) {
        match &mut self.replay {
            Some(replay) => replay.then_play = true,
            None => self.playback.is_playing = true,
        }
    }

    /// Goes on toward the link's moment, unless the user has taken the run elsewhere.
    pub(super) fn replay_on(&mut self, replay: Replay, has_time: &dyn Fn() -> bool) {
        let Replay { link, reached, then_play } = replay;
        let progress = |model: &Self| (model.world().tick(), model.timeline.inputs().len());
        if progress(self) != reached || self.playback.is_moving_on() {
            return;
        }
        loop {
            let (tick, made) = progress(self);
            match link.inputs.get(made).filter(|next| next.step == tick) {
                Some(next) if self.log_input(next.input.clone()).is_ok() => {}
                None if tick < link.tick => self.tick(),
                _ => {
                    self.playback.is_playing = then_play;
                    return self.arrive(link);
                }
            }
            if !has_time() {
                self.playback.settle();
                self.replay = Some(Replay { reached: progress(self), link, then_play });
                return;
            }
        }
    }

    fn arrive(&mut self, link: Link) {
        self.playback.settle();
        match link.saved {
            _ if self.world().hash() == link.hash => {}
            Some(saved) => {
                self.start(saved);
                self.inform(
                    "This is the link's moment. Its past is left out, as it would now run otherwise."
                        .into(),
                );
            }
            None => self.complain(
                "This is not quite what the sender saw: the link's run now comes out otherwise. \
                 It may be from another version of Glassmind."
                    .into(),
            ),
        }
        self.select_named(link.selected.as_deref());
    }

    fn select_named(&mut self, name: Option<&str>) {
        if let Some(id) = name.and_then(|name| self.world().entity(name)).map(|body| body.id()) {
            self.select(id);
        }
    }
}
