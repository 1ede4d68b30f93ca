//! Bringing a party into a battle.

use super::{
    names::{Reader, Trouble, ensure},
    party::{CarriedCondition, CarriedEffect, Member, Party, local_ids},
};
use crate::{
    battle::{Attempt, Condition, Hold, Instance, Life, Play, Role},
    ids::*,
    limits,
    log::Happening,
    number::LARGEST,
    pack::NameKind,
    rules::Apply,
    spec::Stacking,
};

/// The members that are in the battle, each with its unit.
type Placed<'p> = Vec<(UnitId, &'p Member)>;

impl Party {
    /// Lines the encounter up with this party in its team's place, and sets it up. Returns what had to be dropped.
    pub(crate) fn enter(&self, play: &mut Play, encounter: EncounterId) -> Result<Vec<String>, Trouble> {
        let mut reader = Reader::new(play.rules, true);
        let (team, members) = reader.line_up(play, encounter, self)?;
        let mut equipment = vec![None; play.state.units.len()];
        let mut pools = Vec::new();
        for &(unit, member) in &members {
            reader.own_stats(play, unit, &member.stats)?;
            play.fill_pools(unit, None);
            equipment[unit] = member.equipment.as_ref().map(|names| reader.equipment(unit, names)).transpose()?;
            let mut own = reader.pools(unit, &member.pools)?;
            if member.fallen.unwrap_or(own.contains(&(PoolId::HP, 0))) {
                own.push((PoolId::HP, 0));
                play.set_life(unit, Life::Fallen);
            }
            pools.extend(own.into_iter().map(|(pool, value)| (unit, pool, value.saturating_mul(play.scale(pool)))));
        }
        // Before the passives, which may look at them, and again once the maximums are known.
        set_pools(play, &pools, |_, _, _| None);
        play.set_up_wearing(&equipment);
        let untouched: Vec<_> = play.state.units.iter().map(|unit| unit.pools).collect();
        let stamp = play.state.stamp;
        for &(unit, member) in &members {
            reader.bring(play, Holder::Unit(unit), &member.effects)?;
        }
        reader.bring(play, Holder::Team(team), &self.effects)?;
        for &(unit, _) in &members {
            if play.state.stamp != stamp && play.state.alive(unit) {
                play.fill_pools(unit, Some(untouched[unit]));
            }
        }

        set_pools(play, &pools, Play::pool_max);
        for &(unit, _) in &members {
            let (key, start) = (play.key(unit), play.stored(unit, PoolId::HP));
            for event in &mut play.work.session.events {
                match &mut event.kind {
                    Happening::Joined { unit, hp, .. } if *unit == key => *hp = start,
                    _ => {}
                }
            }
        }
        Ok(reader.notes.into_iter().collect())
    }
}

fn set_pools<'r>(
    play: &mut Play<'r>,
    pools: &[(UnitId, PoolId, i64)],
    max: impl Fn(&mut Play<'r>, UnitId, PoolId) -> Option<i64>,
) {
    for &(unit, pool, value) in pools {
        let value = if pool == PoolId::HP && !play.state.alive(unit) { 0 } else { value };
        play.state.units[unit].pools[usize::from(pool.0)] =
            value.clamp(-LARGEST, max(play, unit, pool).unwrap_or(LARGEST));
        play.state.touch();
    }
}

/// The instance that a carried effect is the continuation of, if the holder has it already.
/// `brought` are the numbers of those that earlier entries have made or taken.
fn counterpart(play: &Play, effect: EffectId, attempt: &Attempt, only_state: bool, brought: &[u32]) -> Option<Slot> {
    let instances = &play.state.instances;
    let free = |slot: &Slot| !brought.contains(&instances[*slot].serial);
    let bound = |slot: &Slot| {
        (instances[*slot].effect, instances[*slot].role) == (effect, attempt.role) && instances[*slot].is_bound()
    };
    let bound = play.state.held_by(attempt.holder).filter(free).find(bound).filter(|_| only_state);
    // Sources that stayed behind have no name any more, but were not one source.
    let apart = play.rules.effects[effect].stacking == Stacking::PerSource && attempt.source.is_none();
    bound.or_else(|| play.same_effect(effect, attempt).filter(|slot| !apart || free(slot)))
}

impl Reader<'_> {
    fn line_up<'p>(
        &mut self,
        play: &mut Play,
        encounter: EncounterId,
        party: &'p Party,
    ) -> Result<(TeamId, Placed<'p>), Trouble> {
        let (rules, definition) = (self.rules, &self.rules.encounters[encounter]);
        play.state.encounter = encounter;
        for (index, &id) in definition.teams.iter().enumerate() {
            play.add_team(id);
            self.teams.insert(rules.text(id), index.into());
        }
        let renamed = rules.source.aliases.current(NameKind::Team, &party.team);
        let team = play.state.find_team(rules, &party.team).or_else(|_| play.state.find_team(rules, renamed))?;
        let others = definition.units.iter().filter(|(side, _)| *side != team).count();
        let room = usize::from(rules.team_size).min(limits::UNITS - others);
        ensure(party.members.len() <= room, &format!("this team has room for {room} members"))?;
        let mut members = Vec::new();
        for side in play.state.team_ids() {
            if side != team {
                for (rank, &(_, template)) in (1..).zip(definition.units.iter().filter(|(other, _)| *other == side)) {
                    play.add_unit(template, side, rank);
                }
                continue;
            }
            for (member, id) in party.members.iter().zip(local_ids(party.members.iter().map(|member| &*member.unit))) {
                let Some(template) = self.current(&member.unit) else {
                    self.note(format!("dropped {id}: {}", self.missing::<TemplateId>(&member.unit)));
                    continue;
                };
                let unit = play.add_unit(template, team, members.len() as u16 + 1);
                self.units.insert(id, unit);
                members.push((unit, member));
            }
        }
        let none = || self.notes.first().cloned().unwrap_or_else(|| "a party needs a member".to_owned());
        if members.is_empty() { Err(none().into()) } else { Ok((team, members)) }
    }

    fn bring(&mut self, play: &mut Play, bearer: Holder, effects: &[CarriedEffect]) -> Result<(), Trouble> {
        ensure(effects.len() <= limits::HELD, "a member brings too many effects")?;
        let mut brought = Vec::new();
        for carried in effects {
            let Some(effect) = self.kept::<EffectId>(&carried.effect, bearer) else { continue };
            let Some(attempt) = self.place(play, bearer, effect, carried)? else { continue };
            let (stacks, of) = (carried.stacks.unwrap_or(1), (effect, attempt.holder));
            ensure(stacks > 0, "an effect needs a stack")?;
            let state = self.state(of, &carried.state)?;
            let machine = carried.machine_state.as_ref().and_then(|name| self.machine_state(of, name));
            let slot = match (&carried.conditions, attempt.role) {
                (None, Role::Status) => {
                    play.apply(&Apply { stacks, ..Apply::plain(effect) }, &attempt).map(|id| id.slot)
                }
                (conditions, _) => {
                    let conditions = conditions.as_deref().unwrap_or_default();
                    let existing = counterpart(play, effect, &attempt, conditions.is_empty(), &brought);
                    self.go_on(play, (effect, existing), &attempt, conditions, stacks)?
                }
            };
            if let Some(instance) = slot.map(|slot| &mut play.state.instances[slot]) {
                brought.push(instance.serial);
                if !state.is_empty() {
                    instance.state = state;
                }
                if let Some(machine) = machine {
                    (instance.machine_state, instance.machine_beats) = (machine, carried.machine_beats);
                }
                play.state.touch_everyone();
            }
        }
        Ok(())
    }

    /// Where a carried effect goes, and as what. `None` if the rules no longer have that place.
    fn place(
        &mut self,
        play: &mut Play,
        bearer: Holder,
        effect: EffectId,
        carried: &CarriedEffect,
    ) -> Result<Option<Attempt>, Trouble> {
        let (rules, source) = (self.rules, carried.source.as_ref().and_then(|source| self.unit(source)));
        let is_it = |script: &Option<Apply>| script.as_ref().is_some_and(|script| script.effect == effect);
        let (holder, role, lack) = match (bearer, &carried.skill, carried.ai, carried.position) {
            (_, None, false, None) => (bearer, Role::Status, None),
            (Holder::Team(team), None, false, Some(rank)) => {
                let lack = (!(1..=rules.team_size).contains(&rank)).then(|| format!("there is no position {rank}"));
                (Holder::Position(team, rank), Role::Status, lack)
            }
            (Holder::Unit(unit), None, true, None) => {
                let script = &rules.templates[play.state.units[unit].template].ai_script;
                (bearer, Role::Ai, (!is_it(script)).then(|| "it is not the script of its AI".to_owned()))
            }
            (Holder::Unit(unit), Some(name), false, None) => {
                let Some(skill) = self.kept::<SkillId>(name, bearer) else { return Ok(None) };
                let fits = is_it(&rules.skills[skill].script);
                // A skill that an effect taught keeps its script for when it is taught again.
                if fits {
                    play.give_skill_script(unit, skill);
                }
                (bearer, Role::Skill(skill), (!fits).then(|| format!("it is not the script of `{name}`")))
            }
            _ => return Err("a member's effect can have `skill` or `ai`, and only the team's a `position`".into()),
        };
        lack.iter().for_each(|why| self.dropped(&format!("`{}`", carried.effect), bearer, why));
        Ok(lack.is_none().then_some(Attempt { role, ..Attempt::on(holder, source) }))
    }

    /// Puts an effect back as a transfer would: with its timers, and with no set-up.
    fn go_on(
        &mut self,
        play: &mut Play,
        (effect, existing): (EffectId, Option<Slot>),
        attempt: &Attempt,
        carried: &[CarriedCondition],
        stacks: u32,
    ) -> Result<Option<Slot>, Trouble> {
        ensure(carried.len() <= limits::CONDITIONS, "an effect has too many conditions")?;
        let (holder, mut conditions) = (attempt.holder, Vec::new());
        for condition in carried {
            let params = self.params((effect, holder), &condition.params)?;
            match self.hold(condition) {
                Ok(hold) => conditions.push(Condition { hold, params, stacks }),
                Err(why) => self.dropped(&format!("`{}`", play.effect_key(effect)), holder, &why.into_message()),
            }
        }
        if holder.unit().is_some_and(|unit| !play.state.alive(unit)) && !self.rules.effects[effect].stays {
            conditions.clear();
        }
        let slot = match existing {
            Some(slot) => slot,
            None if conditions.is_empty() || play.make_room(effect, attempt).is_none() => return Ok(None),
            None => {
                let Attempt { source, role, .. } = *attempt;
                let slot = play.store_instance(Instance { source, role, ..play.fresh_instance(effect, holder, 0) });
                play.state.next_serial += 1;
                play.enlist(slot);
                slot
            }
        };
        let (held, changed) = (&mut play.state.instances[slot].conditions, !conditions.is_empty());
        if changed {
            // What the party brings replaces what the unit's definition starts it with.
            held.retain(|condition| condition.hold.is_bound());
        }
        held.extend(conditions);
        play.set_stacks(slot, stacks);
        play.index_conditions(slot);
        if changed {
            play.report_application(slot, existing.is_none());
        }
        Ok(Some(slot))
    }

    fn hold(&self, condition: &CarriedCondition) -> Result<Hold, Trouble> {
        let scheduler = &self.rules.scheduler;
        Ok(match (condition.time_left, &condition.as_long_as, condition.tested) {
            (None, None, false) => Hold::UntilRemoved,
            (None, None, true) => Hold::Test,
            (None, Some(comparison), false) => Hold::While(self.comparison(comparison)?),
            (Some(span), None, false) => {
                scheduler.idle_clock(span.clock).map_or(Ok(()), Err)?;
                ensure(scheduler.quanta(span) > 0, "it has no time left")?;
                Hold::Timer { clock: span.clock, until: scheduler.quanta(span), since_turn: 0 }
            }
            _ => return Err("a condition is one of `time_left`, `as_long_as` and `tested`".into()),
        })
    }
}
