//! Rounds: everyone acts once, by priority and initiative, sorted again before each turn.

use crate::{
    battle::{Control, HookEvent, Horizon, Progress, Runner},
    hook::Hook,
    ids::{StatId, UnitId},
    log::Happening,
    spec::CommandTiming,
};

impl Runner<'_> {
    #[inline(never)]
    pub(super) fn next_by_rounds(&mut self, horizon: Horizon) -> Progress {
        if !self.state.round_open {
            return self.time_allowed(horizon).map_or_else(|progress| progress, |_| self.open_round());
        }
        let locked_in = self.rules.scheduler.commands == CommandTiming::RoundStart;
        if locked_in && !self.scratch.session.manual && !self.gather_commands() {
            return Progress::Waiting;
        }
        if self.interrupted() {
            return Progress::Moved;
        }
        match self.first_to_act(locked_in) {
            Some(unit) => {
                self.state.orders_mut(unit).to_act = false;
                if self.passes_check(unit, true) {
                    self.begin_turn(unit, false);
                }
            }
            None => self.close_round(),
        }
        Progress::Moved
    }

    fn open_round(&mut self) -> Progress {
        self.begin_chain();
        let state = &mut self.state;
        state.round_open = true;
        state.course_mut().round += 1;
        state.unit_ids().for_each(|unit| state.orders_mut(unit).to_act = state.alive(unit));

        self.report(|runner| Happening::RoundBegan { round: runner.state.course.round });
        self.broadcast(Hook::RoundBegan, HookEvent::default());
        self.conclude();
        Progress::Moved
    }

    fn is_to_act(&self, unit: UnitId) -> bool {
        let unit = &self.state.units[unit];
        unit.orders.to_act && unit.alive() && !unit.inactive
    }

    /// Returns whether everyone who can act has a plan.
    fn gather_commands(&mut self) -> bool {
        let mut complete = true;
        for id in self.state.unit_ids() {
            let unit = &self.state.units[id];
            if !self.is_to_act(id)
                || (unit.orders.plan.is_some() && unit.orders.control.is_some())
                || self.state.course.verdict.is_some()
            {
                continue;
            }
            if !self.can_act(id) {
                self.state.orders_mut(id).control = None;
                continue;
            }
            if self.ask_who_chooses(id) == Control::Ai {
                self.state.orders_mut(id).plan = Some(Box::new(self.ai_plan(id)));
            }
            self.conclude();
            complete &= !self.state.units[id].awaits_host();
        }
        complete || self.state.course.verdict.is_some()
    }

    fn first_to_act(&mut self, by_priority: bool) -> Option<UnitId> {
        let mut first: Option<((i16, i64), UnitId)> = None;
        for unit in self.state.unit_ids() {
            if self.is_to_act(unit) {
                let skill =
                    self.state.units[unit].orders.plan.as_ref().and_then(|plan| plan.skill).filter(|_| by_priority);
                let priority = skill.map_or(0, |skill| match self.hears(unit, Hook::ModifySkill) {
                    true => self.offer(unit, skill, false).priority,
                    false => self.rules.skills[skill].priority,
                });
                let rank = (priority, self.stat(unit, StatId::INITIATIVE) as i64);
                let stays =
                    |&(best, leader): &(_, UnitId)| best > rank || (best == rank && self.lot(leader) >= self.lot(unit));
                first = first.filter(stays).or(Some((rank, unit)));
            }
        }
        first.map(|(_, unit)| unit)
    }

    /// The clock moves first, so an effect applied by a round-end hook lasts through the next round.
    fn close_round(&mut self) {
        self.begin_chain();
        self.report(|runner| Happening::RoundEnded { round: runner.state.course.round });
        let state = &mut self.state;
        (state.round_open, state.time) = (false, state.time + 1);
        for unit in state.unit_ids() {
            let orders = state.orders_mut(unit);
            (orders.to_act, orders.control, orders.plan) = (false, None, None);
        }

        self.broadcast(Hook::RoundEnded, HookEvent::default());
        self.run_timers();
        self.conclude();
    }
}
