//! Arithmetic that can go wrong, and chance.

use super::call::Call;
use crate::eval::{Eval, fault, number};
use crate::world::Cause;
use glassmind_lang::base::geometry::{EPSILON, direction, tidy};
use glassmind_lang::base::{Dice, Point};
use glassmind_lang::program::Value;

const CLOSE_ENOUGH: f64 = 0.01;

pub fn about(call: Call) -> Eval<bool> {
    let gap = match call.args {
        [Value::Number(a), Value::Number(b)] => (a - b).abs(),
        [Value::Point(a), Value::Point(b)] => a.distance(*b),
        [Value::None, _] | [_, Value::None] => return Ok(false),
        _ => return fault(Cause::NotComparable),
    };
    Ok(gap <= CLOSE_ENOUGH + EPSILON)
}

pub fn sqrt(number: f64) -> Eval<f64> {
    if number < 0.0 { fault(Cause::NegativeRoot) } else { Ok(number.sqrt()) }
}

pub fn pow(number: f64, power: f64) -> Eval<f64> {
    match libm::pow(number, power) {
        _ if number == 0.0 && power < 0.0 => fault(Cause::DividedByZero),
        result if result.is_nan() => fault(Cause::NoPower),
        result => Ok(result),
    }
}

pub fn ln(number: f64) -> Eval<f64> {
    if number > 0.0 { Ok(libm::log(number)) } else { fault(Cause::NoLogarithm) }
}

/// Rounded, so that `sin(30)` is a half and `cos(90)` is 0.
pub fn sine_and_cosine(degrees: f64) -> (f64, f64) {
    let way = direction(degrees);
    (tidy(-way.y), tidy(way.x))
}

pub fn sum(call: Call) -> Eval<f64> {
    call.reader.spend(call.list(0)?.len() / 16)?;
    call.list(0)?.iter().try_fold(0.0, |sum, item| Ok(sum + number(item)?))
}

pub fn mean(call: Call) -> Eval<Option<f64>> {
    let (total, count) = (sum(call)?, call.list(0)?.len());
    Ok((count > 0).then(|| total / count as f64))
}

/// Two points with one x make a step, and at that x the later counts.
pub fn curve(call: Call) -> Eval<f64> {
    let (n, points) = (call.number(0)?, call.list(1)?);
    call.reader.spend(points.len() / 16)?;
    let (mut height, mut last) = (None, None::<Point>);
    for point in points {
        let &Value::Point(to) = point else { return fault(Cause::BadCurve) };
        match last.replace(to) {
            Some(from) if from.x > to.x => return fault(Cause::BadCurve),
            Some(from) if n < from.x => {}
            Some(from) if n < to.x => {
                height = Some(from.y + (to.y - from.y) * (n - from.x) / (to.x - from.x));
            }
            _ => height = Some(to.y),
        }
    }
    height.map_or_else(|| fault(Cause::BadCurve), Ok)
}

impl<'a> Call<'a> {
    /// The receiver's dice, or the world's if there is none.
    pub(super) fn dice(self) -> &'a Dice {
        self.reader.dice(self.me().ok())
    }
}
