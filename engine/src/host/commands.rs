//! Listing and giving commands.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Battle, EffectView};
use crate::{
    battle::{Bar, Plan, Runner},
    diagnostic::ErrorCode,
    error::Error,
    ids::{InputId, SkillId, UnitId},
    log::Barring,
    rules::{RuleTables, Rules, same_type},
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
    /// One of the menu's `options`, if the skill has any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub option: Option<Literal>,
    /// For a host that owns the board: those of an area skill's `targets` that it really hits. Default: all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub targets: Option<Vec<String>>,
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

    /// Names one of the skill's options.
    pub fn choosing(self, option: impl Into<Literal>) -> Self {
        Self { option: Some(option.into()), ..self }
    }

    /// Narrows an area skill to these units.
    pub fn hitting(self, targets: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { targets: Some(targets.into_iter().map(Into::into).collect()), ..self }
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
    /// Its description, with params filled in.
    pub description: String,
    /// The pack's `data` for it.
    pub data: Literal,
    /// Why it cannot be used now, if it cannot, in the rules' language.
    pub barred: Option<String>,
    /// The same, for a program.
    pub bar: Option<Barring>,
    /// What it costs now, by pool.
    pub costs: IndexMap<String, i64>,
    /// What is left of each of the team's own pools that it costs.
    pub stock: IndexMap<String, i64>,
    /// Whether it uses up one of the turn's actions.
    pub ends_turn: bool,
    /// Who it is aimed at.
    pub scope: Scope,
    /// Whether a command names one of `targets`.
    pub needs_target: bool,
    /// The units that it can be aimed at, draws from, or hits.
    pub targets: Vec<String>,
    /// If there are any, a command names one.
    pub options: Vec<Literal>,
    /// For each of `options`, those of `targets` that it reaches.
    pub option_targets: Vec<Vec<String>>,
    /// The skill's own `script`, whose description can tell of a cooldown or of uses left.
    pub script: Option<EffectView>,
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
        let (offer, rules) = (self.own_offer(unit, skill, &Plan::default()), self.rules);
        let (definition, bar) = (&rules.skills[skill], offer.barred.as_ref().map(|bar| self.barring(bar)));
        let options = offer.options.as_ref().map_or(&[][..], |options| &options.all);
        let reached: Vec<_> = options.iter().map(|option| self.reached_with(unit, &offer, option)).collect();
        let keys = |units: &[UnitId]| units.iter().map(|&unit| self.key(unit)).collect();
        let is_reached = |target: &UnitId| reached.is_empty() || reached.iter().any(|units| units.contains(target));
        let shared = offer.costs.iter().filter(|(pool, _)| pool.is_teams());
        let spoken = Rules(self.shared_rules.clone());
        MenuEntry {
            skill: self.skill_key(skill),
            name: spoken.skill_name(rules.words.text(definition.id)),
            description: rules.skill_description(definition),
            data: definition.data.clone(),
            barred: bar.as_ref().map(|bar| spoken.bar_reason(bar)),
            bar,
            costs: offer.costs.iter().map(|&(pool, cost)| (self.pool_key(pool), cost)).collect(),
            stock: shared.map(|&(pool, _)| (self.pool_key(pool), self.stored(unit, pool))).collect(),
            ends_turn: definition.ends_turn,
            scope: offer.scope,
            needs_target: offer.scope.is_chosen(),
            targets: keys(&offer.targets.iter().copied().filter(is_reached).collect::<Vec<_>>()),
            options: options.iter().map(|option| self.to_json(option)).collect(),
            option_targets: reached.iter().map(|units| keys(units)).collect(),
            script: self.skill_script(unit, skill).map(|slot| self.effect_view(slot)),
        }
    }

    /// A command with its names resolved. Whether it is legal is not looked at.
    pub(crate) fn plan(&self, command: &Command) -> Result<(UnitId, Plan), Refusal> {
        let (rules, state) = (self.rules, &self.state);
        let find = |unit: &String| state.find_unit(rules, unit);
        let plan = Plan {
            skill: command.skill.as_ref().map(|skill| rules.words.require(skill)).transpose()?,
            target: command.target.as_ref().map(find).transpose()?,
            targets: command.targets.as_ref().map(|targets| targets.iter().map(find).collect()).transpose()?,
            option: command.option.as_ref().map(|option| rules.words.literal(option)).unwrap_or_default(),
            moved: command.moved,
            inputs: command.inputs.iter().map(|(name, value)| rules.input(name, value)).collect::<Result<_, _>>()?,
            by_host: true,
            reasons: Vec::new(),
        };
        plan.option.check_size()?;
        Ok((find(&command.unit)?, plan))
    }

    /// A plan as a host would write it.
    pub(super) fn command(&self, unit: UnitId, plan: &Plan) -> Command {
        Command {
            skill: plan.skill.map(|skill| self.skill_key(skill)),
            target: self.optional_key(plan.target),
            option: Some(self.to_json(&plan.option)).filter(|option| !option.is_null()),
            targets: plan.targets.as_ref().map(|targets| targets.iter().map(|&target| self.key(target)).collect()),
            ..Command::wait(self.key(unit))
        }
    }

    /// What is wrong with a plan to use `skill`, if anything is.
    fn objection(&mut self, unit: UnitId, skill: SkillId, plan: &Plan) -> Option<(ErrorCode, String)> {
        let offer = self.own_offer(unit, skill, plan);
        let (names_option, named) = (plan.option != Value::Nothing, plan.targets.as_deref().unwrap_or_default());
        let bar = offer.barred.map(|bar| *bar).or_else(|| {
            named
                .iter()
                .find(|unit| !offer.targets.contains(unit) && offer.scope.is_area())
                .map(|&unit| Bar::Target(unit))
        });
        let (code, why) = match (bar, offer.options) {
            (Some(bar), _) => {
                let code = match bar {
                    Bar::Target(_) => ErrorCode::BadTarget,
                    Bar::NoTarget if plan.targets.is_some() => ErrorCode::BadTarget,
                    Bar::Option(_) => ErrorCode::BadOption,
                    _ => ErrorCode::Barred,
                };
                return Some((code, self.barring(&bar).to_string()));
            }
            (_, Some(options)) if !names_option && options.all.len() > 1 => {
                (ErrorCode::BadOption, "it needs an option")
            }
            (_, None) if names_option => (ErrorCode::BadOption, "it has no options"),
            _ if plan.targets.is_some() && !offer.scope.is_area() => {
                (ErrorCode::BadTarget, "only an area skill takes `targets`")
            }
            _ if (1..named.len()).any(|index| named[..index].contains(&named[index])) => {
                (ErrorCode::BadTarget, "a target is named twice")
            }
            _ if offer.scope.is_chosen() && plan.target.is_none() && offer.targets.len() > 1 => {
                (ErrorCode::BadTarget, "it needs a target")
            }
            _ => return None,
        };
        Some((code, why.to_owned()))
    }

    pub(super) fn legal_plan(&mut self, command: &Command) -> Result<(UnitId, Plan), Error> {
        let (unit, plan) = self.plan(command)?;
        if let Some(skill) = plan.skill
            && let Some((code, why)) =
                self.with_inputs(unit, &plan.inputs, |runner| runner.objection(unit, skill, &plan))
        {
            return Err(Error::Illegal(code.because(format!(
                "{} cannot use {}: {why}",
                command.unit,
                self.skill_key(skill)
            ))));
        }
        Ok((unit, plan))
    }
}

impl Battle {
    /// The units that need a command, in roster order. There are none while a [question](Battle::question) waits.
    #[must_use]
    pub fn pending(&self) -> Vec<String> {
        let waiting =
            self.state.unit_ids().filter(|&unit| self.state.units[unit].awaits_host() && self.state.question.is_none());
        waiting.map(|unit| self.state.key(&self.rules.0, unit)).collect()
    }

    /// Every skill that a unit knows, with its costs, its targets and why it is barred. Waiting is always legal.
    pub fn commands(&self, unit: &str) -> Result<Vec<MenuEntry>, Error> {
        let unit = self.state.shown().find_unit(&self.rules.0, unit)?;
        Ok(self
            .imagine(|runner| runner.known_skills(unit).iter().map(|&skill| runner.menu_entry(unit, skill)).collect()))
    }

    /// Gives a pending unit its command, which the next advance carries out. An error changes nothing.
    pub fn submit(&mut self, command: &Command) -> Result<(), Error> {
        self.pending_unit(&command.unit)?;
        let (unit, plan) = self.imagine(|runner| runner.legal_plan(command))?;
        self.state.orders_mut(unit).plan = Some(Box::new(plan));
        Ok(())
    }
}
