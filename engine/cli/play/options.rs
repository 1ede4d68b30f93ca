//! What the player can pick from: commands, targets and inputs.

use serde_json::Value as Json;
use turnwright::{Battle, Command, MenuEntry};

use super::fight::Fight;

/// A row of a unit's menu.
pub enum Choice {
    Skill(MenuEntry),
    Wait,
}

impl Choice {
    pub fn all(battle: &Battle, unit: &str) -> Vec<Self> {
        battle.commands(unit).unwrap_or_default().into_iter().map(Self::Skill).chain([Self::Wait]).collect()
    }

    pub fn barred(&self) -> Option<&str> {
        if let Self::Skill(entry) = self { entry.barred.as_deref() } else { None }
    }

    /// The units to choose among; none if the scope leaves no choice.
    pub fn targets(&self) -> &[String] {
        match self {
            Self::Skill(entry) if entry.needs_target => &entry.targets,
            _ => &[],
        }
    }

    /// Aimed at one of [`Self::targets`], if there are any.
    pub fn command(&self, unit: &str, target: usize) -> Command {
        let skill = if let Self::Skill(entry) = self { Some(entry.skill.clone()) } else { None };
        Command { skill, target: self.targets().get(target).cloned(), ..Command::wait(unit) }
    }
}

/// One of the pack's inputs, for one unit.
pub struct InputRow {
    pub unit: String,
    pub name: String,
    pub value: Json,
}

impl InputRow {
    /// For each of the player's living units.
    pub fn all(fight: &Fight) -> Vec<Self> {
        let units = fight.battle().view().units.into_iter();
        let own = units.filter(|unit| unit.alive && fight.setup.host_teams.contains(&unit.team));
        let rows = |unit: String| {
            fight.inputs(&unit).into_iter().map(move |(name, value)| Self { unit: unit.clone(), name, value })
        };
        own.map(|unit| unit.id).flat_map(rows).collect()
    }

    /// A flag flipped, or a number moved by `step`.
    pub fn nudged(&self, step: i64) -> Option<Json> {
        let whole = self.value.as_i64().map(|whole| whole.saturating_add(step).into());
        let flag = self.value.as_bool().map(|flag| (!flag).into());
        flag.or(whole).or(self.value.as_f64().map(|number| (number + step as f64).into()))
    }

    /// What typed text means for this input.
    pub fn typed(&self, text: &str) -> Json {
        if self.value.is_string() { text.into() } else { text.parse().unwrap_or_else(|_| text.into()) }
    }
}
