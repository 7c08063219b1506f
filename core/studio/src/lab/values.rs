//! Reads the values, seeds and duration of an experiment as they are typed.

use glassmind_lang::base::words::shorten;
use glassmind_lang::base::{Sorting, Ticks, limits, time};

/// Such as `60, 90`, `1..5` or `0.5s..2s:0.5`, where the step follows the colon and is 1 if absent.
pub fn read_values(text: &str) -> Result<Vec<f64>, String> {
    let mut values = Vec::new();
    for item in text.split(',') {
        let (range, step) = item.split_once(':').unwrap_or((item, "1"));
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        let (first, last, step) = (number(first)?, number(last)?, number(step)?);
        if step <= 0.0 {
            return Err("a step must be more than 0".into());
        } else if last < first {
            return Err(format!("a range goes upward, as in `{last}..{first}`"));
        }
        // The margins keep `0..0.3:0.1` from missing its end, or ending in 0.30000000000000004.
        let steps = ((last - first) / step + 1e-9).floor();
        if values.len() as f64 + steps >= limits::EXPERIMENT_VALUES as f64 {
            return Err(format!("there may be at most {} values", limits::EXPERIMENT_VALUES));
        }
        let tidy = |value: f64| format!("{value:.9}").parse().unwrap_or(value) + 0.0;
        values.extend((0..=steps as u32).map(|count| tidy(first + f64::from(count) * step)));
    }
    values.order_by(f64::total_cmp);
    values.dedup();
    Ok(values)
}

pub fn read_seeds(text: &str) -> Result<Vec<u64>, String> {
    let seed = |value: f64| {
        let is_whole = value.fract() == 0.0 && (0.0..9e15).contains(&value);
        is_whole.then_some(value as u64).ok_or("a seed is a whole number, from 0 up")
    };
    Ok(read_values(text)?.into_iter().map(seed).collect::<Result<_, _>>()?)
}

pub fn read_duration(text: &str) -> Result<Ticks, String> {
    match time::parse(text.trim()).filter(|&seconds| seconds >= 0.0).map(time::ticks) {
        Some(ticks) if ticks <= limits::TEST_TICKS => Ok(ticks),
        Some(_) => Err(format!("a run may last at most {}", time::duration(limits::TEST_TICKS))),
        None => Err("expected a duration such as `60s` or `5min`".into()),
    }
}

fn number(text: &str) -> Result<f64, String> {
    time::parse(text.trim()).ok_or_else(|| match text.trim() {
        "" => "a number is missing".into(),
        text => format!("`{}` is not a number", shorten(text, 30)),
    })
}
