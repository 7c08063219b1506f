//! Simulated time.

use super::words::number;

/// A count of ticks.
pub type Ticks = u64;

pub const TICKS_PER_SECOND: Ticks = 10;
pub const HOUR: f64 = 3600.0;
pub const DAY: f64 = 24.0 * HOUR;

const UNITS: [(&str, f64); 4] = [("d", DAY), ("h", HOUR), ("min", 60.0), ("s", 1.0)];

/// The nearest whole number of ticks. Any time at all is at least one.
#[inline]
pub fn ticks(seconds: f64) -> Ticks {
    // The cap keeps sums of durations far from overflow.
    let count = (seconds.min(1e12) * TICKS_PER_SECOND as f64).round() as Ticks;
    count.max(Ticks::from(seconds > 1e-9))
}

#[inline]
pub fn seconds(ticks: Ticks) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}

/// Reads a number that may carry a unit of time, such as `3`, `0.5s` or `2min`.
pub fn parse(text: &str) -> Option<f64> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let scale = match &text[digits.len()..] {
        "" => 1.0,
        unit => UNITS.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit))?.1,
    };
    Some(digits.trim_end().parse::<f64>().ok()? * scale).filter(|value| value.is_finite())
}

/// A duration in its largest fitting unit, such as `4.5s` or `3d`.
pub fn duration(ticks: Ticks) -> String {
    let seconds = seconds(ticks);
    let (name, scale) = UNITS.iter().find(|unit| seconds >= unit.1).unwrap_or(&UNITS[3]);
    format!("{}{name}", number((seconds / scale * 10.0).round() / 10.0))
}

/// A moment as a stopwatch shows it, such as `0:42.3` or `2d 1:05:00.0`.
pub fn stopwatch(ticks: Ticks) -> String {
    let (whole, tenth) = (ticks / TICKS_PER_SECOND, ticks % TICKS_PER_SECOND);
    let (second, minute) = (whole % 60, whole / 60 % 60);
    match (whole / 86_400, whole / 3600 % 24) {
        (0, 0) => format!("{minute}:{second:02}.{tenth}"),
        (0, hour) => format!("{hour}:{minute:02}:{second:02}.{tenth}"),
        (day, hour) => format!("{day}d {hour}:{minute:02}:{second:02}.{tenth}"),
    }
}
