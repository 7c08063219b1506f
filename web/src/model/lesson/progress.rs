//! Keeping a learner's progress in the browser's storage.

use glassmind::unstable::lessons::Progress;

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
