//! Waits for a file to change.
//!
//! It asks after each path in turn, since the path of a missing include has nothing to listen to,
//! and many editors save by replacing the file.

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

const PAUSE: Duration = Duration::from_millis(100);

/// What tells one state of a file from another. A missing file has none.
pub type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Watched(Vec<(PathBuf, Stamp)>);

pub fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

impl Watched {
    /// Call it before the file is read, so that no change is missed.
    pub fn add(&mut self, path: &Path) {
        self.0.push((path.into(), stamp(path)));
    }

    /// Gives a file that has changed, once its writer has had a moment to finish.
    pub fn wait(&self) -> &Path {
        loop {
            let changed = self.0.iter().find(|(path, then)| stamp(path) != *then);
            sleep(PAUSE);
            if let Some((path, _)) = changed {
                return path;
            }
        }
    }
}
