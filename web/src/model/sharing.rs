//! Making a link, and following one to its moment.

use glassmind::World;
use glassmind::unstable::link::Link;
use glassmind::unstable::timeline::Timeline;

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

impl Model {
    /// To this moment, or else to the running text before its first tick.
    pub fn link(&self, is_to_moment: bool) -> Result<String, String> {
        let selected = self.selected.map(|id| &*self.reader().entity(id).name);
        if is_to_moment {
            return Link::write(&self.timeline, selected);
        }
        let world = World::with_seed(self.world().program(), self.reader().state.seed);
        Link::write(&Timeline::new(world), selected)
    }

    pub(super) fn open_link(&mut self, link: &str) {
        let link = match Link::read(link) {
            Ok(link) => link,
            Err(why) => return self.complain(format!("The link was not opened: {why}.")),
        };
        self.take_up_text(Source::Link, "", link.text());
        let work =
            (link.tick - link.first.tick()).saturating_mul(link.first.entities().count() as u64);
        let world = link.saved.as_ref().filter(|_| work > SHORT_REPLAY).unwrap_or(&link.first);
        self.start(world.clone(), None);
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
                Some(next) if self.try_input(next.input.clone()).is_ok() => {}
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
                self.start(saved, None);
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
