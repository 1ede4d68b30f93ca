//! Previews and forecasts. Each plays a copy of the battle by the real rules, with neutral luck, and uses up no roll.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Application, Battle, Command, Error};
use crate::{
    battle::{Horizon, Luck, Phase, Play, Progress, Tally},
    ids::{InstanceId, PoolId, Slot},
    log::{Event, LogLevel},
    rules::{QUANTA_PER_SECOND, SchedulerKind},
};

/// Hosts ask for a forecast every frame, also where effects pulse and no gauge will ever fill.
const FORECAST_PATIENCE: i64 = 60 * QUANTA_PER_SECOND;

/// What a command would do if it hit, with no critical.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Preview {
    /// The units whose HP would change, in roster order.
    pub changes: Vec<HpPreview>,
    /// What would happen with no variance, explained.
    pub events: Vec<Event>,
}

/// One unit's change in HP; a loss is negative.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct HpPreview {
    /// The unit's id.
    pub unit: String,
    /// With the lowest variance.
    pub low: i64,
    /// With no variance.
    pub typical: i64,
    /// With the highest variance.
    pub high: i64,
}

/// What an effect will have done by the time it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct EffectForecast {
    /// HP that it takes.
    pub damage: i64,
    /// HP that it gives.
    pub healing: i64,
}

impl Play<'_> {
    fn idle_with_neutral_luck(&mut self) {
        (self.work.session.manual, self.work.session.luck) = (true, Some(Box::default()));
        self.state.real_time.paused = false;
        self.state.units.iter_mut().for_each(|unit| unit.control = None);
    }

    fn play_out(&mut self, instance: Option<InstanceId>) -> EffectForecast {
        let Some(id) = instance.filter(|&id| self.state.is_live(id)) else { return EffectForecast::default() };
        self.idle_with_neutral_luck();
        let effect = self.state.instances[id.slot].effect;
        // Other instances of the effect would be counted with it.
        for slot in (0..self.state.instances.len()).map(Slot::from).filter(|&slot| slot != id.slot) {
            self.state.instances[slot].dormant |= self.state.instances[slot].effect == effect;
        }
        self.state.touch_everyone();
        self.work.session.tally = Some(Box::new(Tally::new(self.rules, self.state.encounter)));
        while self.state.is_live(id) && !self.must_pause() {
            // Its next deadline, so that the clock stops when it ends.
            let due = self.state.due[id.slot];
            self.step(if due == i64::MAX { Horizon::Open } else { Horizon::Until(due.max(self.state.time + 1)) });
        }
        let dealt = self.work.session.tally.take().unwrap_or_default().effects[effect].dealt;
        EffectForecast { damage: dealt.damage, healing: dealt.healing }
    }
}

impl Battle {
    /// What a command would do, reactions included. The unit need not be pending.
    pub fn preview(&self, command: &Command) -> Result<Preview, Error> {
        let hp = |state: &crate::battle::State, unit: usize| state.units[unit].pools[usize::from(PoolId::HP.0)];
        let attempt = |lean: f64| {
            self.imagine(|play| {
                let (unit, plan) = play.legal_plan(command)?;
                play.work.session.luck = Some(Box::new(Luck { lean, forced: Vec::new() }));
                play.work.session.level = if lean == 0.0 { LogLevel::Explained } else { LogLevel::Off };
                play.follow_plan(unit, &plan);
                play.conclude();
                let changes: Vec<_> =
                    (0..self.state.units.len()).map(|unit| hp(&play.state, unit) - hp(&self.state, unit)).collect();
                Ok::<_, Error>((changes, std::mem::take(&mut play.work.session.events)))
            })
        };
        let ((low, _), (typical, events), (high, _)) = (attempt(-1.0)?, attempt(0.0)?, attempt(1.0)?);
        let changed = (0..low.len()).filter(|&unit| [low[unit], typical[unit], high[unit]] != [0; 3]);
        let describe = |unit: usize| HpPreview {
            unit: self.state.key(&self.rules.0, unit.into()),
            low: low[unit],
            typical: typical[unit],
            high: high[unit],
        };
        Ok(Preview { changes: changed.map(describe).collect(), events })
    }

    /// Whose the next `turns` turns are after the open one, if each is an ordinary action that changes nothing.
    /// Under the gauge it stops at a minute with no turn.
    pub fn forecast(&self, turns: usize) -> Vec<String> {
        self.imagine(|play| {
            play.idle_with_neutral_luck();
            let (mut order, now) = (Vec::new(), play.state.time);
            while order.len() < turns && !play.must_pause() {
                let (before, phase) = (play.state.turns, play.state.phase);
                play.state.turn.iter_mut().for_each(|turn| turn.acted |= phase == Phase::Turn && !turn.skipped);
                let horizon = match play.rules.scheduler.kind {
                    SchedulerKind::Gauge => Horizon::Until(play.state.idle_since.max(now) + FORECAST_PATIENCE),
                    _ => Horizon::Open,
                };
                if play.step(horizon) != Progress::Moved {
                    break;
                }
                order.extend(play.state.turn.filter(|_| play.state.turns > before).map(|turn| play.key(turn.unit)));
            }
            order
        })
    }

    /// What the instance with this number has still to deal, if everyone only waits.
    pub fn forecast_effect(&self, instance: u32) -> Result<EffectForecast, Error> {
        let slot = self.state.instances.iter().position(|known| known.live && known.serial == instance);
        let slot = slot.ok_or_else(|| Error::Invalid(format!("no effect in this battle has the number {instance}")))?;
        Ok(self.imagine(|play| play.play_out(Some(InstanceId { slot: slot.into(), serial: instance }))))
    }

    /// What an effect would deal over its life if it were applied now, and everyone only waited.
    pub fn forecast_application(&self, application: &Application) -> Result<EffectForecast, Error> {
        self.imagine(|play| {
            let (apply, attempt) = play.resolve_application(application)?;
            play.idle_with_neutral_luck();
            play.work.session.tally = Some(Box::new(Tally::new(play.rules, play.state.encounter)));
            let instance = play.for_host(|play| play.apply(&apply, &attempt));
            let at_once = play.work.session.tally.take().unwrap_or_default().effects[apply.effect].dealt;
            let later = play.play_out(instance);
            Ok(EffectForecast { damage: at_once.damage + later.damage, healing: at_once.healing + later.healing })
        })
    }
}
