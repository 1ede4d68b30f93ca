//! What the player can pick from: commands, options, targets, answers and inputs.

use serde_json::Value as Json;
use turnwright::{Battle, Command, MenuEntry};

use super::fight::Fight;

/// A row of the menu.
pub enum Choice {
    /// With the one of its options that the cursor is on.
    Skill(Box<MenuEntry>, usize),
    Wait,
    Answer(Json),
    NextBattle,
}

impl Choice {
    /// The answers to the open question, else the way on to the next battle, else `unit`'s commands.
    pub fn all(battle: &Battle, unit: Option<&str>) -> Vec<Self> {
        if let Some(question) = battle.question() {
            return question.choices.into_iter().map(Self::Answer).collect();
        }
        if battle.sequence().is_some_and(|sequence| sequence.goes_on) {
            return vec![Self::NextBattle];
        }
        let Some(unit) = unit else { return Vec::new() };
        let skills = battle.commands(unit).unwrap_or_default().into_iter().map(|entry| Self::Skill(Box::new(entry), 0));
        skills.chain([Self::Wait]).collect()
    }

    pub fn with_option(&self, option: usize) -> Option<Self> {
        let Self::Skill(entry, _) = self else { return None };
        (option < entry.options.len()).then(|| Self::Skill(entry.clone(), option))
    }

    pub fn barred(&self) -> Option<&str> {
        if let Self::Skill(entry, _) = self { entry.barred.as_deref() } else { None }
    }

    pub fn options(&self) -> &[Json] {
        if let Self::Skill(entry, _) = self { &entry.options } else { &[] }
    }

    /// The units to choose among; none if the scope leaves no choice.
    pub fn targets(&self) -> &[String] {
        match self {
            Self::Skill(entry, option) if entry.needs_target => {
                entry.option_targets.get(*option).unwrap_or(&entry.targets)
            }
            _ => &[],
        }
    }

    /// Aimed at one of [`Self::targets`], if there are any.
    pub fn command(&self, unit: &str, target: usize) -> Command {
        let Self::Skill(entry, option) = self else { return Command::wait(unit) };
        let (target, option) = (self.targets().get(target).cloned(), entry.options.get(*option).cloned());
        Command { target, option, ..Command::skill(unit, &entry.skill) }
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
