//! Finding what a saved name means today, and noting what is gone.

use std::sync::Arc;

use hashbrown::HashMap;
use indexmap::{IndexMap, IndexSet};

use super::Member;
use crate::{
    battle::Runner,
    ids::*,
    limits,
    number::{self, LARGEST},
    pack::{MemberKind, NameKind},
    rules::{Comparison, Kind, Named, Overrides, Quantity, RuleTables},
    spec::ComparisonSpec,
    value::Refusal,
};

/// Something that no battle could have written.
pub type Trouble = Refusal;

/// Notes beyond this many are left out.
const NOTES: usize = 1_000;

pub fn ensure(sound: bool, trouble: &str) -> Result<(), Trouble> {
    if sound { Ok(()) } else { Err(trouble.into()) }
}

/// The end of the chain of renames that starts at `name`.
pub fn renamed<'a>(rules: &'a RuleTables, kind: Kind, name: &'a str) -> &'a str {
    let kind = match kind {
        Kind::Effect => NameKind::Effect,
        Kind::Skill => NameKind::Skill,
        Kind::Unit => NameKind::Unit,
        Kind::Item => NameKind::Item,
        Kind::Stat => NameKind::Stat,
        Kind::Pool => NameKind::Pool,
        _ => return name,
    };
    rules.source.aliases.current(kind, name)
}

pub struct Reader<'r> {
    pub rules: &'r RuleTables,
    /// The rules may differ from those that it was written under.
    pub patched: bool,
    /// By place in the save's roster.
    pub roster: Vec<Option<UnitId>>,
    /// By saved id.
    pub units: IndexMap<String, UnitId>,
    pub teams: IndexMap<String, TeamId>,
    /// By number.
    pub instances: HashMap<u64, InstanceId>,
    pub notes: IndexSet<String>,
    /// Notes on what was kept although it may be wrong.
    pub doubts: IndexSet<String>,
}

impl<'r> Reader<'r> {
    pub fn new(rules: &'r RuleTables, patched: bool) -> Self {
        Self {
            rules,
            patched,
            roster: Vec::new(),
            doubts: IndexSet::new(),
            units: IndexMap::new(),
            teams: IndexMap::new(),
            instances: HashMap::new(),
            notes: IndexSet::new(),
        }
    }

    pub fn note(&mut self, note: String) {
        if self.notes.len() < NOTES {
            self.notes.insert(note);
        }
    }

    pub fn doubt(&mut self, note: String) {
        if self.doubts.len() < NOTES {
            self.doubts.insert(note);
        }
    }

    pub fn dropped(&mut self, what: &str, holder: Holder, why: &str) {
        if self.notes.len() < NOTES {
            self.note(format!("dropped {what} from {}: {why}", self.describe(holder)));
        }
    }

    pub fn describe(&self, holder: Holder) -> String {
        fn name<T: PartialEq>(names: &IndexMap<String, T>, id: T) -> &str {
            names.iter().find(|(_, known)| **known == id).map_or("", |(name, _)| name)
        }
        match holder {
            Holder::Unit(unit) => name(&self.units, unit).to_owned(),
            Holder::Position(team, rank) => format!("position {rank} of team {}", name(&self.teams, team)),
            Holder::Team(team) => format!("team {}", name(&self.teams, team)),
            Holder::Field => "the field".to_owned(),
        }
    }

    /// What `name` means today. A name that is still defined means what it says, even if it was once renamed.
    pub fn current<T: Named>(&self, name: &str) -> Option<T> {
        self.rules.words.id(name).or_else(|| self.rules.words.id(renamed(self.rules, T::KIND, name)))
    }

    /// As [`Self::current`], with a note that `holder` loses what is gone.
    pub fn kept<T: Named>(&mut self, name: &str, holder: Holder) -> Option<T> {
        let found = self.current(name);
        if found.is_none() && self.notes.len() < NOTES {
            self.dropped(&format!("`{name}`"), holder, &self.missing::<T>(name));
        }
        found
    }

    pub fn missing<T: Named>(&self, name: &str) -> String {
        // Looking for a likely spelling is slow, and of use only for the first few.
        match self.notes.len() < 10 {
            true => self.rules.words.require::<T>(name).err().map(Refusal::into_message).unwrap_or_default(),
            false => format!("there is no {} `{name}`", T::KIND.noun()),
        }
    }

    pub fn unit(&self, id: &str) -> Option<UnitId> {
        self.units.get(id).copied()
    }

    pub fn holder(&self, key: &str) -> Option<Holder> {
        Some(match key.splitn(3, ':').collect::<Vec<_>>()[..] {
            ["field"] => Holder::Field,
            ["team", team] => Holder::Team(*self.teams.get(team)?),
            ["position", team, rank] => {
                let rank = rank.parse().ok().filter(|&rank| (1..=limits::UNITS).contains(&usize::from(rank)))?;
                Holder::Position(*self.teams.get(team)?, rank)
            }
            _ => Holder::Unit(self.unit(key)?),
        })
    }

    pub fn comparison(&self, saved: &ComparisonSpec) -> Result<Arc<Comparison>, Refusal> {
        let quantity = |name: &String| match Quantity::named(&self.rules.words, name) {
            Ok(_) => name.clone(),
            Err(_) => renamed(self.rules, Kind::Pool, renamed(self.rules, Kind::Stat, name)).to_owned(),
        };
        let (stat, percent_of) = (quantity(&saved.stat), saved.percent_of.as_ref().map(quantity));
        Comparison::new(&self.rules.words, ComparisonSpec { stat, percent_of, ..saved.clone() })
    }

    /// The index of a state of an effect's machine. One that is gone gives way to the first.
    pub fn machine_state(&mut self, (effect, holder): (EffectId, Holder), name: &str) -> Option<u16> {
        let (rules, effect) = (self.rules, &self.rules.effects[effect]);
        let id = rules.words.text(effect.id);
        let position = |name| effect.machine.iter().position(|state| rules.words.text(state.id) == name);
        let found =
            position(name).or_else(|| position(rules.source.aliases.current_member(MemberKind::State, id, name)));
        if found.is_none() {
            self.dropped(&format!("the state of `{id}`"), holder, &format!("it has no state `{name}`"));
        }
        found.map(|index| index as u16)
    }

    /// The items that still exist and can still be worn together.
    pub fn equipment(&mut self, unit: UnitId, names: &[String]) -> Result<Vec<ItemId>, Trouble> {
        ensure(names.len() <= limits::NAMES, "a unit wears too many items")?;
        let (items, mut worn) = (&self.rules.items, Vec::<ItemId>::new());
        let mut filled = hashbrown::HashSet::new();
        for name in names {
            let Some(item) = self.kept::<ItemId>(name, Holder::Unit(unit)) else { continue };
            if worn.contains(&item) || items[item].slots.iter().any(|slot| filled.contains(slot)) {
                self.dropped(&format!("`{name}`"), Holder::Unit(unit), "another item fills its slot");
            } else {
                filled.extend(items[item].slots.iter().copied());
                worn.push(item);
            }
        }
        Ok(worn)
    }

    /// Those of a unit, or of a team.
    pub fn pools(&mut self, holder: Holder, saved: &IndexMap<String, i64>) -> Result<Vec<(PoolId, i64)>, Trouble> {
        let mut pools = Vec::new();
        for (name, &value) in saved {
            let Some(pool) = self.kept::<PoolId>(name, holder) else { continue };
            if pool.is_teams() == holder.unit().is_some() {
                self.dropped(
                    &format!("`{name}`"),
                    holder,
                    if pool.is_teams() { "it is the team's pool" } else { "it is each unit's own pool" },
                );
                continue;
            }
            let least = if pool == PoolId::CTR { -LARGEST } else { 0 };
            ensure((least..=LARGEST).contains(&value), &format!("`{name}` must be from {least} to {LARGEST}"))?;
            pools.push((pool, value));
        }
        Ok(pools)
    }

    /// What a unit that is about to join has in place of its kind's.
    pub fn overrides(
        &mut self,
        runner: &Runner,
        unit: UnitId,
        member: &Member,
    ) -> Result<Option<Arc<Overrides>>, Trouble> {
        let (holder, mut own) = (Holder::Unit(unit), Overrides { name: member.name.clone(), ..Default::default() });
        let whole = member.stats.iter().map(|(name, &value)| (name, value as f64));
        for (name, value) in whole.chain(member.fractional_stats.iter().map(|(name, &value)| (name, value))) {
            let Some(stat) = self.kept::<StatId>(name, holder) else { continue };
            ensure(number::is_allowed(value), &format!("`{name}` is past the limit of {LARGEST}"))?;
            own.stats.push((stat, runner.fit_base(stat, value)?));
        }
        ensure(
            member.skills.as_ref().is_none_or(|skills| skills.len() <= limits::NAMES),
            "a unit knows too many skills",
        )?;
        own.skills =
            member.skills.as_ref().map(|names| names.iter().filter_map(|name| self.kept(name, holder)).collect());
        own.equipment = member.equipment.as_ref().map(|names| self.equipment(unit, names)).transpose()?;
        let has_any = own.name.is_some() || !own.stats.is_empty() || own.skills.is_some() || own.equipment.is_some();
        Ok(has_any.then(|| own.into()))
    }
}
