//! Listing and giving commands.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Battle;
use crate::{
    battle::{Plan, Runner},
    diagnostic::ErrorCode,
    error::Error,
    ids::{InputId, SkillId, UnitId},
    rules::{RuleTables, same_type},
    spec::{Literal, Scope},
    value::{Refusal, Value},
};

/// What a unit does with its turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Command {
    /// The unit's id.
    pub unit: String,
    /// The skill's id; with none the unit waits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skill: Option<String>,
    /// The target's id, where the skill's scope leaves a choice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The unit also moved, which under the counter costs `move_cost`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub moved: bool,
    /// Values that scripts read with `unit.input` during this action, such as the grade of a timed hit.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub inputs: IndexMap<String, serde_json::Value>,
}

impl Command {
    /// `unit` does nothing.
    pub fn wait(unit: impl Into<String>) -> Self {
        Self { unit: unit.into(), ..Default::default() }
    }

    /// `unit` uses `skill`.
    pub fn skill(unit: impl Into<String>, skill: impl Into<String>) -> Self {
        Self { skill: Some(skill.into()), ..Self::wait(unit) }
    }

    /// Aims it at `target`.
    pub fn on(self, target: impl Into<String>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    /// Sends a value with it.
    pub fn with(mut self, input: impl Into<String>, value: impl Into<serde_json::Value>) -> Self {
        self.inputs.insert(input.into(), value.into());
        self
    }
}

/// One skill on a unit's menu.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MenuEntry {
    /// The skill's id.
    pub skill: String,
    /// Its name for players.
    pub name: String,
    /// Its description.
    pub description: String,
    /// Why it cannot be used now, if it cannot.
    pub barred: Option<String>,
    /// What it costs now, by pool.
    pub costs: IndexMap<String, i64>,
    /// Who it is aimed at.
    pub scope: Scope,
    /// Whether a command names one of `targets`.
    pub needs_target: bool,
    /// The units that it can be aimed at, draws from, or hits.
    pub targets: Vec<String>,
}

impl RuleTables {
    pub(crate) fn input(&self, name: &str, value: &Literal) -> Result<(InputId, Value), Refusal> {
        let (input, value): (InputId, _) = (self.words.require(name)?, self.words.literal(value));
        same_type(name, &self.inputs.defaults[input], &value)?;
        Ok((input, value))
    }
}

impl Runner<'_> {
    pub(crate) fn menu_entry(&mut self, unit: UnitId, skill: SkillId) -> MenuEntry {
        let (offer, definition) = (self.own_offer(unit, skill, None), &self.rules.skills[skill]);
        MenuEntry {
            skill: self.skill_key(skill),
            name: definition.name.clone(),
            description: definition.description.clone(),
            barred: offer.barred.map(|bar| self.describe_bar(&bar)),
            costs: offer.costs.iter().map(|&(pool, cost)| (self.pool_key(pool), cost)).collect(),
            scope: offer.scope,
            needs_target: offer.scope.is_chosen(),
            targets: offer.targets.iter().map(|&target| self.key(target)).collect(),
        }
    }

    /// A command with its names resolved. Whether it is legal is not looked at.
    pub(crate) fn plan(&self, command: &Command) -> Result<(UnitId, Plan), Refusal> {
        let (rules, state) = (self.rules, &self.state);
        let plan = Plan {
            skill: command.skill.as_ref().map(|skill| rules.words.require(skill)).transpose()?,
            target: command.target.as_ref().map(|target| state.find_unit(rules, target)).transpose()?,
            moved: command.moved,
            inputs: command.inputs.iter().map(|(name, value)| rules.input(name, value)).collect::<Result<_, _>>()?,
            by_host: true,
        };
        Ok((state.find_unit(rules, &command.unit)?, plan))
    }

    pub(super) fn legal_plan(&mut self, command: &Command) -> Result<(UnitId, Plan), Error> {
        let (unit, plan) = self.plan(command)?;
        if let Some(skill) = plan.skill {
            let offer = self.with_inputs(unit, &plan.inputs, |runner| runner.own_offer(unit, skill, plan.target));
            let no_target = offer.scope.is_chosen() && plan.target.is_none() && offer.targets.len() > 1;
            let why = offer
                .barred
                .map(|bar| self.describe_bar(&bar))
                .or_else(|| no_target.then(|| "it needs a target".to_owned()));
            if let Some(why) = why {
                // The target is to blame only if the skill is open with none named.
                let open = self.with_inputs(unit, &plan.inputs, |runner| runner.own_offer(unit, skill, None));
                let code = if open.barred.is_none() { ErrorCode::BadTarget } else { ErrorCode::Barred };
                let message = format!("{} cannot use {}: {why}", command.unit, self.skill_key(skill));
                return Err(Error::Illegal(code.because(message)));
            }
        }
        Ok((unit, plan))
    }
}

impl Battle {
    /// The units that need a command, in roster order.
    #[must_use]
    pub fn pending(&self) -> Vec<String> {
        let waiting = self.state.unit_ids().filter(|&unit| self.state.units[unit].awaits_host());
        waiting.map(|unit| self.state.key(&self.rules.0, unit)).collect()
    }

    /// Every skill that a unit knows, with its costs, its targets and why it is barred. Waiting is always legal.
    pub fn commands(&self, unit: &str) -> Result<Vec<MenuEntry>, Error> {
        let unit = self.state.find_unit(&self.rules.0, unit)?;
        Ok(self
            .imagine(|runner| runner.known_skills(unit).iter().map(|&skill| runner.menu_entry(unit, skill)).collect()))
    }

    /// Gives a pending unit its command, which the next advance carries out. An error changes nothing.
    pub fn submit(&mut self, command: &Command) -> Result<(), Error> {
        if !self.state.units[self.state.find_unit(&self.rules.0, &command.unit)?].awaits_host() {
            let message = format!("{} is not waiting for a command", command.unit);
            return Err(Error::Illegal(ErrorCode::NotWaiting.because(message)));
        }
        let (unit, plan) = self.imagine(|runner| runner.legal_plan(command))?;
        self.state.orders_mut(unit).plan = Some(Box::new(plan));
        Ok(())
    }
}
