//! What players call things, in the rules' language.

use serde_json::Value as Json;

use super::{
    BarCode, Barring, Event, show_json,
    wording::{Say, say},
};
use crate::{
    ids::{EffectId, EncounterId, ItemId, SkillId, TemplateId},
    number::show,
    rules::{Clock, Named, Rules, TimeSpan, title},
};

impl Rules {
    fn name_of<'a, T: Named>(&self, section: &str, id: &str, own: impl FnOnce(T) -> &'a String) -> String {
        let own = || self.0.words.id(id).map_or_else(|| title(id), |id| own(id).clone());
        self.0.language.name(section, id).unwrap_or_else(own)
    }

    /// The name shown for a unit or other holder, by the id that events use.
    pub fn holder_name(&self, id: &str) -> String {
        match id.split(':').collect::<Vec<_>>()[..] {
            ["team", team] => say!(self, Say::Team, team = self.team_name(team)),
            ["position", team, rank] => say!(self, Say::Position, team = self.team_name(team), rank = rank.to_owned()),
            ["field"] if self.0.words.id::<TemplateId>(id).is_none() => say!(self, Say::Field),
            _ => {
                let (kind, number) = id.split_once('#').unwrap_or((id, ""));
                let unit = self.name_of("units", kind, |id: TemplateId| &self.0.templates[id].name);
                let name =
                    if number.is_empty() { unit } else { say!(self, Say::Numbered, unit, number = number.to_owned()) };
                name.trim_end().to_owned()
            }
        }
    }

    /// As [`Rules::holder_name`], or the unit's own name if the event has one for it.
    pub fn name_in(&self, event: &Event, id: &str) -> String {
        event.names.get(id).map_or_else(|| self.holder_name(id), |name| self.phrase(name))
    }

    /// The name shown for a skill.
    pub fn skill_name(&self, id: &str) -> String {
        self.name_of("skills", id, |id: SkillId| &self.0.skills[id].name)
    }

    /// The name shown for an effect.
    pub fn effect_name(&self, id: &str) -> String {
        self.name_of("effects", id, |id: EffectId| &self.0.effects[id].name)
    }

    /// The name shown for an item.
    pub fn item_name(&self, id: &str) -> String {
        self.name_of("items", id, |id: ItemId| &self.0.items[id].name)
    }

    /// The name shown for an encounter.
    pub fn encounter_name(&self, id: &str) -> String {
        self.name_of("encounters", id, |id: EncounterId| &self.0.encounters[id].name)
    }

    /// The name shown for a pool.
    pub fn pool_name(&self, id: &str) -> String {
        self.name_of("pools", id, |id| &self.0.pool(id).name)
    }

    /// The name shown for a stat.
    pub fn stat_name(&self, id: &str) -> String {
        self.0.language.name("stats", id).unwrap_or_else(|| id.replace('_', " "))
    }

    /// The name shown for an element.
    pub fn element_name(&self, id: &str) -> String {
        self.0.language.name("elements", id).unwrap_or_else(|| id.to_owned())
    }

    /// The name shown for a team.
    pub fn team_name(&self, id: &str) -> String {
        self.0.language.name("teams", id).unwrap_or_else(|| title(id))
    }

    /// The name shown for one of the rules' `outcomes`.
    pub fn outcome_name(&self, id: &str) -> String {
        self.0.language.name("outcomes", id).unwrap_or_else(|| title(id))
    }

    /// The translation of text that has no id, such as a unit's own name or a script's prompt; or else that text.
    pub fn phrase(&self, source: &str) -> String {
        self.0.language.phrase(source).to_owned()
    }

    /// An option or an answer as a player reads it: the name of the unit, skill, item or element that it is the id of.
    pub fn option_name(&self, option: &Json) -> String {
        let words = &self.0.words;
        match option {
            Json::Bool(flag) => say!(self, if *flag { Say::Yes } else { Say::No }),
            Json::String(id) if words.id::<TemplateId>(id.split('#').next().unwrap_or(id)).is_some() => {
                self.holder_name(id)
            }
            Json::String(id) if words.id::<SkillId>(id).is_some() => self.skill_name(id),
            Json::String(id) if words.id::<ItemId>(id).is_some() => self.item_name(id),
            Json::String(text) => self.0.language.name("elements", text).unwrap_or_else(|| self.phrase(text)),
            other => show_json(other),
        }
    }

    /// A span of time in words: "3 turns".
    pub fn duration(&self, span: TimeSpan) -> String {
        let (one, several) = match span.clock {
            Clock::Ticks => (Say::OneTick, Say::Ticks),
            Clock::Turns => (Say::OneTurn, Say::Turns),
            Clock::SourceTurns => (Say::OneSourceTurn, Say::SourceTurns),
            Clock::Rounds => (Say::OneRound, Say::Rounds),
            Clock::Seconds => (Say::OneSecond, Say::Seconds),
        };
        say!(self, if span.amount == 1.0 { one } else { several }, amount = show(span.amount))
    }

    /// Why a skill cannot be used, in words. A translation shows names where English shows ids.
    pub fn bar_reason(&self, bar: &Barring) -> String {
        self.bar_reason_naming(bar, |id| self.holder_name(id))
    }

    pub(super) fn bar_reason_naming(&self, bar: &Barring, unit_name: impl Fn(&str) -> String) -> String {
        if self.language().is_none() {
            return bar.to_string();
        }
        let (subject, amount) = (bar.subject.as_deref().unwrap_or_default(), bar.amount.unwrap_or(0).to_string());
        match bar.code {
            BarCode::CannotAct => say!(self, Say::CannotAct),
            BarCode::Unknown => say!(self, Say::UnknownSkill),
            BarCode::Script => {
                let effect = if subject.is_empty() { say!(self, Say::SomeScript) } else { self.effect_name(subject) };
                let remark = bar.remark.as_ref().map(|remark| self.phrase(remark));
                say!(self, if remark.is_some() { Say::BarredWithRemark } else { Say::Barred }, effect, remark)
            }
            BarCode::Cost => say!(self, Say::Cost, amount, pool = self.pool_name(subject)),
            BarCode::LastHp => say!(self, Say::LastHp, amount, pool = self.pool_name(subject)),
            BarCode::Rank => say!(self, Say::Rank),
            BarCode::Requirement => say!(self, Say::Requirement),
            BarCode::NoTarget => say!(self, Say::NoTarget),
            BarCode::BadTarget => say!(self, Say::BadTarget, target = unit_name(subject)),
            BarCode::NoOption => say!(self, Say::NoOption),
            BarCode::BadOption => say!(self, Say::BadOption, option = self.option_name(&subject.into())),
            BarCode::Charging => say!(self, Say::Charging),
        }
    }
}
