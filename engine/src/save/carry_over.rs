//! Bringing a party into a battle.

use super::{
    names::{Reader, Trouble, ensure},
    party::{CarriedCondition, CarriedEffect, Member, Party, local_ids},
};
use crate::{
    battle::{Attempt, Condition, Hold, Instance, Life, Role, Runner},
    ids::*,
    limits,
    log::Happening,
    number::LARGEST,
    pack::NameKind,
    rules::{Apply, Placement},
    spec::Stacking,
};

/// The members that are in the battle, each with its unit.
type Placed<'p> = Vec<(UnitId, &'p Member)>;

impl Party {
    /// Lines the encounter up with this party in its team's place, and sets it up. Returns what had to be dropped.
    pub(crate) fn enter(&self, runner: &mut Runner, encounter: EncounterId) -> Result<Vec<String>, Trouble> {
        let mut reader = Reader::new(runner.rules, true);
        let (team, members) = reader.line_up(runner, encounter, self)?;
        let mut pools = Vec::new();
        for (pool, amount) in reader.pools(Holder::Team(team), &self.pools)? {
            runner.set_stock(team, pool, amount);
        }
        for &(unit, member) in &members {
            let mut own = reader.pools(Holder::Unit(unit), &member.pools)?;
            if member.fallen.unwrap_or(own.contains(&(PoolId::HP, 0))) {
                own.push((PoolId::HP, 0));
                runner.set_life(unit, Life::Fallen);
            }
            pools.extend(own.into_iter().map(|(pool, value)| (unit, pool, value.saturating_mul(runner.scale(pool)))));
        }
        // Before the passives, which may look at them, and again once the maximums are known.
        set_pools(runner, &pools, |_, _, _| None);
        runner.set_up();
        let untouched: Vec<_> = runner.state.units.iter().map(|unit| unit.pools).collect();
        let stamp = runner.state.stamp();
        for &(unit, member) in &members {
            reader.bring(runner, Holder::Unit(unit), &member.effects)?;
        }
        reader.bring(runner, Holder::Team(team), &self.effects)?;
        for &(unit, _) in &members {
            if runner.state.stamp() != stamp && runner.state.lives(unit) {
                runner.fill_pools(unit, Some(untouched[unit]));
            }
        }

        set_pools(runner, &pools, Runner::pool_max);
        for &(unit, _) in &members {
            let (key, start) = (runner.key(unit), runner.stored(unit, PoolId::HP));
            for event in &mut runner.scratch.session.events {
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
    runner: &mut Runner<'r>,
    pools: &[(UnitId, PoolId, i64)],
    max: impl Fn(&mut Runner<'r>, UnitId, PoolId) -> Option<i64>,
) {
    for &(unit, pool, value) in pools {
        let value = if pool == PoolId::HP && !runner.state.lives(unit) { 0 } else { value };
        let most = max(runner, unit, pool).unwrap_or(LARGEST);
        runner.state.write_pool(unit, pool, value.clamp(-LARGEST, most));
    }
}

/// The instance that a carried effect is the continuation of, if the holder has it already.
/// `brought` are the numbers of those that earlier entries have made or taken.
fn counterpart(
    runner: &Runner,
    effect: EffectId,
    attempt: &Attempt,
    only_state: bool,
    brought: &[u32],
) -> Option<Slot> {
    let instances = &runner.state.instances;
    let free = |slot: &Slot| !brought.contains(&instances[*slot].serial);
    let bound = |slot: &Slot| {
        (instances[*slot].effect, instances[*slot].role) == (effect, attempt.role) && instances[*slot].is_bound()
    };
    let bound = runner.state.held_by(attempt.holder).filter(free).find(bound).filter(|_| only_state);
    // Sources that stayed behind have no name any more, but were not one source.
    let apart = runner.rules.effects[effect].stacking == Stacking::PerSource && attempt.source.is_none();
    bound.or_else(|| runner.same_effect(effect, attempt).filter(|slot| !apart || free(slot)))
}

impl Reader<'_> {
    fn line_up<'p>(
        &mut self,
        runner: &mut Runner,
        encounter: EncounterId,
        party: &'p Party,
    ) -> Result<(TeamId, Placed<'p>), Trouble> {
        let (rules, definition) = (self.rules, &self.rules.encounters[encounter]);
        runner.add_teams(encounter);
        self.teams.extend(definition.teams.iter().enumerate().map(|(index, &id)| (rules.text(id), index.into())));

        let renamed = rules.source.aliases.current(NameKind::Team, &party.team);
        let team = runner.state.find_team(rules, &party.team).or_else(|_| runner.state.find_team(rules, renamed))?;
        let others = definition.units.iter().filter(|unit| unit.team != team).count();
        let (room, in_line) = (
            usize::from(rules.team_size).min(limits::UNITS - others),
            party.members.iter().filter(|member| !member.reserve).count(),
        );
        ensure(
            in_line <= room && party.members.len() <= limits::UNITS - others,
            &format!("this team has room for {room} members"),
        )?;

        let mut members = Vec::new();
        for side in runner.state.team_ids() {
            if side != team {
                definition.units.iter().filter(|unit| unit.team == side).for_each(|unit| _ = runner.add_at_back(unit));

                continue;
            }
            for (member, id) in party.members.iter().zip(local_ids(party.members.iter().map(|member| &*member.unit))) {
                let Some(template) = self.current(&member.unit) else {
                    self.note(format!("dropped {id}: {}", self.missing::<TemplateId>(&member.unit)));
                    continue;
                };
                let unit = UnitId::from(runner.state.units.len());
                self.units.insert(id, unit);
                let own = self.overrides(runner, unit, member)?;
                runner.add_at_back(&Placement { team, template, own, reserve: member.reserve });
                members.push((unit, member));
            }
        }
        let none = || self.notes.first().cloned().unwrap_or_else(|| "a party needs a member".to_owned());
        if members.is_empty() { Err(none().into()) } else { Ok((team, members)) }
    }

    fn bring(&mut self, runner: &mut Runner, bearer: Holder, effects: &[CarriedEffect]) -> Result<(), Trouble> {
        ensure(effects.len() <= limits::HELD, "a member brings too many effects")?;
        let mut brought = Vec::new();
        for carried in effects {
            let Some(effect) = self.kept::<EffectId>(&carried.effect, bearer) else { continue };
            let Some(attempt) = self.place(runner, bearer, effect, carried)? else { continue };
            let (stacks, of) = (carried.stacks.unwrap_or(1), (effect, attempt.holder));
            ensure(stacks > 0, "an effect needs a stack")?;
            let state = self.state(of, &carried.state)?;
            let machine = carried.machine_state.as_ref().and_then(|name| self.machine_state(of, name));
            let slot = match (&carried.conditions, attempt.role) {
                (None, Role::Status) => {
                    runner.apply(&Apply { stacks, ..Apply::plain(effect) }, &attempt).map(|id| id.slot)
                }
                (conditions, _) => {
                    let conditions = conditions.as_deref().unwrap_or_default();
                    let existing = counterpart(runner, effect, &attempt, conditions.is_empty(), &brought);
                    self.go_on(runner, (effect, existing), &attempt, conditions, stacks)?
                }
            };
            if let Some(slot) = slot {
                let instance = runner.instance_mut(slot);
                brought.push(instance.serial);
                if !state.is_empty() {
                    instance.state = state;
                }
                if let Some(machine) = machine {
                    (instance.machine_state, instance.machine_beats) = (machine, carried.machine_beats);
                }
            }
        }
        Ok(())
    }

    /// Where a carried effect goes, and as what. `None` if the rules no longer have that place.
    fn place(
        &mut self,
        runner: &mut Runner,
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
                let script = &rules.templates[runner.state.units[unit].template].ai_script;
                (bearer, Role::Ai, (!is_it(script)).then(|| "it is not the script of its AI".to_owned()))
            }
            (Holder::Unit(unit), Some(name), false, None) => {
                let Some(skill) = self.kept::<SkillId>(name, bearer) else { return Ok(None) };
                let fits = is_it(&rules.skills[skill].script);
                // A skill that an effect taught keeps its script for when it is taught again.
                if fits {
                    runner.give_skill_script(unit, skill);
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
        runner: &mut Runner,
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
                Err(why) => self.dropped(&format!("`{}`", runner.effect_key(effect)), holder, &why.into_message()),
            }
        }
        if holder.unit().is_some_and(|unit| !runner.state.lives(unit)) && !self.rules.effects[effect].stays {
            conditions.clear();
        }
        let slot = match existing {
            Some(slot) => slot,
            None if conditions.is_empty() || runner.make_room(effect, attempt).is_none() => return Ok(None),
            None => {
                let Attempt { source, role, .. } = *attempt;
                let slot =
                    runner.state.store_instance(Instance { source, role, ..runner.fresh_instance(effect, holder, 0) });
                runner.state.next_serial += 1;
                runner.enlist(slot);
                slot
            }
        };
        let (held, changed) = (&mut runner.instance_mut(slot).conditions, !conditions.is_empty());
        if changed {
            // What the party brings replaces what the unit's definition starts it with.
            held.retain(|condition| condition.hold.is_bound());
        }
        held.extend(conditions);
        runner.set_stacks(slot, stacks);
        runner.index_conditions(slot);
        if changed {
            runner.report_application(slot, existing.is_none());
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
