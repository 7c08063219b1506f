//! Recordings: any bytes after the mark, or else a real one with bytes of its log changed.
#![no_main]

use glassmind::Recording;
use glassmind::eval::Unobserved;
use glassmind_fuzz::exercise;
use glassmind_lang::base::checksum;
use glassmind_studio::timeline::Timeline;

const SAMPLE: &[u8] = include_bytes!("../../tests/formats/recording-1.glassrec");
/// A longer one is only slow to replay.
const MOST_TICKS: u64 = 200;

/// With a checksum that fits, or nothing would get past that.
fn open(mut bytes: Vec<u8>) {
    bytes.extend(checksum(&bytes).to_le_bytes());
    let Ok(recording) = Recording::read(&bytes) else { return };
    let (hash, ticks) = (recording.last.hash(), recording.last.tick() - recording.first.tick());
    if ticks > MOST_TICKS {
        return;
    }
    let mut timeline = Timeline::new(recording.first.clone());
    timeline.follow(recording.into(), |_| {});
    (0..ticks).for_each(|_| timeline.step(&mut Unobserved, |_| {}));
    let has_parted = timeline.recorded().unwrap().parted.is_some();
    assert!(has_parted || timeline.world().hash() == hash, "it parted from the game in silence");
    timeline.leave_recording();
    exercise(timeline.world().clone());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if glassmind::recording::is_recording(bytes) {
        return open(bytes[..bytes.len() - 8].into());
    }
    let mut body = SAMPLE[..SAMPLE.len() - 8].to_vec();
    let first_input = body.windows(6).position(|it| it == b"{\"take").unwrap();
    let log = &mut body[first_input..];
    for &[high, low, byte] in bytes.as_chunks().0.iter().take(16) {
        log[usize::from(u16::from_be_bytes([high, low])) % log.len()] = byte;
    }
    open(body);
});
