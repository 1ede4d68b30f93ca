//! The schedulers. Each only decides who is next; turns, effects and damage are the same under all.

mod charge;
mod counter;
mod gauge;
mod rounds;

use rand_pcg::rand_core::Rng;

use super::{Dice, Horizon, Progress, Runner, Turn, Unit, Verdict};
use crate::{
    ids::{SkillId, UnitId},
    limits,
    rules::{Clock, SchedulerKind},
    spec::Ties,
};

impl Runner<'_> {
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
                let action = if turn.acted { self.action_cost(turn.unit, turn.skill) } else { 0 };

                let cost = scheduler.turn_cost + i64::from(turn.moved) * scheduler.move_cost + turn.owed + action;
                self.state.units[turn.unit].counter() - cost
            }
            SchedulerKind::Gauge => {
                skill.map_or(0, |skill| self.count(skill.readiness, turn.unit, turn.unit).max(0))
                    * scheduler.counter_scale()
            }
            SchedulerKind::Rounds => return,
        };
        self.set_counter(turn.unit, counter);
    }

    #[inline(always)]
    fn action_cost(&mut self, unit: UnitId, skill: Option<SkillId>) -> i64 {
        let own = skill.and_then(|skill| self.rules.skills[skill].action_cost);
        own.map_or(self.rules.scheduler.action_cost, |cost| self.count(cost, unit, unit).max(0))
    }

    /// Adds what an action costs to the open turn's bill, as another takes its place as the latest.
    #[cold]
    pub(super) fn owe_for(&mut self, unit: UnitId, skill: SkillId) {
        let cost = self.action_cost(unit, Some(skill));
        self.state
            .course_mut()
            .turn
            .iter_mut()
            .for_each(|turn| turn.owed = (turn.owed + cost).min(crate::number::LARGEST));
    }

    /// Of units that tie, the one with the highest lot goes first. Lots are drawn afresh for each moment from the seed
    /// alone, so they use up no roll and a forecast can know them.
    #[inline(always)]
    fn lot(&self, unit: UnitId) -> u32 {
        let drawn = |seed: u64| {
            let salt = Dice::seeded((self.state.time as u64) << 16 | u64::from(unit.0)).0.next_u64();
            Dice::seeded(seed ^ salt).0.next_u32()
        };
        self.state.tie_seed.filter(|_| self.rules.scheduler.ties == Ties::Random).map_or(0, drawn)
    }

    /// Reorders the ready units whose `rank` is the same, where ties are random.
    #[inline(always)]
    fn draw_ties(&mut self, rank: impl Fn(&Unit) -> i64) {
        if self.rules.scheduler.ties == Ties::Random && self.state.ready.len() > 1 {
            self.sort_by_lot(rank);
        }
    }

    #[inline(never)]
    fn sort_by_lot(&mut self, rank: impl Fn(&Unit) -> i64) {
        let mut ready = std::mem::take(&mut self.state.ready);
        ready.sort_by_cached_key(|&unit| (rank(&self.state.units[unit]), self.lot(unit)));
        self.state.ready = ready;
    }

    /// Whether the scheduler must hand back before it looks further.
    #[inline]
    fn interrupted(&self) -> bool {
        self.must_pause() || !self.state.granted_turns.is_empty()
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
