//! The battle as a state machine: its phases, and the queue of deferred deeds.

use super::{Deferred, HookEvent, Origin, Phase, Queued, Runner, rarely};
use crate::{hook::Hook, ids::UnitId, limits, log::Happening};

/// How far the clock may run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Horizon {
    /// Until someone has a turn.
    Open,
    /// Up to this time.
    Until(i64),
    /// As far as the host's unspent time pays for.
    RealTime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Moved,
    /// The host owes a command or an answer.
    Waiting,
    OutOfTime,
}

/// What a deferred deed adds to its chain's steps, so that a flood of them ends even if it runs no script.
const DEED_STEPS: u64 = 100;

impl Runner<'_> {
    /// Goes from one phase to the next, or as far as it can.
    #[inline(always)]
    pub fn step(&mut self, horizon: Horizon) -> Progress {
        if self.rules.asks { self.step_asking(horizon) } else { self.next_phase(horizon) }
    }

    #[inline(always)]
    pub(super) fn next_phase(&mut self, horizon: Horizon) -> Progress {
        self.begin_chain();
        match self.state.phase {
            Phase::Start => self.begin_battle(),
            Phase::Clock if !self.state.granted_turns.is_empty() => self.begin_granted_turn(),

            Phase::Clock => return self.find_next_turn(horizon),
            Phase::Turn if self.scratch.session.manual => self.state.phase = Phase::Action,
            Phase::Turn => return if self.take_action() { Progress::Moved } else { Progress::Waiting },
            Phase::Action => self.end_turn(),
            Phase::End => {}
        }
        Progress::Moved
    }

    /// Steps until the battle waits or ends, the host should look at a fault or a long log, or the call is overdue.
    pub fn run(&mut self, horizon: Horizon) -> Progress {
        let most_events = self.scratch.session.events.len() + limits::UNREAD_EVENTS;
        loop {
            let progress = self.step(horizon);
            if progress != Progress::Moved
                || self.must_pause()
                || self.is_overdue()
                || self.scratch.session.events.len() > most_events
            {
                return progress;
            }
        }
    }

    #[inline]
    pub fn must_pause(&self) -> bool {
        self.state.phase == Phase::End || self.scratch.faulted
    }

    #[inline(never)]
    fn begin_battle(&mut self) {
        self.state.phase = Phase::Clock;
        self.report(|runner| Happening::BattleBegan {
            encounter: runner.rules.text(runner.rules.encounters[runner.state.encounter].id),
        });
        self.broadcast(Hook::BattleBegan, HookEvent::default());
        self.conclude();
    }

    #[inline(never)]
    fn begin_granted_turn(&mut self) {
        let (unit, extra) = self.state.granted_turns.remove(0);
        if !self.state.alive(unit) {
            return;
        }
        let orders = self.state.orders_mut(unit);
        if extra {
            // A command chosen for the unit's ordinary turn is not this turn's to use up.
            (orders.control, orders.shelved) = (None, orders.plan.take());
        } else {
            orders.to_act = false;
            self.state.ready.retain(|&ready| ready != unit);
        }
        if extra || self.passes_check(unit, true) {
            self.begin_turn(unit, extra);
        }
    }

    /// An extra turn goes last among those granted, and an ordinary one first.
    pub fn grant_turn(&mut self, unit: UnitId, extra: bool) {
        let granted = &mut self.state.granted_turns;
        if granted.len() < self.rules.max_turns as usize {
            granted.insert(if extra { granted.len() } else { 0 }, (unit, extra));
        }
    }

    pub fn defer(&mut self, deed: Deferred) {
        self.scratch.steps = self.scratch.steps.saturating_add(DEED_STEPS * self.scratch.verb_weight);
        self.scratch.queue.push_back(Queued { deed, origin: self.scratch.origin, chain: self.scratch.chain.clone() });
    }

    /// Finishes whatever has been set going, then judges the battle. Call it only when no handler is running.
    #[inline]
    pub fn conclude(&mut self) {
        let (state, scratch) = (&self.state, &self.scratch);
        if rarely(state.casualties || !scratch.queue.is_empty() || scratch.ending.is_some() || !self.is_settled()) {
            self.conclude_fully();
        }
    }

    #[inline(never)]
    fn conclude_fully(&mut self) {
        let outer = std::mem::replace(&mut self.scratch.origin, Origin::Rules);
        while self.state.course.verdict.is_none() {
            self.settle();
            if let Some((verdict, name)) = self.scratch.ending.take() {
                self.state.course_mut().ending = name;
                self.end_battle(verdict);
            } else if let Some(queued) = self.scratch.queue.pop_front() {
                self.carry_out(queued);
            } else if self.state.phase != Phase::Start && std::mem::take(&mut self.state.casualties) {
                self.judge();
            } else {
                break;
            }
        }
        self.scratch.queue.clear();
        (self.scratch.origin, self.scratch.ending) = (outer, None);
    }

    fn carry_out(&mut self, Queued { deed, origin, chain }: Queued) {
        if self.is_past_step_limit() {
            // A deed that no script led to was queued by a skill, which cannot loop.
            if let Some(&(_, program)) = chain.last() {
                self.scratch.chain = chain;
                self.stop_runaway(program);
                return self.scratch.chain.clear();
            }
        }
        self.scratch.chain = chain;
        self.because(origin, |runner| match deed {
            Deferred::Revive { unit, hp, source } => runner.revive(unit, hp, source),
            Deferred::Action { user, plan, manner } => runner.attempt(user, &plan, manner),
        });
        self.scratch.chain.clear();
    }
}
