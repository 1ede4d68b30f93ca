//! The schedulers. Each only decides who is next; turns, effects and damage are the same under all.

mod charge;
mod counter;
mod gauge;
mod rounds;

use super::{Horizon, Play, Progress, Turn, Verdict};
use crate::{
    limits,
    rules::{Clock, SchedulerKind},
};

impl Play<'_> {
    /// Runs the clock until a turn has begun, or something else needs attention.
    #[inline]
    pub(super) fn find_next_turn(&mut self, horizon: Horizon) -> Progress {
        match self.rules.scheduler.kind {
            SchedulerKind::Ctr => self.next_by_counter(horizon),
            SchedulerKind::Gauge => self.next_by_gauge(horizon),
            SchedulerKind::Rounds => self.next_by_rounds(horizon),
        }
    }

    /// Paid directly, so that haste never doubles a cost.
    #[inline(always)]
    pub(super) fn pay_for_turn(&mut self, turn: &Turn) {
        let (scheduler, skill) = (&self.rules.scheduler, turn.skill.map(|skill| &self.rules.skills[skill]));
        let counter = match scheduler.kind {
            SchedulerKind::Ctr => {
                let action = skill.and_then(|skill| skill.action_cost).unwrap_or(scheduler.action_cost);
                let cost =
                    scheduler.turn_cost + i64::from(turn.moved) * scheduler.move_cost + i64::from(turn.acted) * action;
                self.state.units[turn.unit].counter() - cost
            }
            SchedulerKind::Gauge => skill.map_or(0, |skill| skill.readiness) * scheduler.counter_scale(),
            SchedulerKind::Rounds => return,
        };
        self.set_counter(turn.unit, counter);
    }

    /// Whether the scheduler must hand back before it looks further.
    #[inline(always)]
    fn interrupted(&self) -> bool {
        self.must_pause() || !self.state.extra_turns.is_empty()
    }

    /// The quanta that the clock may still move, or why it may not. Ends a battle that has been idle too long.
    #[inline(always)]
    fn time_allowed(&mut self, horizon: Horizon) -> Result<i64, Progress> {
        let patience = limits::IDLE_TICKS * self.rules.scheduler.quanta_in(Clock::Ticks);
        let left = self.state.idle_since + patience - self.state.time;
        match horizon {
            _ if left <= 0 => {
                self.end_battle(Verdict::Stalemate);
                Err(Progress::Moved)
            }
            Horizon::Until(time) if time <= self.state.time => Err(Progress::OutOfTime),
            Horizon::Until(time) => Ok(left.min(time - self.state.time)),
            _ => Ok(left),
        }
    }
}
