//! `glassmind resume`, of a save or of a game's recording.

use std::io::Write;
use std::path::Path;
use std::rc::Rc;

use glassmind::eval::Unobserved;
use glassmind::recording::is_recording;
use glassmind::{Recording, World};
use glassmind_lang::base::limits;
use glassmind_studio::timeline::Timeline;

use crate::Stop;
use crate::files::{self, refusal};
use crate::run::{Options, Run};

pub fn resume(path: &Path, options: &Options, out: &mut impl Write) -> Result<(), Stop> {
    let bytes = files::read(path, files::most_bytes(limits::SAVE_BYTES))?;
    let is_named_so = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("glassrec"));
    if is_recording(&bytes) || is_named_so {
        let recording = Recording::read(&bytes).map_err(|why| refusal(path, why))?;
        return replay(recording.into(), Run::new(path, options, out)?);
    }
    let text = files::text(path, "a save", limits::SAVE_BYTES, &bytes)?;
    let world = World::resume(&text).map_err(|why| refusal(path, why))?;
    Run::new(path, options, out)?.play(world)
}

/// Goes through all of it, and then on without the game only if that was asked for.
fn replay(recording: Rc<Recording>, mut run: Run<impl Write>) -> Result<(), Stop> {
    let mut timeline = Timeline::new(recording.first.clone());
    timeline.follow(recording, |world| run.note(world));
    loop {
        if let Some(tick) = timeline.recorded().and_then(|it| it.parted) {
            run.tell(&format!(
                "the replay differs from the game by tick {tick}; the recording may be from \
                 another version of Glassmind"
            ));
            return Err(Stop::Parted);
        } else if timeline.is_at_end_of_recording() {
            break;
        }
        timeline.step(&mut Unobserved, |world| run.note(world));
    }
    let hash = timeline.world().hash();
    run.log(timeline.world(), &format!("The recording ends, with the hash {hash:016x}"));
    let ticks = run.options.ticks.unwrap_or(0);
    if ticks > 0 {
        timeline.leave_recording();
    }
    run.finish_after(timeline.world().clone(), ticks)
}
