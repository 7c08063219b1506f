//! Showing a run of a test or an experiment in place of the user's own.

use glassmind::unstable::base::time;
use glassmind::unstable::testing::Case;
use glassmind::{Program, World};

use super::Slot;
use crate::model::{Kept, Model, Until};

pub struct Visit {
    pub caption: String,
    /// The user's persistent memory, which such a run neither has nor changes.
    memories: Option<String>,
    kept: Kept,
}

impl Model {
    pub(super) fn visit_failure(&mut self, case: Case, save: &str, tick: u64) {
        let Ok(world) = World::restore(save) else { return };
        let failure =
            self.test_batch().and_then(|batch| batch.cases().find(|it| it.0 == case)?.1.cloned());
        let name = &world.program().code().tests[case.0].name;
        let caption = format!("“{name}” with seed {}, at tick {tick}", case.1);
        self.begin_visit(world, tick, caption);
        // The first entity that the failed line speaks of is the one to look at.
        let message = failure.map(|failure| failure.message).unwrap_or_default();
        let mut words = message.split(|c: char| !c.is_alphanumeric() && c != '_');
        let subject = words.find_map(|word| Some(self.world().entity(word)?.id()));
        subject.into_iter().for_each(|id| self.select(id));
    }

    pub(super) fn visit_run(&mut self, run: usize) {
        let Some(batch) = self.lab.batch(Slot::Experiment).cloned() else { return };
        let Some((results, sample)) = batch.results().and_then(|it| Some((it, it.sample(run)?)))
        else {
            return;
        };
        let (experiment, (point, seed)) =
            (results.experiment, results.experiment.point_and_seed(run));
        let knobs = experiment.knobs.iter().zip(experiment.values(point));
        let values: String =
            knobs.map(|(knob, value)| format!("`{}` = {value}, ", knob.name)).collect();
        let caption = format!("{values}seed {seed}, at {}", time::stopwatch(sample.tick));
        match experiment.program_at(point) {
            Ok(program) => self.begin_visit(World::with_seed(&program, seed), sample.tick, caption),
            Err(why) => self.complain(format!("That run cannot start: {why}.")),
        }
    }

    fn begin_visit(&mut self, world: World, tick: u64, caption: String) {
        let (memories, kept) = match self.lab.visit.take() {
            Some(visit) => (visit.memories, visit.kept),
            None => (self.keep_memories(), self.kept),
        };
        self.kept = Kept::Aside;
        self.start(world, None);
        self.lab.visit = Some(Visit { caption, memories, kept });
        (self.playback.is_playing, self.debugger.until) = (false, Some((Until::Tick, tick)));
    }

    /// Starts the user's own scenario again, or else `fallback` if that has mistakes.
    pub(in crate::model) fn end_visit(&mut self, visit: Visit, fallback: &Program) {
        let world = World::new(self.draft.check().as_ref().unwrap_or(fallback));
        self.kept = visit.kept;
        self.start(world, visit.memories);
    }
}
