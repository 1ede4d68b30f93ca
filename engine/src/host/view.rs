//! A battle as plain values for a user interface.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use super::Battle;
use crate::{
    battle::{Life, Phase, Runner, Why},
    error::Error,
    ids::{Holder, PoolId, Slot, StatId, UnitId},
    log::{LogLevel, Outcome, Reading},
    rules::{StatKind, TimeSpan},
};

/// Everything that a screen shows.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BattleView {
    /// Where the battle stands.
    pub phase: Phase,
    /// Ticks since the start: seconds under the gauge, finished rounds under rounds.
    pub tick: f64,
    /// The current round; 0 under the other schedulers.
    pub round: u32,
    /// Turns begun.
    pub turn: u32,
    /// The unit whose turn is open.
    pub actor: Option<String>,
    /// The units that need a command.
    pub pending: Vec<String>,
    /// How the battle ended, once it has.
    pub outcome: Option<Outcome>,
    /// Every unit that has been in the battle, in roster order.
    pub units: Vec<UnitView>,
    /// Effects held by positions, teams and the field.
    pub effects: Vec<EffectView>,
}

/// One unit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UnitView {
    /// Its id in commands and events.
    pub id: String,
    /// Its name for players.
    pub name: String,
    /// Its team's id.
    pub team: String,
    /// Its place in the line-up, from 1.
    pub rank: u16,
    /// It is in the battle and not knocked out.
    pub alive: bool,
    /// It has left the battle for good.
    pub gone: bool,
    /// Its pools, `hp` first. Under rounds there is no `ctr`.
    pub pools: IndexMap<String, PoolView>,
    /// The pack's stats as they are now.
    pub stats: IndexMap<String, i64>,
    /// The ids of the items that it wears.
    pub equipment: Vec<String>,
    /// Its effects, oldest first.
    pub effects: Vec<EffectView>,
}

/// How full a pool is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PoolView {
    /// What it holds. Only a gauge holds fractions.
    pub value: f64,
    /// Its maximum; for `ctr`, the value at which the unit is ready.
    pub max: Option<f64>,
}

/// One effect instance.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EffectView {
    /// The effect's id.
    pub id: String,
    /// A number that no other instance in this battle has.
    pub instance: u32,
    /// Its name for players.
    pub name: String,
    /// Its description, with params and state filled in.
    pub description: String,
    /// Its tags.
    pub tags: Vec<String>,
    /// What holds it.
    pub holder: String,
    /// The unit that last applied it.
    pub source: Option<String>,
    /// Its stacks.
    pub stacks: u32,
    /// Its longest timer, if only timers hold it.
    pub time_left: Option<TimeSpan>,
    /// The kind of each condition that holds it.
    pub conditions: Vec<String>,
    /// The current state of its state machine.
    pub state: Option<String>,
    /// Its params and state.
    pub values: IndexMap<String, Json>,
    /// Its hooks do not run.
    pub muted: bool,
    /// Its timers stand still.
    pub frozen: bool,
}

impl Runner<'_> {
    pub(crate) fn effect_view(&self, slot: Slot) -> EffectView {
        let (rules, instance) = (self.rules, &self.state.instances[slot]);
        let effect = &rules.effects[instance.effect];
        let params = effect.params.names.iter().enumerate().map(|(index, name)| (name, instance.param(effect, index)));
        let values = params.chain(effect.state.names.iter().zip(instance.state_values(effect)));
        let values: IndexMap<_, _> = values.map(|(&name, value)| (rules.text(name), self.to_json(value))).collect();
        let fill = |text: String, (name, value): (&String, &Json)| {
            let shown = value.as_f64().map(crate::number::show).or(value.as_str().map(str::to_owned));
            text.replace(&format!("{{{name}}}"), &shown.unwrap_or_else(|| value.to_string()))
        };
        EffectView {
            id: rules.text(effect.id),
            instance: instance.serial,
            name: effect.name.clone(),
            description: values.iter().fold(effect.description.replace("{stacks}", &instance.stacks.to_string()), fill),
            tags: effect.tags.iter().map(|&tag| rules.text(tag)).collect(),
            holder: self.holder_key(instance.holder),
            source: self.optional_key(instance.source),
            stacks: instance.stacks,
            time_left: self.time_left(slot),
            conditions: instance.conditions.iter().map(|condition| condition.hold.kind().to_owned()).collect(),
            state: self.machine_state(slot).map(|state| rules.text(state.id)),
            values,
            muted: !instance.listens(),
            frozen: instance.frozen_at.is_some(),
        }
    }

    fn unit_view(&mut self, unit: UnitId, name: impl Fn(&str) -> String) -> UnitView {
        let rules = self.rules;
        let pools = (0..rules.pools.len())
            .map(PoolId::from)
            .filter(|&pool| pool != PoolId::CTR || rules.scheduler.has_counters());
        let pool_view = |pool| {
            let max = if pool == PoolId::CTR { Some(rules.scheduler.threshold) } else { self.pool_max(unit, pool) };
            (
                self.pool_key(pool),
                PoolView { value: self.pool(unit, pool), max: max.map(|max| (max / self.scale(pool)) as f64) },
            )
        };
        let pools = pools.map(pool_view).collect();
        let own = rules.stats.iter().enumerate().filter(|(_, stat)| stat.kind == StatKind::Number);
        let stats = own.map(|(index, stat)| (rules.text(stat.id), self.stat(unit, index.into()) as i64)).collect();
        let (record, id) = (&self.state.units[unit], self.key(unit));
        UnitView {
            name: name(&id),
            id,
            team: rules.text(self.state.teams[record.team].id),
            rank: record.rank,
            alive: record.alive(),
            gone: record.life == Life::Gone,
            pools,
            stats,
            equipment: record.worn.iter().map(|&item| rules.text(rules.items[item].id)).collect(),
            effects: self.state.statuses(Holder::Unit(unit)).map(|slot| self.effect_view(slot)).collect(),
        }
    }
}

impl Battle {
    /// The battle as it is now.
    #[must_use]
    pub fn view(&self) -> BattleView {
        self.imagine(|runner| BattleView {
            phase: runner.state.phase,
            tick: runner.state.tick(runner.rules),
            round: runner.state.course.round,
            turn: runner.state.course.turns,
            actor: runner.state.course.turn.map(|turn| runner.key(turn.unit)),
            pending: self.pending(),
            outcome: self.outcome(),
            units: runner
                .state
                .unit_ids()
                .map(|unit| runner.unit_view(unit, |id| self.rules.holder_name(id)))
                .collect(),
            effects: runner
                .state
                .derived
                .shared_held
                .iter()
                .filter(|&&slot| runner.state.instances[slot].is_status())
                .map(|&slot| runner.effect_view(slot))
                .collect(),
        })
    }

    /// A stat's current value, and how it arises. An element's id gives the unit's resistance to it.
    pub fn explain_stat(&self, unit: &str, stat: &str) -> Result<Reading, Error> {
        let rules = &self.rules.0;
        let resistance =
            || rules.words.id::<crate::ids::ElementId>(stat).map(|element| rules.elements[element].resistance);
        let id = rules.words.require::<StatId>(stat).or_else(|refusal| resistance().ok_or(refusal))?;
        let (found, mut why) = (self.state.find_unit(rules, unit)?, Why::recording());
        let value = self.imagine(|runner| {
            runner.scratch.session.level = LogLevel::Explained;
            runner.explained_stat(found, id, &mut why)
        });
        Ok(Reading { name: format!("{unit}.{stat}"), value, steps: why.into_steps() })
    }
}
