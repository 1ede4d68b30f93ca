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
        if locked_in
            && !self.scratch.session.manual
            && let Some(progress) = self.gather_commands()
        {
            return progress;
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

    /// Returns why the round cannot go on yet, unless everyone who can act has its commands.
    fn gather_commands(&mut self) -> Option<Progress> {
        let mut complete = true;
        for id in self.state.unit_ids() {
            while self.is_to_act(id) && self.state.course.verdict.is_none() && self.lacks_command(id) {
                if !self.can_act(id) {
                    self.state.orders_mut(id).control = None;
                    break;
                }
                if self.ask_who_chooses(id) == Control::Ai {
                    if self.has_other_ais() && self.choose_ahead(id) {
                        return Some(Progress::Moved);
                    }
                    self.state.orders_mut(id).plan = Some(Box::new(self.ai_plan(id)));
                }
                self.conclude();
                complete &= !self.state.units[id].awaits_host();
                let orders = &self.state.units[id].orders;
                if orders.plan.is_none() || orders.control.is_none() {
                    break;
                }
            }
        }
        (!complete && self.state.course.verdict.is_none()).then_some(Progress::Waiting)
    }

    /// Whether the unit is to be asked. With several actions, its latest command first makes way for the next. What follows
    /// a free action is chosen once that has happened.
    fn lacks_command(&mut self, unit: UnitId) -> bool {
        let orders = &self.state.units[unit].orders;
        let Some(plan) = orders.plan.as_ref().filter(|_| orders.control.is_some()) else { return true };
        let (counts, given) =
            (plan.skill.is_some_and(|skill| self.rules.skills[skill].ends_turn), orders.earlier.len() + 1);
        let lacks = counts && given < self.actions(unit).into();
        if lacks {
            let orders = self.state.orders_mut(unit);
            orders.earlier.extend(orders.plan.take().map(|plan| *plan));
            orders.control = None;
        }
        lacks
    }

    fn first_to_act(&mut self, by_priority: bool) -> Option<UnitId> {
        let mut first: Option<((i64, f64), UnitId)> = None;
        for unit in self.state.unit_ids() {
            if self.is_to_act(unit) {
                let skill = self.state.units[unit].orders.next().and_then(|plan| plan.skill).filter(|_| by_priority);
                let rank = (skill.map_or(0, |skill| self.priority(unit, skill)), self.stat(unit, StatId::INITIATIVE));
                let stays =
                    |&(best, leader): &(_, UnitId)| best > rank || (best == rank && self.lot(leader) >= self.lot(unit));
                first = first.filter(stays).or(Some((rank, unit)));
            }
        }
        first.map(|(_, unit)| unit)
    }

    /// Nobody else gets an ordinary turn in this round.
    pub fn cut_round_short(&mut self) {
        self.state.unit_ids().for_each(|unit| self.state.orders_mut(unit).to_act = false);
    }

    /// The clock moves first, so an effect applied by a round-end hook lasts through the next round.
    fn close_round(&mut self) {
        self.begin_chain();
        self.report(|runner| Happening::RoundEnded { round: runner.state.course.round });
        let state = &mut self.state;
        (state.round_open, state.time) = (false, state.time + 1);
        for unit in state.unit_ids() {
            let orders = state.orders_mut(unit);
            orders.to_act = false;
            orders.forget_commands();
        }

        self.broadcast(Hook::RoundEnded, HookEvent::default());
        self.run_timers();
        self.conclude();
    }
}
