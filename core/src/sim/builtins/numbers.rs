//! Arithmetic that can go wrong, and chance.

use super::Call;
use crate::base::Dice;
use crate::base::geometry::EPSILON;
use crate::eval::{Eval, fault};
use crate::program::Value;

const CLOSE_ENOUGH: f64 = 0.01;

pub fn about(call: Call) -> Eval<bool> {
    let gap = match call.args {
        [Value::Number(a), Value::Number(b)] => (a - b).abs(),
        [Value::Point(a), Value::Point(b)] => a.distance(*b),
        [Value::None, _] | [_, Value::None] => return Ok(false),
        _ => return fault("`about` compares two numbers or two points"),
    };
    Ok(gap <= CLOSE_ENOUGH + EPSILON)
}

pub fn sqrt(number: f64) -> Eval<f64> {
    if number < 0.0 { fault("a negative number has no square root") } else { Ok(number.sqrt()) }
}

impl<'a> Call<'a> {
    /// The receiver's dice, or the world's if there is none.
    pub(super) fn dice(self) -> &'a Dice {
        self.reader.dice(self.me().ok())
    }
}
