//! A recording as bytes: a mark, the format's number, saves of its first and last moments, the log
//! that leads from one to the other, and a checksum of all that.

use std::fmt::{self, Display, Formatter};

use postcard::take_from_bytes;

use super::log::{LogEntry, append};
use crate::save::{self, Unreadable, from_json};
use crate::sim::Input;
use crate::world::State;
use glassmind_lang::base::{checksum, limits};
use glassmind_lang::program::Compiled;

/// The zero keeps tools from taking the file for text, and changing its line ends.
const MARK: &[u8] = b"glassmind_recording\0";
const FORMAT: u8 = 1;
/// A recorder holds at most a third more than it is asked to.
const MOST_TICKS: usize = 2 * limits::RECORDING_TICKS as usize;

pub struct Contents {
    pub first: (Compiled, State),
    pub last: (Compiled, State),
    /// Each with the number of ticks that had run.
    pub inputs: Vec<(u64, Input)>,
    /// One for each tick after the first moment.
    pub pulses: Vec<Option<u64>>,
}

/// Why a recording cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unplayable {
    NotARecording,
    TooLarge,
    Newer(u8),
    Damaged,
    /// It is whole, with an input that this release cannot read. With what the JSON reader had to say.
    Input(String),
    Save(Unreadable),
}

pub fn is_recording(bytes: &[u8]) -> bool {
    bytes.starts_with(MARK)
}

pub fn write(first: &str, last: &str, logs: &[&[u8]]) -> Vec<u8> {
    let mut bytes = [MARK, &[FORMAT]].concat();
    append(&mut bytes, &(first, last));
    bytes.reserve_exact(logs.iter().map(|log| log.len()).sum::<usize>() + size_of::<u64>());
    logs.iter().for_each(|log| bytes.extend_from_slice(log));
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

pub fn read(bytes: &[u8]) -> Result<Contents, Unplayable> {
    let body = checked_body(bytes)?;
    let (first, rest) = take_from_bytes(body).map_err(|_| Unplayable::Damaged)?;
    let (last, mut log) = take_from_bytes(rest).map_err(|_| Unplayable::Damaged)?;
    let read_save = |text| save::read(text).map_err(Unplayable::Save);
    let (first, last) = (read_save(first)?, read_save(last)?);
    let (mut inputs, mut pulses, mut tick) = (Vec::new(), Vec::new(), first.1.step);
    while !log.is_empty() {
        let entry;
        (entry, log) = take_from_bytes(log).map_err(|_| Unplayable::Damaged)?;
        let input = match entry {
            LogEntry::Tick(pulse) if pulses.len() < MOST_TICKS => {
                pulses.push(pulse);
                tick += 1;
                continue;
            }
            LogEntry::Input(json) => from_json(json).map_err(Unplayable::Input)?,
            LogEntry::Moves(moves) if !moves.is_empty() => Input::MoveAll(moves),
            LogEntry::Supply(of, name, value) => Input::Supply(of, name.into(), value.value()),
            LogEntry::Set(of, name, value) => Input::Set(of, name.into(), value.value()),
            _ => return Err(Unplayable::Damaged),
        };
        inputs.push((tick, input));
    }
    if tick != last.1.step {
        return Err(Unplayable::Damaged);
    }
    Ok(Contents { first, last, inputs, pulses })
}

/// What lies between the format's number and the checksum.
fn checked_body(bytes: &[u8]) -> Result<&[u8], Unplayable> {
    match bytes.strip_prefix(MARK) {
        None => return Err(Unplayable::NotARecording),
        Some(&[format, ..]) if format > FORMAT => return Err(Unplayable::Newer(format)),
        _ if bytes.len() > limits::SAVE_BYTES => return Err(Unplayable::TooLarge),
        _ => {}
    }
    let whole = bytes.split_last_chunk().filter(|it| checksum(it.0).to_le_bytes() == *it.1);
    whole.and_then(|(summed, _)| summed.get(MARK.len() + 1..)).ok_or(Unplayable::Damaged)
}

impl Display for Unplayable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotARecording => f.write_str("this is not a Glassmind recording"),
            Self::TooLarge => {
                write!(f, "a recording may be at most {} MB", limits::SAVE_BYTES >> 20)
            }
            Self::Newer(format) => write!(
                f,
                "this recording is in format {format}, and this Glassmind reads {FORMAT}; open it \
                 in a newer one"
            ),
            Self::Damaged => f.write_str(
                "this recording is cut short or damaged; it must be kept as bytes, not as text",
            ),
            Self::Input(why) => write!(f, "this recording needs a newer Glassmind: {why}"),
            Self::Save(why) => write!(f, "the world in this recording cannot be read: {why}"),
        }
    }
}
