//! A turn, the same under every scheduler: check, begin, act, end.

use super::{
    Cached, Control, Details, HookEvent, Origin, Phase, Plan, Runner, Turn, Verdict, Why,
    action::Manner,
    hook_event::{OpenTurn, TurnCheck},
    rarely,
};
use crate::{
    hook::{Hook, HookSet},
    ids::*,
    limits,
    log::Happening,
    value::Value,
};

impl Runner<'_> {
    /// Whether the unit gets a turn. If it is not `ready`, only scripts that can grant one are asked.
    #[inline]
    pub(super) fn passes_check(&mut self, unit: UnitId, ready: bool) -> bool {
        let hook = if ready { Hook::TurnCheck } else { Hook::EarlyTurnCheck };
        if self.hears(unit, hook) { self.ask_turn_check(unit, ready, hook) } else { ready }
    }

    /// Whether the unit's last denial still holds, so that asking again could change nothing.
    #[inline]
    pub(super) fn still_denied(&self, id: UnitId) -> bool {
        let unit = &self.state.units[id];
        unit.orders.denied && unit.derived.denial.holds(self.state.stamps(id)) && self.takes_shortcuts()
    }

    #[inline(never)]
    fn ask_turn_check(&mut self, unit: UnitId, ready: bool, hook: Hook) -> bool {
        if ready && self.still_denied(unit) {
            return false;
        }
        self.begin_chain();
        let stamps = self.state.stamps(unit);
        let event = HookEvent {
            source: Some(unit),
            ..HookEvent::about(unit, Details::TurnCheck(TurnCheck { granted: ready }))
        };
        let (frame, extent) = self.measure(|runner| runner.announce(hook, event));
        let (cancelled_by, granted) = (self[frame].cancelled_by, self[frame].get::<TurnCheck>().granted);
        if let Some(origin) = cancelled_by.filter(|_| ready) {
            self.state.derived_mut(unit).denial = Cached::new((), extent, stamps);
            if !std::mem::replace(&mut self.state.orders_mut(unit).denied, true) {
                self.tally_denial(origin);
                self.because(origin, |runner| runner.report(|runner| Happening::TurnDenied { unit: runner.key(unit) }));
            }
        }
        self.conclude();
        granted && cancelled_by.is_none() && self.state.alive(unit) && self.state.course.verdict.is_none()
    }

    pub(super) fn begin_turn(&mut self, unit: UnitId, extra: bool) {
        if self.state.course.turns >= self.rules.max_turns {
            return self.end_battle(Verdict::Stalemate);
        }
        self.begin_move();
        let actions_left = self.actions(unit);
        let state = &mut self.state;
        (state.idle_since, state.phase, state.orders_mut(unit).denied) = (state.time, Phase::Turn, false);
        let course = state.course_mut();
        (course.turns, course.turn) =
            (course.turns + 1, Some(Turn { unit, extra, actions_left, ..Default::default() }));

        self.tally_turn(unit);
        self.report(|runner| Happening::TurnBegan {
            unit: runner.key(unit),
            ctr: runner.pool(unit, PoolId::CTR),
            extra,
        });
        if !extra && self.turn_clocks(unit).pulses {
            self.pulse_on_turn(unit);
        }
        if self.hears(unit, Hook::TurnBegan) {
            self.announce(Hook::TurnBegan, self.turn_event(unit, extra));
        }
        self.conclude();
        self.skip_if_unable(unit);
    }

    /// How many a turn of this unit's begins with.
    #[inline(always)]
    pub(super) fn actions(&mut self, unit: UnitId) -> u16 {
        self.count(self.rules.actions, unit, unit).clamp(1, limits::ACTIONS.into()) as u16
    }

    #[inline]
    fn turn_event(&self, unit: UnitId, extra: bool) -> HookEvent {
        HookEvent { source: Some(unit), ..HookEvent::about(unit, Details::Turn(OpenTurn { extra })) }
    }

    #[inline]
    fn skip_if_unable(&mut self, unit: UnitId) {
        if !self.flag(unit, StatId::CAN_ACT) && self.state.alive(unit) {
            self.lose_turn(unit);
        }
    }

    #[inline(never)]
    fn lose_turn(&mut self, unit: UnitId) {
        self.count_lost_turn(unit);
        let mut why = self.why();
        self.scratch.last_shaper = None;
        self.derive(unit, StatId::CAN_ACT, &mut why);
        self.because(self.scratch.last_shaper.map_or(Origin::Rules, Origin::Effect), |runner| runner.skip_turn(why));
    }

    /// The open turn will have no action.
    pub fn skip_turn(&mut self, why: Why) {
        let Some(turn) = self.state.course_mut().turn.as_mut().filter(|turn| !turn.skipped) else { return };
        turn.skipped = true;
        let unit = turn.unit;
        self.tally_denial(self.scratch.origin);
        self.report_with(why, |runner| Happening::TurnSkipped { unit: runner.key(unit) });
    }

    /// Takes the open turn's next action. Returns false if the host has yet to choose it.
    pub fn take_action(&mut self) -> bool {
        let Some(Turn { unit, actions_taken, .. }) = self.state.course.turn else { return true };
        if actions_taken == 0 {
            self.skip_if_unable(unit);
        }
        if self.has_action_left(unit) && (actions_taken == 0 || self.can_act(unit)) {
            let control = self.ask_who_chooses(unit);
            match self.next_plan(unit, control) {
                _ if !self.state.alive(unit) => {}
                Some(plan) => self.follow_plan(unit, &plan),
                None if control == Control::Host => {
                    self.conclude();
                    return self.state.course.verdict.is_some() || !self.state.alive(unit);
                }
                None if rarely(self.has_other_ais()) && self.choose_ahead(unit) => return true,
                None => self.with_ai_choice(unit, |runner, choice| match choice {
                    Some((offer, target)) => runner.act(unit, offer, target, Manner::Own),
                    None => runner.follow_plan(unit, &Plan::default()),
                }),
            }
            if rarely(self.state.course.turn.is_some_and(|turn| turn.actions_left > 0)) {
                return self.go_on_with_turn(unit, actions_taken);
            }
        }
        self.state.orders_mut(unit).control = None;
        self.state.phase = Phase::Action;
        self.conclude();
        true
    }

    #[inline(always)]
    fn has_action_left(&self, unit: UnitId) -> bool {
        self.state.alive(unit) && self.state.course.turn.is_some_and(|turn| !turn.skipped && turn.actions_left > 0)
    }

    /// The command that the unit has ready, if it has one.
    #[inline(always)]
    fn next_plan(&mut self, unit: UnitId, control: Control) -> Option<Box<Plan>> {
        let (extra, orders) = (self.state.course.turn.is_some_and(|turn| turn.extra), self.state.orders_mut(unit));
        if !rarely(!orders.earlier.is_empty()) || extra {
            return orders.plan.take();
        }
        // Control may have changed hands since they were given.
        orders.earlier.retain(|plan| plan.by_host == (control == Control::Host));
        if orders.earlier.is_empty() { orders.plan.take() } else { Some(Box::new(orders.earlier.remove(0))) }
    }

    /// After an action that may not have been the turn's last. `taken` were taken before it.
    #[inline(never)]
    fn go_on_with_turn(&mut self, unit: UnitId, taken: u16) -> bool {
        if let Some(turn) = &mut self.state.course_mut().turn {
            // One that failed is used up too, even if it was free, or an AI might try it for ever.
            if turn.actions_taken == taken {
                (turn.actions_taken, turn.actions_left) = (taken + 1, turn.actions_left - 1);
            }
            if turn.actions_taken >= limits::ACTIONS {
                turn.actions_left = 0;
            }
        }
        let (goes_on, orders) = (self.has_action_left(unit), self.state.orders_mut(unit));
        if orders.plan.is_none() || !goes_on {
            orders.control = None;
        }
        if !goes_on {
            self.state.phase = Phase::Action;
        }
        self.conclude();
        true
    }

    #[cold]
    pub fn follow_plan(&mut self, unit: UnitId, plan: &Plan) {
        self.scratch.reasons.clone_from(&plan.reasons);
        if let Some(turn) = self.state.course_mut().turn.as_mut().filter(|turn| turn.unit == unit) {
            turn.moved |= plan.moved;
            turn.actions_left = if plan.skill.is_some() { turn.actions_left } else { 0 };
        }
        if plan.skill.is_none() {
            return self.report(|runner| Happening::Waited { unit: runner.key(unit) });
        }
        self.with_inputs(unit, &plan.inputs, |runner| runner.attempt(unit, plan, Manner::Own));
    }

    /// Runs `job` with some of the unit's inputs set, and then puts them back.
    pub fn with_inputs<T>(&mut self, unit: UnitId, inputs: &[(InputId, Value)], job: impl FnOnce(&mut Self) -> T) -> T {
        let before: Vec<_> =
            inputs.iter().map(|(input, value)| (*input, self.set_input(unit, *input, value.clone()))).collect();
        let result = job(self);
        before.into_iter().rev().for_each(|(input, value)| _ = self.set_input(unit, input, value));
        result
    }

    pub fn input(&self, unit: UnitId, input: InputId) -> Value {
        let own = &self.state.units[unit].inputs;
        own.get(usize::from(input.0)).unwrap_or(&self.rules.inputs.defaults[input]).clone()
    }

    /// Returns the value that it had.
    pub fn set_input(&mut self, unit: UnitId, input: InputId, value: Value) -> Value {
        let own = &mut self.state.unit_mut(unit).inputs;
        if own.is_empty() {
            own.clone_from(&self.rules.inputs.defaults);
        }
        std::mem::replace(&mut own[input], value)
    }

    pub fn end_turn(&mut self) {
        let Some(turn @ Turn { unit, extra, acted, moved, .. }) = self.state.course.turn else { return };
        if !extra {
            self.pay_for_turn(&turn);
        }
        self.report(|runner| Happening::TurnEnded {
            unit: runner.key(unit),
            acted,
            moved,
            ctr: runner.pool(unit, PoolId::CTR),
        });
        if self.hears(unit, Hook::TurnEnded) {
            self.announce(Hook::TurnEnded, self.turn_event(unit, extra));
        }
        if !extra && self.turn_clocks(unit).timers {
            self.age_on_turn(unit);
        }
        let state = &mut self.state;
        let orders = state.orders_mut(unit);
        orders.control = None;
        if rarely(orders.plan.is_some() || orders.shelved.is_some()) {
            orders.plan = orders.shelved.take();
        }
        if rarely(!orders.earlier.is_empty()) && !extra {
            orders.earlier.clear();
        }
        (state.course_mut().turn, state.phase) = (None, Phase::Clock);

        // An ending that a script cancelled is put to it again after each turn.
        state.casualties |= state.derived.heard.meets(HookSet::of(Hook::WillEndBattle));
        self.conclude();
    }
}
