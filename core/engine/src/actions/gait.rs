//! The actions that move a body, and where each would take it.

use glassmind_lang::base::Point;
use glassmind_lang::base::geometry::{direction, normal, tidy};
use glassmind_lang::program::builtins::Action;
use glassmind_lang::program::{Stat, Value};

use super::outcomes::CLOSE;
use crate::crowding::Course;
use crate::eval::Reader;
use crate::world::{Entity, RunningAction};

/// `steer` has no end, and minds those within this many strides.
const STEERING_STRIDES: f64 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    Walk(Point),
    /// Along a heading.
    Move(f64),
    Forward,
    Steer {
        turn: f64,
        pace: f64,
    },
}

impl Gait {
    #[inline]
    pub fn of(action: &RunningAction) -> Option<Self> {
        Some(match (action.builtin, &action.args[..]) {
            (Action::Walk, &[Value::Point(to)]) => Self::Walk(to),
            (Action::Move, &[Value::Number(heading), _]) => Self::Move(heading),
            (Action::Forward, _) => Self::Forward,
            (Action::Steer, &[Value::Number(turn)]) => Self::Steer { turn, pace: 1.0 },
            (Action::Steer, &[Value::Number(turn), Value::Number(pace)]) => {
                Self::Steer { turn, pace: pace.clamp(0.0, 1.0) }
            }
            _ => return None,
        })
    }

    /// `left` is the action's.
    #[inline]
    pub(super) fn course(self, reader: Reader, body: &Entity, left: f64) -> Course {
        let slowness = reader.state.grid.slowness_at(body.position);
        let stride = reader.per_tick(body, Stat::Speed) / f64::from(slowness);
        let (heading, stride, cells) = match self {
            Self::Walk(end) => {
                let cells = body.position.distance(end);
                let share = if cells <= stride + CLOSE { 1.0 } else { stride / cells };
                return Course {
                    step: (end - body.position) * share,
                    left: cells,
                    end,
                    slack: left,
                };
            }
            Self::Move(heading) => (heading, stride, left),
            Self::Forward => (body.heading, stride, left),
            Self::Steer { turn, pace } => {
                let stride = pace * stride;
                (normal(tidy(body.heading + turn)), stride, STEERING_STRIDES * stride)
            }
        };
        let way = direction(heading);
        Course {
            step: way * stride.min(cells.abs()).copysign(cells),
            left: cells.abs(),
            end: body.position + way * cells,
            slack: 0.0,
        }
    }
}

/// Where a body is about to step, if the action that spends its tick moves it.
#[inline]
pub fn intended_course(reader: Reader, body: &Entity) -> Option<Course> {
    let action = body.mind.running()?.action.as_ref().filter(|it| it.outcome.is_none())?;
    let course = Gait::of(action)?.course(reader, body, action.left);
    Some(course).filter(|course| course.step.length() > CLOSE)
}
