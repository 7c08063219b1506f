//! Turns the passing of real time into ticks.

use glassmind::eval::Unobserved;
use glassmind::world::Entity;
use glassmind::{EntityId, Point};
use glassmind_lang::base::geometry::turn_between;
use glassmind_studio::debug::{Lookout, Tripwire};

use super::{Debugger, Model, debugger};

pub const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 16.0, 64.0];
const TICK_MS: f64 = 100.0;
/// After a pause in frames, such as in a hidden tab, no more than this is made up for.
const LONGEST_FRAME_MS: f64 = 250.0;
/// A body that moves further than this in a tick was placed, and does not glide there.
const LONGEST_GLIDE: f64 = 3.0;

pub struct Playback {
    pub is_playing: bool,
    /// Whether the user's system asks for less motion. Then no world starts playing unasked.
    pub is_calm: bool,
    /// An index into `SPEEDS`.
    pub speed: usize,
    /// The tick that a seek is still on its way to.
    pub seeking: Option<u64>,
    /// How far the picture has got from the tick before to this one. The next is due at 1.
    progress: f64,
    /// Sorted by id.
    poses_before: Vec<(EntityId, Pose)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub at: Point,
    pub heading: f64,
    pub gaze: f64,
}

impl Pose {
    fn of(entity: &Entity) -> Self {
        Self { at: entity.position, heading: entity.heading, gaze: entity.gaze() }
    }
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            is_playing: true,
            is_calm: false,
            speed: 2,
            seeking: None,
            progress: 1.0,
            poses_before: Vec::new(),
        }
    }
}

impl Playback {
    /// Where to draw an entity, part of the way through its last move.
    pub fn pose(&self, entity: &Entity) -> Pose {
        let (now, share) = (Pose::of(entity), self.progress());
        let before = self
            .poses_before
            .binary_search_by_key(&entity.id, |pose| pose.0)
            .map(|index| self.poses_before[index].1);
        let turned = |from: f64, to: f64| from + turn_between(from, to) * share;
        match before {
            Ok(before) if before.at.distance(now.at) <= LONGEST_GLIDE => Pose {
                at: before.at + (now.at - before.at) * share,
                heading: turned(before.heading, now.heading),
                gaze: turned(before.gaze, now.gaze),
            },
            _ => now,
        }
    }

    pub fn progress(&self) -> f64 {
        self.progress.min(1.0)
    }

    /// Whether more ticks are on their way.
    pub fn is_moving_on(&self) -> bool {
        self.is_playing || self.seeking.is_some()
    }

    /// Whether the picture changes from frame to frame.
    pub fn is_moving(&self) -> bool {
        self.is_moving_on() || self.progress < 1.0
    }

    /// Shows the present tick as it is, with nothing under way.
    pub(super) fn settle(&mut self) {
        (self.progress, self.seeking) = (1.0, None);
        self.poses_before.clear();
    }

    pub(super) fn forget_pose(&mut self, id: EntityId) {
        self.poses_before.retain(|pose| pose.0 != id);
    }
}

impl Model {
    /// Runs the ticks that are due after `elapsed` milliseconds, for as long as `has_time` allows,
    /// so that a heavy world slows down and the page does not. Says whether any ran.
    pub fn advance(&mut self, elapsed: f64, has_time: impl Fn() -> bool) -> bool {
        if let Some(replay) = self.replay.take() {
            self.replay_on(replay, &has_time);
            return true;
        }
        if let Some(target) = self.playback.seeking {
            self.catch_up(target, has_time);
            return true;
        }
        if self.debugger.until.is_some() {
            self.check_patience();
            while self.debugger.until.is_some() {
                self.tick();
                if !has_time() {
                    break;
                }
            }
            self.playback.settle();
            return true;
        }
        let is_running = self.playback.is_playing && self.dialog.is_none();
        let speed = if is_running { SPEEDS[self.playback.speed] } else { 1.0 };
        self.playback.progress += elapsed.min(LONGEST_FRAME_MS) / TICK_MS * speed;
        let mut has_run = false;
        while is_running
            && self.playback.is_playing
            && self.playback.progress >= 1.0
            && (!has_run || has_time())
        {
            self.playback.progress -= 1.0;
            self.tick();
            has_run = true;
        }
        self.playback.progress = self.playback.progress();
        has_run
    }

    pub(super) fn step_once(&mut self) {
        (self.playback.is_playing, self.playback.seeking, self.playback.progress) =
            (false, None, 0.0);
        self.tick();
    }

    pub(super) fn tick(&mut self) {
        if self.timeline.is_at_end_of_recording() {
            self.playback.settle();
            return self.halt(None);
        }
        let (state, poses) =
            (self.timeline.world().reader().state, &mut self.playback.poses_before);
        poses.clear();
        poses.extend(state.entities.all().iter().map(|entity| (entity.id, Pose::of(entity))));
        let (is_new, was_over) = (state.step == self.timeline.end(), state.ending.is_some());
        let watched: Vec<_> = self.watched().collect();
        let Debugger { chronicle, breakpoints, armed, .. } = &mut self.debugger;
        let (journal, selected, text) =
            (&mut self.journal, self.selected, self.timeline.world().program().clone());
        let (mut lookout, mut has_decided) = (Lookout::new(selected, &armed.lines), false);
        let mut tripwire = Tripwire::new(self.timeline.world(), selected, breakpoints);
        // The first call is for the tick, and any others for the inputs that are replayed after it.
        self.timeline.step(&mut lookout, |world| {
            if is_new {
                journal.record(world, selected);
                chronicle.record(world, |id| watched.contains(&id));
            }
            has_decided |= debugger::has_decided(world, selected);
            tripwire.check(world);
        });
        let hit = lookout.hit.or(tripwire.hit);
        // A replayed edit would leave the trace pointing into the old text.
        self.trace = lookout.trace.filter(|_| std::ptr::eq(text.code(), self.reader().program));
        self.timeline.align_old_run();
        self.move_breakpoints();
        self.report_misses();
        self.after_tick(hit, has_decided);
        if !was_over && self.reader().state.ending.is_some() {
            self.playback.is_playing = false;
        }
    }

    pub(super) fn seek(&mut self, tick: u64) {
        let tick = tick.clamp(self.timeline.start(), self.timeline.end());
        self.playback.settle();
        (self.debugger.until, self.debugger.statement, self.debugger.stopped) = (None, None, None);
        (self.playback.is_playing, self.playback.seeking, self.trace) = (false, Some(tick), None);
    }

    fn catch_up(&mut self, target: u64, has_time: impl Fn() -> bool) {
        // The last tick is watched as it runs, so that its trace needs no second replay.
        self.timeline.rewind_toward(target.saturating_sub(1));
        while self.world().tick() + 1 < target {
            self.timeline.step(&mut Unobserved, |_| {});
            if !has_time() {
                return;
            }
        }
        if self.world().tick() < target {
            let (program, mut lookout) =
                (self.world().program().clone(), Lookout::new(self.selected, &[]));
            self.timeline.step(&mut lookout, |_| {});
            self.trace =
                lookout.trace.filter(|_| std::ptr::eq(program.code(), self.reader().program));
        }
        self.playback.seeking = None;
        self.timeline.align_old_run();
        self.move_breakpoints();
        self.replot();
    }
}
