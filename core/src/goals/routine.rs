//! Carrying on as before, without a contest or a turn. It costs the budget what those would, and
//! gives way to them at anything new, so that nothing shows the difference.

use crate::actions;
use crate::base::{EntityId, Ticks};
use crate::eval::{Glance, Reader, Stage};
use crate::program::{Expr, Section, Value};
use crate::world::{Activity, Cost, Cue, Entity, Frame, Line, Routine, Stack, Task};

/// Spends the actor's tick on what spent the last, if that is sure to be its choice.
#[inline]
pub fn carry_on(stage: &mut Stage, actor: EntityId) -> bool {
    let (reader, me) = (stage.reader(), &stage.state.entities[actor]);
    let checked = match me.mind.stacks.note() {
        Some(routine) => check(reader, me, routine),
        None => take_up(stage, actor),
    };
    let Some(cost) = checked else { return false };
    let (budget, me) = (&stage.state.budget, &mut stage.state.entities[actor]);
    let Some(&Routine { task, stack, .. }) = me.mind.stacks.note() else { return false };
    if task != Task::Wait {
        return actions::is_under_way(task, me.position) && budget.afford_turns(cost);
    }
    match me.mind.stacks.keeping_note()[stack].frames.last_mut().map(|frame| &mut frame.activity) {
        Some(
            Activity::Waiting { left: left @ 1.. } | Activity::Leaving { left: left @ 1.., .. },
        ) if budget.afford_turns(cost) => {
            *left -= 1;
            true
        }
        _ => false,
    }
}

/// The cost of this tick's choice, if every cue gives what it did.
#[inline(always)]
fn check(reader: Reader, me: &Entity, routine: &Routine) -> Option<Cost> {
    let mut cost = routine.cost;
    for cue in routine.cues.iter().map_while(Option::as_ref) {
        let section = &reader.program.goals[cue.goal].sections[usize::from(cue.section)];
        let locals = cue.frame.map_or(&[][..], |(stack, depth)| {
            &me.mind.stacks[usize::from(stack)].frames[usize::from(depth)].locals
        });
        let mut glance = Glance::new(reader, me, locals);
        if glance.holds(condition(section, cue.line, cue.index.into())?)? != cue.held {
            return None;
        }
        cost[cue.line as usize] += glance.steps;
    }
    (reader.state.clock < routine.until).then_some(cost)
}

#[inline]
fn condition(section: &Section, line: Line, index: usize) -> Option<&Expr> {
    match line {
        Line::Boost => section.boosts[index].when.as_ref(),
        Line::When => Some(&section.whens[index].condition),
    }
}

/// Notes the actor's routine, if it has one, and gives the cost of this tick's choice.
#[inline(never)]
fn take_up(stage: &mut Stage, actor: EntityId) -> Option<Cost> {
    let (reader, me) = (stage.reader(), &stage.state.entities[actor]);
    let stack = me.mind.index_of(me.mind.spender?)?;
    let task = task_of(&me.mind.stacks[stack]).filter(|_| me.is_alive())?;
    let routine = Routine { task, stack, until: Ticks::MAX, cost: [0; 2], cues: [None; 4] };
    let mut survey = Survey { reader, me, routine, cost: [0; 2] };
    survey.confirm_winner()?;
    survey.confirm_no_transition()?;
    let Survey { routine, cost, .. } = survey;
    stage.entity(actor).mind.stacks.set_note(routine);
    Some(cost)
}

fn task_of(stack: &Stack) -> Option<Task> {
    match (&stack.deed, stack.frames.last()) {
        _ if stack.interrupted => None,
        (Some(deed), _) => actions::task(deed),
        (None, Some(Frame { activity, started: true, .. })) => match activity {
            Activity::Waiting { left } | Activity::Leaving { left, .. } if *left > 0 => {
                Some(Task::Wait)
            }
            _ => None,
        },
        _ => None,
    }
}

/// Goes through the lines that a tick would ask. Each method gives `None` to give up.
struct Survey<'a> {
    reader: Reader<'a>,
    me: &'a Entity,
    routine: Routine,
    /// With that of the cues.
    cost: Cost,
}

impl Survey<'_> {
    fn confirm_winner(&mut self) -> Option<()> {
        let own = self.score(self.routine.stack)?;
        for (index, rival) in self.me.mind.stacks.iter().enumerate() {
            if index == self.routine.stack || rival.dropped {
                continue;
            } else if let Some(wakes) = rival.wakes_at(self.reader.state.clock) {
                self.routine.until = self.routine.until.min(wakes);
            } else if self.score(index)? > own {
                return None;
            }
        }
        Some(())
    }

    fn score(&mut self, stack: usize) -> Option<f64> {
        let mut total = self.me.mind.stacks[stack].base_priority();
        for (depth, frame) in self.me.mind.stacks[stack].frames.iter().enumerate() {
            for (level, section) in
                self.reader.program.goals[frame.goal].in_force(frame.state).enumerate()
            {
                for (index, boost) in section.boosts.iter().enumerate() {
                    let &Value::Number(amount) = boost.amount.constant()? else { return None };
                    let place = (level * frame.state, Line::Boost, index);
                    if boost
                        .when
                        .as_ref()
                        .map_or(Some(true), |when| self.ask(when, (stack, depth), place))?
                    {
                        total += amount;
                    }
                }
            }
        }
        Some(total)
    }

    fn confirm_no_transition(&mut self) -> Option<()> {
        let stack = self.routine.stack;
        for (depth, frame) in self.me.mind.stacks[stack].frames.iter().enumerate() {
            self.routine.until =
                self.routine.until.min(frame.activity.deadline().unwrap_or(Ticks::MAX));
            for (level, section) in
                self.reader.program.goals[frame.goal].in_force(frame.state).enumerate()
            {
                for (index, when) in section.whens.iter().enumerate() {
                    let place = (level * frame.state, Line::When, index);
                    if !when.is_moot(level, frame.state)
                        && self.ask(&when.condition, (stack, depth), place)?
                    {
                        return None;
                    }
                }
            }
        }
        (self.reader.state.clock < self.routine.until).then_some(())
    }

    /// Works a condition out, and keeps it as a cue if the world could change it.
    fn ask(
        &mut self,
        condition: &Expr,
        (stack, depth): (usize, usize),
        (section, line, index): (usize, Line, usize),
    ) -> Option<bool> {
        let frame = &self.me.mind.stacks[stack].frames[depth];
        let mut glance = Glance::new(self.reader, self.me, &frame.locals);
        let (held, byte) = (glance.holds(condition)?, |number| u8::try_from(number).ok());
        self.cost[line as usize] += glance.steps;
        if glance.has_read_world {
            let place = Some((byte(stack)?, byte(depth)?)).filter(|_| glance.has_read_locals);
            let (goal, section, index) = (frame.goal, byte(section)?, byte(index)?);
            let free = self.routine.cues.iter_mut().find(|cue| cue.is_none())?;
            *free = Some(Cue { goal, section, line, index, frame: place, held });
        } else {
            self.routine.cost[line as usize] += glance.steps;
        }
        Some(held)
    }
}
