//! A team between battles.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{capture::Writer, format::is_default};
use crate::{
    battle::State,
    battle::{Hold, Instance, Life, Role},
    error::Error,
    ids::{Holder, UnitId},
    rules::RuleTables,
    rules::TimeSpan,
    spec::ComparisonSpec,
};

/// A team as `Battle::party` leaves it or as the host writes it, to enter a battle through `Setup::party`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Party {
    /// The team whose line-up it replaces.
    pub team: String,
    /// Front rank first, and then the reserve.
    pub members: Vec<Member>,
    /// What the team's own pools hold. Default: as the encounter starts them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pools: IndexMap<String, i64>,
    /// Effects that the team as a whole holds, or one of its positions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<CarriedEffect>,
}

/// One unit of a party. What is left out is as the pack defines it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Member {
    /// Its id in the pack.
    pub unit: String,
    /// Its own name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// Base stats, in place of the pack's. Those that follow them change too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: IndexMap<String, i64>,
    /// The same, for those that are not whole.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fractional_stats: IndexMap<String, f64>,
    /// The skills that it knows, in place of the pack's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skills: Option<Vec<String>>,
    /// It starts in reserve.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reserve: bool,
    /// What its pools hold, up to their maximums.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pools: IndexMap<String, i64>,
    /// It enters knocked out. Default: if `pools` gives it no HP.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fallen: Option<bool>,
    /// The items that it wears, in place of the pack's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub equipment: Option<Vec<String>>,
    /// The effects that it brings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<CarriedEffect>,
}

impl Member {
    /// A unit as the pack defines it.
    pub fn new(unit: impl Into<String>) -> Self {
        Self { unit: unit.into(), ..Default::default() }
    }
}

/// An effect on its way into a battle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CarriedEffect {
    /// The effect's id.
    pub effect: String,
    /// What holds it; it then goes on without `on_apply` running again. An empty list only brings the state of a
    /// passive or an item's effect. Default: it is applied afresh, for as long as its script declares.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conditions: Option<Vec<CarriedCondition>>,
    /// Default: 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stacks: Option<u32>,
    /// The member that applied it: `knight`, or `knight#2` for the party's second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<String>,
    /// Its script's state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: IndexMap<String, Json>,
    /// The state that its state machine is in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub machine_state: Option<String>,
    /// The beats that it has spent in that state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub machine_beats: u32,
    /// Among a member's effects: it is this skill's hidden script.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skill: Option<String>,
    /// Among a member's effects: it is the hidden script of its AI.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ai: bool,
    /// Among the team's effects: it lies on the position with this rank.
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: Option<u16>,
}

/// One reason for a carried effect to last. With none of the first three fields, it lasts until removed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CarriedCondition {
    /// It lasts this much longer.
    #[serde(skip_serializing_if = "is_default")]
    pub time_left: Option<TimeSpan>,
    /// It lasts while this comparison holds.
    #[serde(skip_serializing_if = "is_default")]
    pub as_long_as: Option<ComparisonSpec>,
    /// It lasts while the script's `lasts_while` is true.
    #[serde(skip_serializing_if = "is_default")]
    pub tested: bool,
    /// Overrides for the script's params.
    #[serde(skip_serializing_if = "is_default")]
    pub params: IndexMap<String, Json>,
}

/// The ids of units of these kinds, were they the only ones.
pub fn local_ids<'a>(kinds: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let mut counts = hashbrown::HashMap::<&str, usize>::new();
    kinds.map(move |kind| match *counts.entry(kind).and_modify(|count| *count += 1).or_insert(1) {
        1 => kind.to_owned(),
        ordinal => format!("{kind}#{ordinal}"),
    })
}

impl Party {
    pub(crate) fn of(rules: &RuleTables, state: &State, team: &str) -> Result<Self, Error> {
        let id = state.find_team(rules, team)?;
        let belongs = |&unit: &UnitId| state.units[unit].team == id && state.units[unit].summoner.is_none();
        let mut members: Vec<_> = state.unit_ids().filter(belongs).collect();
        members.sort_by_key(|&unit| {
            Some(&state.units[unit]).filter(|unit| !unit.reserve).map_or(u16::MAX, |unit| unit.rank)
        });
        let kind = |unit: UnitId| rules.words.text(rules.templates[state.units[unit].template].id);
        let mut writer = Writer { rules, state, units: vec![None; state.units.len()], whole_battle: false };
        for (&unit, id) in members.iter().zip(local_ids(members.iter().copied().map(kind))) {
            writer.units[unit] = Some(id);
        }
        let member = |&unit: &UnitId| {
            let record = &state.units[unit];
            let mut pools = writer.pools(state.final_pools.get(usize::from(unit.0)).unwrap_or(&record.pools));
            pools.shift_remove("ctr");
            // Said only where the HP would say otherwise, so that a host revives a member by giving it HP.
            let fallen = record.life == Life::Fallen || (record.life == Life::Gone && pools["hp"] == 0);
            Member {
                fallen: (fallen != (pools["hp"] == 0)).then_some(fallen),
                pools,

                effects: writer.lasting(|holder| holder == Holder::Unit(unit)),
                ..writer.member(unit)
            }
        };
        let members = members.iter().map(member).collect();
        let effects = writer.lasting(|holder| matches!(holder, Holder::Team(of) | Holder::Position(of, _) if of == id));
        Ok(Party { team: team.to_owned(), members, pools: writer.stock(id), effects })
    }
}

impl Writer<'_> {
    fn lasting(&self, carries: impl Fn(Holder) -> bool) -> Vec<CarriedEffect> {
        let instances = if self.state.course.verdict.is_some() { &self.state.survivors } else { &self.state.instances };
        let lasts = |instance: &&Instance| {
            instance.live && carries(instance.holder) && self.rules.effects[instance.effect].lasting
        };
        let mut lasting: Vec<_> = instances.iter().filter(lasts).collect();
        lasting.sort_unstable_by_key(|instance| instance.serial);
        lasting.into_iter().map(|instance| self.carried(instance)).collect()
    }

    fn carried(&self, instance: &Instance) -> CarriedEffect {
        let reached = instance.frozen_at.unwrap_or(self.state.aged);
        let conditions = instance.conditions.iter().filter_map(|condition| {
            let mut carried =
                CarriedCondition { params: self.params(instance.effect, &condition.params), ..Default::default() };
            match condition.hold {
                Hold::Worn(_) | Hold::Innate => return None,
                Hold::UntilRemoved => {}
                Hold::Test => carried.tested = true,
                Hold::While(ref comparison) => carried.as_long_as = Some(comparison.spec.clone()),
                Hold::Timer { clock, until, .. } => {
                    let left = if clock.counts_turns() { until } else { until - reached };
                    carried.time_left = Some(self.rules.scheduler.span(clock, left.max(1)));
                }
            }
            Some(carried)
        });
        let definition = &self.rules.effects[instance.effect];
        CarriedEffect {
            effect: self.effect(instance.effect),
            conditions: Some(conditions.collect()),
            stacks: Some(instance.stacks).filter(|&stacks| stacks != 1),
            source: instance.source.and_then(|source| self.unit(source)),
            state: self.values(&definition.state.names, instance.state_values(definition).iter().map(Some)),
            machine_state: self.machine_state(instance),
            machine_beats: instance.machine_beats,
            skill: if let Role::Skill(skill) = instance.role { Some(self.skill(skill)) } else { None },
            ai: instance.role == Role::Ai,
            position: if let Holder::Position(_, rank) = instance.holder { Some(rank) } else { None },
        }
    }
}
