//! Reading effect instances back, and bringing what the rules grant up to date.

use hashbrown::{HashMap, HashSet};
use indexmap::IndexMap;

use super::{
    capture::{grants, grants_behind},
    format::*,
    names::{Reader, Trouble, ensure, renamed},
    restore::LATEST,
};
use crate::{
    battle::{Attempt, Condition, Hold, Instance, Life, Role, Runner, ShortList},
    ids::*,
    limits,
    rules::Kind,
    value::Value,
};

/// Conditions on one instance, counting those of items and passives, which never give way.
const CONDITIONS: usize = limits::CONDITIONS + limits::NAMES;

/// The state that no script had written, read once for each effect.
struct Unwritten<'s> {
    saved: &'s IndexMap<String, Values>,
    read: HashMap<String, ShortList<Value, 2>>,
}

impl<'s> Unwritten<'s> {
    fn new(saved: &'s Saved) -> Self {
        Self { saved: &saved.unwritten_state, read: HashMap::new() }
    }

    /// Empty if it is today's defaults too.
    fn read(
        &mut self,
        reader: &mut Reader,
        of: (EffectId, Holder),
        name: &str,
    ) -> Result<ShortList<Value, 2>, Trouble> {
        if let Some(saved) = self.saved.get(name).filter(|_| !self.read.contains_key(name)) {
            let state =
                Some(reader.state(of, saved)?).filter(|state| state[..] != reader.rules.effects[of.0].state.defaults);
            self.read.insert(name.to_owned(), state.unwrap_or_default());
        }
        Ok(self.read.get(name).cloned().unwrap_or_default())
    }
}

impl Reader<'_> {
    /// Numbers every instance before any value is read, since values may name them.
    pub fn restore_instances(&mut self, runner: &mut Runner, saved: &Saved) -> Result<(), Trouble> {
        ensure(saved.effects.len().max(saved.survivors.len()) <= limits::INSTANCES, "it holds too many effects")?;
        ensure(saved.effects.is_sorted_by(|a, b| a.number < b.number), "its effects are out of order")?;
        let (mut placed, mut unwritten) = (Vec::new(), Unwritten::new(saved));
        for saved in &saved.effects {
            let Some((instance, conditions)) = self.bare_instance(runner, saved)? else { continue };
            ensure(runner.state.near(instance.holder).len() < limits::HELD, "a holder has too many effects")?;
            let slot = runner.state.store_instance(instance);
            runner.enlist(slot);
            runner.set_stacks(slot, saved.stacks);
            self.instances.insert(saved.number.into(), runner.state.instance_id(slot));
            placed.push((slot, saved, conditions));
        }
        for (slot, saved, conditions) in placed {
            self.fill_in(runner.instance_mut(slot), saved, &conditions, &mut unwritten)?;
            runner.index_conditions(slot);
        }
        for saved in &saved.survivors {
            let Some((mut instance, conditions)) = self.bare_instance(runner, saved)? else { continue };
            self.fill_in(&mut instance, saved, &conditions, &mut unwritten)?;
            runner.state.survivors.push(instance);
        }
        Ok(())
    }

    fn fill_in(
        &mut self,
        instance: &mut Instance,
        saved: &SavedInstance,
        params: &[&Values],
        unwritten: &mut Unwritten,
    ) -> Result<(), Trouble> {
        let of = (instance.effect, instance.holder);
        for (condition, params) in instance.conditions.iter_mut().zip(params) {
            if !condition.hold.is_bound() {
                condition.params = self.params(of, params)?;
            }
        }
        instance.state = match saved.state.is_empty() && self.patched {
            true => unwritten.read(self, of, &saved.effect)?,
            false => self.state(of, &saved.state)?,
        };
        Ok(())
    }

    /// An instance without its values, and the saved params of each condition that it keeps. `None` if it is dropped.
    fn bare_instance<'s>(
        &mut self,
        runner: &Runner,
        saved: &'s SavedInstance,
    ) -> Result<Option<(Instance, Vec<&'s Values>)>, Trouble> {
        let (rules, state) = (self.rules, &runner.state);
        let past = |time: i64| (0..=state.time).contains(&time);
        ensure(past(saved.began) && saved.frozen_at.is_none_or(past), "an effect is from the future")?;
        ensure(saved.number < state.next_serial, "an effect's number has not been given out")?;
        ensure(saved.stacks > 0, "an effect has no stacks")?;
        ensure((1..=CONDITIONS).contains(&saved.conditions.len()), "an effect has no condition, or too many")?;
        // A holder that is gone has been noted.
        let Some(holder) = self.holder(&saved.holder) else { return Ok(None) };
        let Some(effect) = self.kept::<EffectId>(&saved.effect, holder) else { return Ok(None) };
        let role = match &saved.role {
            None if saved.remnant && saved.dormant => Some(Role::Remnant),
            None => Some(Role::Status),
            Some(Granter::Ai) if holder.unit().is_some() => Some(Role::Ai),
            Some(Granter::Skill(skill)) if holder.unit().is_some() => self.kept(skill, holder).map(Role::Skill),
            Some(_) => return Err("an effect has a role that its holder cannot give it".into()),
        };
        let Some(role) = role else { return Ok(None) };
        let (mut conditions, mut params) = (ShortList::default(), Vec::new());
        for condition in &saved.conditions {
            match self.condition(runner, (effect, role), holder, condition)? {
                Ok(kept) => {
                    conditions.push(kept);
                    params.push(&condition.params);
                }
                Err(why) => self.dropped(&format!("`{}`", saved.effect), holder, &why),
            }
        }
        let machine = saved.machine.as_ref();
        let machine = machine.and_then(|(name, beats)| Some((self.machine_state((effect, holder), name)?, *beats)));
        let mut instance = Instance {
            serial: saved.number,
            role,
            source: saved.source.as_ref().and_then(|source| self.unit(source)),
            stacks: saved.stacks,
            conditions,
            muted: saved.muted,
            dormant: saved.dormant,
            frozen_at: saved.frozen_at,
            machine_state: machine.map_or(0, |(index, _)| index),
            machine_beats: machine.map_or(0, |(_, beats)| beats),
            began: saved.began,
            ..runner.fresh_instance(effect, holder, saved.frozen_at.unwrap_or(state.time))
        };
        if let (Some(pulse), Some(every)) = (&saved.pulse, rules.effects[effect].pulse) {
            ensure((-LATEST..=LATEST).contains(&pulse.at), "a pulse is out of range")?;
            if pulse.every == every {
                instance.pulse_at = pulse.at;
            } else if pulse.every.clock.counts_turns() == every.clock.counts_turns() {
                instance.pulse_at = instance.pulse_at.min(pulse.at);
            }
        }
        Ok((!params.is_empty()).then_some((instance, params)))
    }

    /// The condition, or why the rules no longer allow it.
    fn condition(
        &self,
        runner: &Runner,
        of: (EffectId, Role),
        holder: Holder,
        saved: &SavedCondition,
    ) -> Result<Result<Condition, String>, Trouble> {
        let hold = match saved.lasts {
            SavedHold::UntilRemoved => Hold::UntilRemoved,
            SavedHold::Test => Hold::Test,
            SavedHold::Timer { clock, until, since_turn } => {
                let sound = (-LATEST..=LATEST).contains(&until) && since_turn <= runner.state.course.turns;
                ensure(sound, "a timer is out of range")?;
                Hold::Timer { clock, until, since_turn }
            }
            SavedHold::AsLongAs(ref spec) => match self.comparison(spec) {
                Ok(comparison) => Hold::While(comparison),
                Err(refusal) => return Ok(Err(refusal.into_message())),
            },
            SavedHold::Granted { ref item, nth } => {
                let unit = &runner.state.units[holder.unit().ok_or("only a unit has items and passives")?];
                let worn = |item| self.current(item).filter(|item| unit.worn.contains(item)).map(Hold::Worn);
                let granted = item.as_deref().map_or(Some(Hold::Innate), worn).and_then(|hold| {
                    let grant = grants_behind(self.rules, unit.template, of, &hold).nth(nth)?;
                    Some(Condition { hold, params: grant.params.clone(), stacks: grant.stacks })
                });
                let granter = item.as_ref().map_or("its definition".to_owned(), |item| format!("`{item}`"));
                return Ok(granted.ok_or(format!("{granter} no longer grants it")));
            }
        };
        Ok(Ok(Condition { hold, params: None, stacks: saved.stacks }))
    }

    /// Gives a unit what its definition and equipment grant now, and did not when it was saved.
    pub fn add_new_grants(&mut self, runner: &mut Runner, unit: UnitId, had: &[SavedGrant]) {
        if runner.state.units[unit].life == Life::Gone || runner.state.course.verdict.is_some() {
            return;
        }
        let today = |kind, name: &String| match self.rules.words.index(kind, name) {
            Some(_) => name.clone(),
            None => renamed(self.rules, kind, name).to_owned(),
        };
        let had = had.iter().map(|grant| {
            let by = match &grant.by {
                Granter::Skill(skill) => Granter::Skill(today(Kind::Skill, skill)),
                Granter::Item(item) => Granter::Item(today(Kind::Item, item)),
                by => by.clone(),
            };
            (by, self.current::<EffectId>(&grant.effect))
        });
        let had: HashSet<_> = had.collect();
        for (by, role, grant) in grants(self.rules, &runner.state, unit) {
            if had.contains(&(by, Some(grant.effect))) {
                continue;
            }
            if let Role::Skill(skill) = role {
                runner.give_skill_script(unit, skill);
            } else if runner.apply(grant, &Attempt { role, ..Attempt::on(Holder::Unit(unit), Some(unit)) }).is_some() {
                let (effect, holder) = (runner.effect_key(grant.effect), self.describe(Holder::Unit(unit)));
                self.note(format!("gave `{effect}` to {holder}: its definition or equipment now grants it"));
            }
        }
    }
}
