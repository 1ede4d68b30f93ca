//! The turns to come, and what an effect has still to deal.

use schemars::JsonSchema;
use serde::Serialize;

use super::survey::Run;
use crate::{
    battle::{Horizon, Phase, Progress, Runner, Turn},
    diagnostic::Reason,
    error::Error,
    host::{Application, Battle},
    ids::{EffectId, InstanceId, Slot},
    log::{Cause, Happening, LogLevel},
    rules::QUANTA_PER_SECOND,
};

/// Hosts ask for a forecast every frame, also where effects pulse and no gauge will ever fill.
const FORECAST_PATIENCE: i64 = 60 * QUANTA_PER_SECOND;
/// The work of one event, in script steps.
const EVENT: u64 = 10;

/// What an effect will have done by the time it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EffectForecast {
    /// HP that it takes, if each chance falls on its likelier side and each roll in its middle.
    pub damage: i64,
    /// HP that it gives, with the same dice.
    pub healing: i64,
    /// The least and the most HP that it takes.
    pub damage_range: [i64; 2],
    /// The least and the most HP that it gives.
    pub healing_range: [i64; 2],
    /// Set if the ranges are estimates, from this many runs and the extremes of the dice.
    pub samples: Option<u32>,
}

/// The HP that one effect has taken and given in one run.
struct Account {
    effect: Cause,
    damage: i64,
    healing: i64,
    effort: u64,
}

impl Account {
    /// Enters the events since it was last called.
    fn update(&mut self, runner: &mut Runner) {
        let steps = runner.scratch.steps.saturating_add(1 + EVENT * runner.scratch.session.events.len() as u64);
        self.effort = self.effort.saturating_add(steps);
        for event in runner.scratch.session.events.drain(..).filter(|event| event.cause == self.effect) {
            if let Happening::Damage { pool, from, to, .. }
            | Happening::Healed { pool, from, to, .. }
            | Happening::PoolChanged { pool, from, to, .. } = &event.kind
                && pool == "hp"
            {
                let total = if to < from { &mut self.damage } else { &mut self.healing };
                *total = total.saturating_add((to - from).abs() as i64);
            }
        }
    }
}

impl Runner<'_> {
    fn ask_nobody(&mut self) {
        self.scratch.session.manual = true;
        self.state.real_time.paused = false;
        self.state.unit_ids().for_each(|unit| self.state.orders_mut(unit).control = None);
    }

    /// A step in which a turn's action does nothing. A unit that cannot act loses its turn, as it really would.
    fn idle_step(&mut self, horizon: Horizon) -> Progress {
        let open = self.state.course.turn.filter(|_| self.state.phase == Phase::Turn);
        if open.is_some_and(|turn| !self.can_act(turn.unit)) {
            self.take_action();
            return Progress::Moved;
        }
        self.step(horizon)
    }

    /// Has the open turn cost what its command would, if the host has given one, or else an ordinary action.
    fn assume_action(&mut self) {
        let Some(turn) = self.state.course.turn.filter(|turn| self.state.phase == Phase::Turn && !turn.skipped) else {
            return;
        };
        if self.can_act(turn.unit) {
            let given = self.state.units[turn.unit].orders.plan.as_ref().filter(|plan| plan.by_host);
            let (acted, moved, skill) =
                given.map_or((true, turn.moved, None), |plan| (plan.skill.is_some(), plan.moved, plan.skill));
            self.state.course_mut().turn = Some(Turn { acted, moved, skill, ..turn });
        }
    }

    fn play_out(&mut self, id: InstanceId, account: &mut Account) {
        let effect = self.state.instances[id.slot].effect;
        // Other instances of the effect would be counted with it.
        for slot in (0..self.state.instances.len()).map(Slot::from).filter(|&slot| slot != id.slot) {
            self.instance_mut(slot).dormant |= self.state.instances[slot].effect == effect;
        }
        while self.state.is_live(id) && !self.must_pause() {
            // Its next deadline, so that the clock stops when it ends.
            let due = self.state.derived.due[id.slot];
            self.idle_step(if due == i64::MAX { Horizon::Open } else { Horizon::Until(due.max(self.state.time + 1)) });
            account.update(self);
        }
    }
}

impl Battle {
    /// Whose the next `turns` turns are after the open one, if each action changes nothing and each chance falls on its
    /// likelier side. Under the gauge it stops at a minute with no turn.
    #[must_use]
    pub fn forecast(&self, turns: usize) -> Vec<String> {
        self.imagine(|runner| {
            runner.load_dice();
            runner.ask_nobody();
            let (mut order, now) = (Vec::new(), runner.state.time);
            while order.len() < turns && !runner.must_pause() {
                let before = runner.state.course.turns;
                runner.assume_action();
                let horizon = match runner.rules.scheduler.is_real_time() {
                    true => Horizon::Until(runner.state.idle_since.max(now) + FORECAST_PATIENCE),
                    false => Horizon::Open,
                };
                if runner.idle_step(horizon) != Progress::Moved {
                    break;
                }
                order.extend(
                    runner
                        .state
                        .course
                        .turn
                        .filter(|_| runner.state.course.turns > before)
                        .map(|turn| runner.key(turn.unit)),
                );
            }
            order
        })
    }

    /// What the instance with this number has still to deal, if everyone only waits.
    pub fn forecast_effect(&self, instance: u32) -> Result<EffectForecast, Error> {
        let slot = self.state.shown().instances.iter().position(|known| known.live && known.serial == instance);
        let missing = || format!("no effect in this battle has the number {instance}");
        let slot = slot.ok_or_else(|| Error::Invalid(Reason::unknown("instance", instance, missing())))?;
        let id = self.state.shown().instance_id(slot.into());
        Ok(self.forecast_instance(self.state.shown().instances[slot].effect, |_| Some(id)))
    }

    /// What an effect would deal over its life if it were applied now, and everyone only waited.
    pub fn forecast_application(&self, application: &Application) -> Result<EffectForecast, Error> {
        let (apply, attempt) = self.imagine(|runner| runner.resolve_application(application))?;
        Ok(self.forecast_instance(apply.effect, |runner| runner.for_host(|runner| runner.apply(&apply, &attempt))))
    }

    fn forecast_instance(&self, effect: EffectId, begin: impl Fn(&mut Runner) -> Option<InstanceId>) -> EffectForecast {
        let findings = self.survey(|runner| {
            let mut account =
                Account { effect: Cause::Effect(runner.effect_key(effect)), damage: 0, healing: 0, effort: 0 };
            runner.scratch.session.level = LogLevel::Events;
            runner.ask_nobody();
            let instance = begin(runner).filter(|&id| runner.state.is_live(id));
            account.update(runner);
            instance.into_iter().for_each(|id| runner.play_out(id, &mut account));
            // A forecast gives no chances, so none should lengthen the search.
            runner.trial().into_iter().for_each(|trial| trial.marks.clear());
            Run { values: vec![account.damage, account.healing], effort: account.effort }
        });
        let (typical, ranges) = (findings.typical, findings.ranges);
        EffectForecast {
            damage: typical[0],
            healing: typical[1],
            damage_range: ranges[0],
            healing_range: ranges[1],
            samples: findings.samples,
        }
    }
}
