//! A battle as plain values for a user interface.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use super::{Battle, Command, Question, SequenceView, catalogue::fill};
use crate::{
    battle::{Life, Phase, Runner, Why},
    error::Error,
    ids::{PoolId, Slot, StatId, TeamId, UnitId},
    log::{LogLevel, Outcome, Reading},
    number,
    rules::{StatKind, TimeSpan},
    spec::StatRounding,
};

/// Everything that a screen shows.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BattleView {
    /// The encounter's id; in a sequence, that of the current battle.
    pub encounter: String,
    /// Where the battle stands.
    pub phase: Phase,
    /// Ticks since the start: seconds under the gauge, finished rounds under rounds.
    pub tick: f64,
    /// The host has stopped the gauge's clock. A save keeps this.
    pub paused: bool,
    /// The current round; 0 under the other schedulers.
    pub round: u32,
    /// Turns begun.
    pub turn: u32,
    /// The unit whose turn is open.
    pub actor: Option<String>,
    /// The units that need a command.
    pub pending: Vec<String>,
    /// The actions left in the open turn.
    pub actions_left: u16,
    /// The question that needs an answer.
    pub question: Option<Question>,
    /// How the battle ended, once it has.
    pub outcome: Option<Outcome>,
    /// The name that a script gave that outcome.
    pub ending: Option<String>,
    /// Where its sequence stands, if it is part of one.
    pub sequence: Option<SequenceView>,
    /// By team, the pools that its units share.
    pub team_pools: IndexMap<String, IndexMap<String, PoolView>>,
    /// Every unit that has been in the battle, in roster order.
    pub units: Vec<UnitView>,
    /// Effects held by positions, teams and the field.
    pub effects: Vec<EffectView>,
    /// Those that are `hidden`, which are not for players.
    pub hidden_effects: Vec<EffectView>,
}

/// One unit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UnitView {
    /// Its id in commands and events.
    pub id: String,
    /// Its name for players.
    pub name: String,
    /// Its kind's description.
    pub description: String,
    /// The pack's `data` for its kind.
    pub data: Json,
    /// Its team's id.
    pub team: String,
    /// Its place in the line-up, from 1; 0 in reserve.
    pub rank: u16,
    /// It is neither knocked out nor gone.
    pub alive: bool,
    /// It is out of the line-up.
    pub reserve: bool,
    /// It has left the battle for good.
    pub gone: bool,
    /// Its pools, `hp` first. Under rounds there is no `ctr`.
    pub pools: IndexMap<String, PoolView>,
    /// The pack's stats as they are now, rounded down.
    pub stats: IndexMap<String, i64>,
    /// Those of them that keep their fractions, exactly.
    pub fractional_stats: IndexMap<String, f64>,
    /// The ids of the items that it wears.
    pub equipment: Vec<String>,
    /// Its effects, oldest first.
    pub effects: Vec<EffectView>,
    /// Those that are `hidden`, which are not for players.
    pub hidden_effects: Vec<EffectView>,
    /// The action that it is charging; or with `shows_intent`, the command that it has chosen.
    pub intent: Option<Command>,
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
    /// The script's `data`.
    pub data: Json,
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
        let id = rules.words.text(effect.id);
        let description = rules.description("effects", id, &effect.description);
        EffectView {
            id: rules.text(effect.id),
            instance: instance.serial,
            name: rules.language.name("effects", id).unwrap_or_else(|| effect.name.clone()),
            description: fill(&description.replace("{stacks}", &instance.stacks.to_string()), &values),
            data: effect.data.clone(),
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

    fn unit_view(&mut self, unit: UnitId, name: impl Fn(UnitId, &str) -> String) -> UnitView {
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
        let own = (0..rules.stats.len()).map(StatId::from).filter(|&stat| rules.stats[stat].kind == StatKind::Number);
        let stats: Vec<_> = own.map(|stat| (&rules.stats[stat], self.stat(unit, stat))).collect();
        let fractional = stats.iter().filter(|(stat, _)| stat.rounding == StatRounding::None);
        let (record, id) = (&self.state.units[unit], self.key(unit));
        let (template, (hidden_effects, effects)) =
            (&rules.templates[record.template], self.effect_views(&record.derived.held));
        let intent =
            self.charging(unit).map(|(_, plan)| plan).or(record.orders.next().filter(|_| template.shows_intent));
        UnitView {
            name: name(unit, &id),
            id,
            description: rules.description("units", rules.words.text(template.id), &template.description).to_owned(),
            data: template.data.clone(),
            team: rules.text(self.state.teams[record.team].id),
            rank: if record.reserve { 0 } else { record.rank },
            alive: record.lives(),
            reserve: record.reserve,
            gone: record.life == Life::Gone,
            pools,
            fractional_stats: fractional.map(|(stat, value)| (rules.text(stat.id), *value)).collect(),
            stats: stats.iter().map(|(stat, value)| (rules.text(stat.id), number::floor(*value))).collect(),
            equipment: record.worn.iter().map(|&item| rules.text(rules.items[item].id)).collect(),
            effects,
            hidden_effects,
            intent: intent.map(|plan| self.command(unit, plan)),
        }
    }

    /// The statuses among `slots` that are hidden, and those that are not.
    fn effect_views(&self, slots: &[Slot]) -> (Vec<EffectView>, Vec<EffectView>) {
        let statuses = |hidden| {
            let fits = |slot: &&Slot| {
                self.state.instances[**slot].is_status()
                    && self.rules.effects[self.state.instances[**slot].effect].hidden == hidden
            };
            slots.iter().filter(fits).map(|&slot| self.effect_view(slot)).collect()
        };
        (statuses(true), statuses(false))
    }

    fn team_pools(&self, team: TeamId) -> (String, IndexMap<String, PoolView>) {
        let view = |pool| PoolView {
            value: self.state.in_stock(team, pool) as f64,
            max: self.stock_max(pool).map(|max| max as f64),
        };
        (
            self.rules.text(self.state.teams[team].id),
            self.rules.team_pool_ids().map(|pool| (self.pool_key(pool), view(pool))).collect(),
        )
    }
}

impl Battle {
    /// The battle as it is now.
    #[must_use]
    pub fn view(&self) -> BattleView {
        self.imagine(|runner| {
            let (hidden_effects, effects) = runner.effect_views(&runner.state.derived.shared_held);
            BattleView {
                encounter: self.encounter().to_owned(),
                phase: runner.state.phase,
                tick: runner.state.tick(runner.rules),
                paused: self.state.real_time.paused,
                round: runner.state.course.round,
                turn: runner.state.course.turns,
                actor: runner.state.course.turn.map(|turn| runner.key(turn.unit)),
                pending: self.pending(),
                actions_left: runner.state.course.turn.map_or(0, |turn| turn.actions_left),
                question: self.question(),
                outcome: self.outcome(),
                ending: self.ending().map(str::to_owned),
                sequence: self.sequence(),
                team_pools: runner.state.team_ids().map(|team| runner.team_pools(team)).collect(),
                units: runner
                    .state
                    .unit_ids()
                    .map(|unit| runner.unit_view(unit, |unit, id| self.name_for(Some(unit), id)))
                    .collect(),
                effects,
                hidden_effects,
            }
        })
    }

    /// As [`Rules::holder_name`](crate::Rules::holder_name), or the name of its own that a unit has in this battle.
    #[must_use]
    pub fn holder_name(&self, id: &str) -> String {
        self.name_for(self.state.shown().find_unit(&self.rules.0, id).ok(), id)
    }

    fn name_for(&self, unit: Option<UnitId>, id: &str) -> String {
        let own = unit.and_then(|unit| self.state.shown().units[unit].own.as_ref()?.name.as_ref());
        own.map_or_else(|| self.rules.holder_name(id), |name| self.rules.phrase(name))
    }

    /// A stat's current value, and how it arises. An element's id gives the unit's resistance to it.
    pub fn explain_stat(&self, unit: &str, stat: &str) -> Result<Reading, Error> {
        let rules = &self.rules.0;
        let resistance =
            || rules.words.id::<crate::ids::ElementId>(stat).map(|element| rules.elements[element].resistance);
        let id = rules.words.require::<StatId>(stat).or_else(|refusal| resistance().ok_or(refusal))?;
        let (found, mut why) = (self.state.shown().find_unit(rules, unit)?, Why::recording());
        let value = self.imagine(|runner| {
            runner.scratch.session.level = LogLevel::Explained;
            runner.explained_stat(found, id, &mut why)
        });
        Ok(Reading { name: format!("{unit}.{stat}"), value, steps: why.into_steps() })
    }
}
