//! Keeping a learner's progress in the browser's storage.

use glassmind_studio::lessons::Progress;

use crate::model::Model;

const KEY: &str = "glassmind.lessons";

impl Model {
    fn stored_progress(&self) -> Result<Progress, String> {
        self.shelf.load(KEY).map_or(Ok(Progress::default()), |text| Progress::read(&text))
    }

    pub fn progress(&self) -> Progress {
        let mut progress = self.stored_progress().unwrap_or_default();
        self.sitting().inspect(|sitting| progress.merge(&sitting.name, &sitting.record));
        progress
    }

    /// A step that was set aside takes up what has been done on the others since.
    pub(in crate::model) fn resume_sitting(&mut self, mut progress: Progress) {
        let Some(sitting) = &mut self.course.sitting else { return };
        let (here, since) = (sitting.record.step.clone(), progress.lessons.get(&sitting.name));
        let is_outdated = |title| since.is_some_and(|record| record.attempts.contains_key(&title));
        sitting.record.attempts.retain(|title, _| *title == here || !is_outdated(title.clone()));
        progress.merge(&sitting.name, &sitting.record);
        sitting.record = progress.lessons.remove(&sitting.name).unwrap_or_default();
        self.keep_progress();
    }

    /// It is read again first, since another tab may be at another lesson. What cannot be read is
    /// never written over.
    pub(super) fn keep_progress(&mut self) {
        let stored = self.stored_progress();
        let Some(sitting) = &mut self.course.sitting else { return };
        sitting.record.update_done(&sitting.lesson);
        self.course.unkept = match stored {
            Err(why) => Some(format!("the progress in this browser cannot be read, as {why}")),
            Ok(mut progress) => {
                progress.merge(&sitting.name, &sitting.record);
                let is_stored = self.shelf.store(KEY, Some(&progress.write()));
                (!is_stored).then(|| "the browser's storage is full or blocked".into())
            }
        };
    }
}
