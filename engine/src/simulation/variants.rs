//! The same encounter with one team changed: at another level, or without a skill or an item.

use std::sync::Arc;

use super::Simulation;
use crate::{
    error::Error,
    ids::{ItemId, SkillId, StatId, Word},
    rules::{Overrides, RuleTables, Rules, Template, unknown},
};

/// Changes what each of a team's units has of its own, in every encounter.
fn change_members(tables: &mut RuleTables, team: Word, change: impl Fn(&mut Overrides, &Template)) {
    for encounter in tables.encounters.iter_mut().map(Arc::make_mut) {
        for member in encounter.units.iter_mut().filter(|member| encounter.teams[member.team] == team) {
            change(Arc::make_mut(member.own.get_or_insert_default()), &tables.templates[member.template]);
        }
    }
}

impl Simulation {
    fn changed(&self, team: &str, change: impl FnOnce(&mut RuleTables, Word)) -> Result<Self, Error> {
        let (rules, teams) = (&self.rules.0, &self.rules.0.encounters[self.encounter].teams);
        let found = teams.iter().find(|&&known| rules.words.text(known) == team);
        let &team = found.ok_or_else(|| unknown("team", team, teams.iter().map(|&known| rules.words.text(known))))?;
        let mut tables = RuleTables { lessons: Default::default(), ..RuleTables::clone(rules) };
        change(&mut tables, team);
        Ok(Self { rules: Rules(Arc::new(tables)), ..self.clone() })
    }

    /// With a base stat, such as a level, set for each of a team's units. The stats that follow it change too.
    pub fn with_stat(&self, team: &str, stat: &str, value: f64) -> Result<Self, Error> {
        let stat: StatId = self.rules.0.words.require(stat)?;
        let known = &self.rules.0.stats[stat];
        if !(known.min..=known.max).contains(&value) {
            return Err(Error::Invalid(format!("`{}` cannot be {value}", self.rules.0.words.text(known.id)).into()));
        }
        self.changed(team, |tables, team| {
            change_members(tables, team, |own, _| {
                own.stats.retain(|(other, _)| *other != stat);
                own.stats.push((stat, value));
            });
        })
    }

    /// With a skill barred to one team, however its units come by it.
    pub fn without_skill(&self, team: &str, skill: &str) -> Result<Self, Error> {
        let skill: SkillId = self.rules.0.words.require(skill)?;
        self.changed(team, |tables, team| {
            let skill = Arc::make_mut(&mut tables.skills[skill]);
            (skill.withheld_from, skill.unrestricted) = (Some(team), false);
        })
    }

    /// With none of a team's units starting in an item.
    pub fn without_item(&self, team: &str, item: &str) -> Result<Self, Error> {
        let item: ItemId = self.rules.0.words.require(item)?;
        self.changed(team, |tables, team| {
            change_members(tables, team, |own, kind| {
                own.equipment.get_or_insert_with(|| kind.equipment.clone()).retain(|&worn| worn != item);
            });
        })
    }
}
