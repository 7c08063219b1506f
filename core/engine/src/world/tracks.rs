//! Where others were last sensed, oldest first.

use super::Sense;
use glassmind_lang::base::{EntityId, Point};

/// A time by the world's clock. One from before a restart is negative.
pub type Moment = i64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    pub who: EntityId,
    pub at: Point,
    pub when: Moment,
    pub how: Sense,
    /// Whether it is of a player or of someone named in the text, and so is never dropped.
    pub pinned: bool,
}

/// Marks a place in the log whose track has been dropped.
const GAP: EntityId = EntityId::NOBODY;
/// How many ids a search compares at once.
const STRIDE: usize = 16;

/// In a crowd, tracks come and go at every tick. So this is a log: dropping one leaves a gap, and
/// the gaps are closed only when the log is full.
#[derive(Clone, Debug, Default)]
pub struct Tracks {
    log: Vec<Track>,
    /// Whom each place in the log is about, kept apart so that a search reads little memory.
    index: Vec<[EntityId; STRIDE]>,
    /// There are only gaps before this place.
    start: usize,
    len: usize,
    pinned: usize,
}

impl Tracks {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn unpinned(&self) -> usize {
        self.len - self.pinned
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Track> {
        let places = self.log.iter().zip(self.index.as_flattened());
        places.filter(|(_, who)| **who != GAP).map(|(track, _)| track)
    }

    pub fn get(&self, who: EntityId) -> Option<&Track> {
        self.place_of(who).map(|place| &self.log[place])
    }

    #[inline]
    pub fn push(&mut self, track: Track) {
        if track.who == GAP {
            return;
        } else if self.log.len() == self.index.len() * STRIDE {
            self.make_room();
        }
        self.index.as_flattened_mut()[self.log.len()] = track.who;
        self.log.push(track);
        self.len += 1;
        self.pinned += usize::from(track.pinned);
    }

    #[inline]
    pub fn remove(&mut self, who: EntityId) {
        if let Some(place) = self.place_of(who) {
            self.vacate(place);
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&Track) -> bool) {
        for place in self.start..self.log.len() {
            if self.index.as_flattened()[place] != GAP && !keep(&self.log[place]) {
                self.vacate(place);
            }
        }
    }

    /// Drops the `count` oldest that are neither pinned nor spared.
    #[inline]
    pub fn drop_oldest(&mut self, mut count: usize, is_spared: impl Fn(EntityId) -> bool) {
        for place in self.start..self.log.len() {
            let who = self.index.as_flattened()[place];
            if count == 0 {
                break;
            } else if who != GAP && (self.is_pinned(place) || is_spared(who)) {
                continue;
            } else if who != GAP {
                self.vacate(place);
                count -= 1;
            }
            self.start += usize::from(self.start == place);
        }
    }

    #[inline]
    fn place_of(&self, who: EntityId) -> Option<usize> {
        // Comparing a whole stride without stopping early is the quicker way.
        let holds = |ids: &[EntityId; STRIDE]| ids.iter().fold(false, |any, &id| any | (id == who));
        let stride = self.index.iter().rposition(holds).filter(|_| who != GAP)?;
        Some(stride * STRIDE + self.index[stride].iter().rposition(|&id| id == who)?)
    }

    #[inline]
    fn is_pinned(&self, place: usize) -> bool {
        self.pinned > 0 && self.log[place].pinned
    }

    #[inline]
    fn vacate(&mut self, place: usize) {
        self.index.as_flattened_mut()[place] = GAP;
        self.pinned -= usize::from(self.is_pinned(place));
        self.len -= 1;
    }

    /// Closes the gaps, and leaves at least a fifth of the log free.
    #[cold]
    fn make_room(&mut self) {
        let (index, mut kept) = (self.index.as_flattened_mut(), 0);
        for place in self.start..self.log.len() {
            let who = std::mem::replace(&mut index[place], GAP);
            (index[kept], self.log[kept]) = (who, self.log[place]);
            kept += usize::from(who != GAP);
        }
        self.log.truncate(kept);
        self.start = 0;
        let strides = (kept + kept / 4 + 1).div_ceil(STRIDE).max(self.index.len());
        self.log.reserve_exact(strides * STRIDE - kept);
        self.index.resize(strides, [GAP; STRIDE]);
    }
}

impl Extend<Track> for Tracks {
    fn extend<Items: IntoIterator<Item = Track>>(&mut self, tracks: Items) {
        tracks.into_iter().for_each(|track| self.push(track));
    }
}

impl FromIterator<Track> for Tracks {
    fn from_iter<Items: IntoIterator<Item = Track>>(items: Items) -> Self {
        let mut tracks = Self::default();
        tracks.extend(items);
        tracks
    }
}
