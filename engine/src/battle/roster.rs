//! Who is in the battle: joining, falling, reviving, leaving and changing rank.

use super::{
    Attempt, Deferred, Details, HookEvent, Life, Role, Runner, Tally, Team, Unit, Why,
    hook_event::{Move, Revival},
    pools::Write,
    removal::Slots,
};
use crate::{
    hook::Hook,
    ids::*,
    limits,
    log::{EndReason, Happening, Operation},
    number::LARGEST,
    rules::Apply,
    value::Refusal,
};

/// A unit whose maximums may yet rise or fall before it starts.
struct Arrival {
    /// Its pools as they were last filled, except those that a script has changed since.
    untouched: [i64; limits::POOLS],
    /// Where in the log it joined.
    event: usize,
}

impl Runner<'_> {
    /// Puts an encounter's units in place, with nothing on them yet.
    pub fn line_up(&mut self, encounter: EncounterId) {
        let definition = &self.rules.encounters[encounter];
        self.state.encounter = encounter;
        definition.teams.iter().for_each(|&id| self.add_team(id));
        for &(team, template) in &definition.units {
            self.add_unit(template, team, self.state.teams[team].living.len() as u16 + 1);
        }
    }

    pub fn add_team(&mut self, id: Word) {
        self.state.teams.push(Team { id, hosted: false, living: Default::default() });
    }

    /// Gives the lined-up units their equipment and passives, and the encounter its effects.
    pub fn set_up(&mut self) {
        self.set_up_wearing(&[]);
    }

    /// As [`Self::set_up`], with some units' equipment, in roster order, in place of their definitions'.
    pub fn set_up_wearing(&mut self, equipment: &[Option<Vec<ItemId>>]) {
        self.fit_step_limit();
        let mut arrivals: Vec<_> =
            self.state.units.iter().map(|unit| Arrival { untouched: unit.pools, event: 0 }).collect();
        for (index, arrival) in arrivals.iter_mut().enumerate() {
            self.outfit(index.into(), equipment.get(index).and_then(Option::as_deref), arrival);
        }
        for (holder, apply) in &self.rules.encounters[self.state.encounter].effects {
            self.apply(apply, &Attempt::on(*holder, None));
        }
        // Only now is every aura in force.
        if self.state.derived.watching {
            arrivals.iter_mut().enumerate().for_each(|(index, arrival)| self.top_up(index.into(), arrival));
        }

        self.state.casualties = true;
    }

    /// Adds a bare unit to the roster.
    pub fn add_unit(&mut self, template: TemplateId, team: TeamId, rank: u16) -> UnitId {
        let (rules, unit) = (self.rules, UnitId::from(self.state.units.len()));
        let kind = rules.templates[template].id;
        let ordinal =
            self.state.units.iter().filter(|other| rules.templates[other.template].id == kind).count() as u16 + 1;
        let tally_row = Tally::row(rules, self.state.encounter, unit, template);
        self.state
            .push_unit(Unit { template, ordinal, team, rank, ..Default::default() }, &rules.templates[template].base);
        self.state.derived_mut(unit).tally_row = tally_row;
        self.state.stat_mut(unit, StatId::ALLEGIANCE).base = team.0.into();

        self.fit_step_limit();
        self.state.teams[team].living.set(unit, true);
        self.tally_arrivals();
        self.refresh_plain_stats(unit);
        self.fill_pools(unit, None);
        unit
    }

    /// Sets the pools to their starting values, except those that have moved from `untouched`.
    pub fn fill_pools(&mut self, unit: UnitId, untouched: Option<[i64; limits::POOLS]>) {
        let own = &self.rules.templates[self.state.units[unit].template].pools;
        for (index, definition) in self.rules.pools.iter().enumerate() {
            let pool = PoolId::from(index);
            if untouched.is_none_or(|before| before[index] == self.stored(unit, pool)) {
                let start = own.iter().find(|(own, _)| *own == pool).map(|&(_, start)| start).or(definition.start);
                let (max, least) = (self.pool_max(unit, pool), if pool == PoolId::CTR { -LARGEST } else { 0 });
                let start =
                    start.map(|start| start.saturating_mul(self.scale(pool))).or(max.filter(|_| pool != PoolId::CTR));
                self.state.write_pool(unit, pool, start.unwrap_or(0).clamp(least, max.unwrap_or(LARGEST)));
            }
        }
    }

    /// Fills the pools that no script has changed to their starting values, as the maximums now are.
    fn top_up(&mut self, unit: UnitId, arrival: &mut Arrival) {
        if !self.state.alive(unit) {
            return;
        }
        let before = self.state.units[unit].pools;
        self.fill_pools(unit, Some(arrival.untouched));
        for ((untouched, before), after) in arrival.untouched.iter_mut().zip(before).zip(self.state.units[unit].pools) {
            *untouched = if *untouched == before { after } else { i64::MIN };
        }
        if self.stored(unit, PoolId::HP) != before[usize::from(PoolId::HP.0)] {
            self.report_starting_hp(unit, arrival);
        }
    }

    fn report_starting_hp(&mut self, unit: UnitId, arrival: &Arrival) {
        let start = self.stored(unit, PoolId::HP);
        if let Some(Happening::Joined { hp, .. }) =
            self.scratch.session.events.get_mut(arrival.event).map(|event| &mut event.kind)
        {
            *hp = start;
        }
    }

    fn outfit(&mut self, unit: UnitId, equipment: Option<&[ItemId]>, arrival: &mut Arrival) {
        let (rules, template) = (self.rules, &self.rules.templates[self.state.units[unit].template]);
        arrival.event = self.scratch.session.events.len();
        self.report(|runner| {
            let Unit { team, rank, summoner, .. } = runner.state.units[unit];
            let (team, summoner) = (rules.text(runner.state.teams[team].id), runner.optional_key(summoner));
            Happening::Joined { unit: runner.key(unit), team, rank, hp: 0, summoner }
        });
        let stamp = self.state.stamps(unit).own;
        equipment.unwrap_or(&template.equipment).iter().for_each(|&item| self.equip(unit, item));
        template.effects.iter().for_each(|apply| self.give(unit, apply, Role::Status));
        template.ai_script.iter().for_each(|script| self.give(unit, script, Role::Ai));
        template.skills.iter().for_each(|&skill| self.give_skill_script(unit, skill));
        if self.state.stamps(unit).own != stamp {
            self.give_scripts_of_known_skills(unit);
            self.top_up(unit, arrival);
        }
        self.report_starting_hp(unit, arrival);
    }

    #[inline(never)]
    fn give(&mut self, unit: UnitId, apply: &Apply, role: Role) {
        self.apply(apply, &Attempt { role, ..Attempt::on(Holder::Unit(unit), Some(unit)) });
    }

    /// A unit holds one hidden instance of the script of each skill that it has known or been told to use.
    #[inline(always)]
    pub fn give_skill_script(&mut self, unit: UnitId, skill: SkillId) {
        if let Some(script) = &self.rules.skills[skill].script
            && !self.state.units[unit]
                .derived
                .held
                .iter()
                .any(|&slot| self.state.instances[slot].role == Role::Skill(skill))
        {
            self.give(unit, script, Role::Skill(skill));
        }
    }

    /// For the skills that scripts have taught it.
    pub(super) fn give_scripts_of_known_skills(&mut self, unit: UnitId) {
        if self.hears(unit, Hook::ModifyKnownSkills) && self.state.course.verdict.is_none() {
            self.known_skills(unit).iter().for_each(|&skill| self.give_skill_script(unit, skill));
        }
    }

    /// The ranks of a team that nobody, living or fallen, stands in.
    pub fn free_ranks(&self, team: TeamId) -> impl Iterator<Item = u16> + use<> {
        let mut taken = vec![false; usize::from(self.rules.team_size) + 1];
        for unit in self.state.units.iter().filter(|unit| unit.team == team && unit.life != Life::Gone) {
            taken.get_mut(usize::from(unit.rank)).into_iter().for_each(|taken| *taken = true);
        }
        (1..=self.rules.team_size).filter(move |&rank| !taken[usize::from(rank)])
    }

    /// Returns the new unit, or `None` if the summoner's team has no free position.
    pub fn summon(&mut self, summoner: UnitId, template: TemplateId) -> Result<Option<UnitId>, Refusal> {
        let team = self.side(summoner);
        let Some(rank) = self.free_ranks(team).next().filter(|_| self.state.course.verdict.is_none()) else {
            return Ok(None);
        };
        if self.state.units.len() >= limits::UNITS {
            return Err(format!("too many summons: a battle can have {} units in all", limits::UNITS).into());
        }
        let unit = self.add_unit(template, team, rank);
        self.state.unit_mut(unit).summoner = Some(summoner);
        self.outfit(unit, None, &mut Arrival { untouched: self.state.units[unit].pools, event: 0 });
        self.announce(Hook::DidJoin, HookEvent { source: Some(summoner), ..HookEvent::about(unit, Details::Arrival) });
        Ok(Some(unit))
    }

    pub fn set_life(&mut self, unit: UnitId, life: Life) {
        self.tally_time(unit);
        let Unit { life: was, team, orders, .. } = self.state.unit_mut(unit);
        (*was, orders.control, orders.plan, orders.shelved) = (life, None, None, None);
        let team = *team;
        self.state.teams[team].living.set(unit, life == Life::Alive);

        for stat in [StatId::CAN_ACT, StatId::STANDING] {
            let (cell, value) = (self.state.stat_mut(unit, stat), f64::from(life == Life::Alive));
            (cell.base, cell.plain) = (value, value);
        }
        self.state.casualties = true;
    }

    #[inline(always)]
    pub(super) fn is_spent(&self, unit: UnitId, pool: PoolId) -> bool {
        pool == PoolId::HP && self.stored(unit, pool) == 0 && self.state.alive(unit)
    }

    #[inline]
    pub(super) fn fall_if_spent(&mut self, unit: UnitId, pool: PoolId, source: Option<UnitId>) {
        if self.is_spent(unit, pool) {
            self.knock_out(unit, source);
        }
    }

    /// Returns whether the unit fell.
    pub fn knock_out(&mut self, unit: UnitId, source: Option<UnitId>) -> bool {
        let fell = self.state.alive(unit) && self.begin_fall(unit, source);
        if fell {
            self.finish_fall_unless_hit(unit, source);
        }
        fell
    }

    fn fall(&self, unit: UnitId, source: Option<UnitId>) -> HookEvent {
        let hit = self.scratch.hit.filter(|&hit| self[hit].target == Some(unit));
        HookEvent { source, hit, skill: hit.and_then(|hit| self[hit].skill), ..HookEvent::about(unit, Details::Fall) }
    }

    /// Knocks the unit out, unless that is cancelled. Its effects go on listening until [`Self::finish_fall`].
    #[inline(never)]
    pub(super) fn begin_fall(&mut self, unit: UnitId, source: Option<UnitId>) -> bool {
        if self.hears(unit, Hook::WillFall) {
            let frame = self.announce(Hook::WillFall, self.fall(unit, source));
            if self[frame].cancelled_by.is_some() {
                return false;
            }
        }
        let mut why = self.why();
        why.step(Operation::Start, 0.0, 0.0, || "knocked out".to_owned());
        self.store(unit, PoolId::HP, 0, source, Write::Level, why);
        if !self.state.alive(unit) {
            return false;
        }
        // Whatever a did-change handler gave back comes too late.
        self.state.write_pool(unit, PoolId::HP, 0);
        self.set_life(unit, Life::Falling);
        self.tally_fall(unit);
        self.report(|runner| Happening::KnockedOut { unit: runner.key(unit), source: runner.optional_key(source) });
        true
    }

    /// The target of a hit hears that hit out first; the hit then finishes the fall.
    pub(super) fn finish_fall_unless_hit(&mut self, unit: UnitId, source: Option<UnitId>) {
        if self.scratch.hit.is_none_or(|hit| self[hit].target != Some(unit)) {
            self.finish_fall(unit, source);
        }
    }

    #[inline(never)]
    pub(super) fn finish_fall(&mut self, unit: UnitId, source: Option<UnitId>) {
        if self.hears(unit, Hook::DidFall) {
            self.announce(Hook::DidFall, self.fall(unit, source));
        }
        if self.state.units[unit].life != Life::Falling {
            return;
        }
        self.state.unit_mut(unit).life = Life::Fallen;
        if let Some(sweep) = self.scratch.sweep.as_mut().filter(|sweep| sweep.user == unit) {
            sweep.felled_by = Some(source);
        } else {
            self.clear_fallen(unit, source);
        }
    }

    pub(super) fn clear_fallen(&mut self, unit: UnitId, source: Option<UnitId>) {
        let leaving = |slot: &Slot| !self.rules.effects[self.state.instances[*slot].effect].stays;
        let leaving: Slots = self.state.units[unit].derived.held.iter().copied().filter(leaving).collect();
        leaving.iter().for_each(|&slot| self.instance_mut(slot).dormant = true);
        for slot in leaving {
            self.release(slot, EndReason::HolderFell, source, |hold| !hold.is_bound());
        }
    }

    /// Revives once the current action has ended.
    pub fn queue_revive(&mut self, unit: UnitId, hp: f64, source: Option<UnitId>) {
        self.defer(Deferred::Revive { unit, hp, source });
    }

    pub(super) fn revive(&mut self, unit: UnitId, hp: f64, source: Option<UnitId>) {
        let revival = |hp| HookEvent { source, ..HookEvent::about(unit, Details::Revival(Revival { hp })) };
        let frame = self.announce(Hook::WillRevive, revival(hp));
        if self[frame].cancelled_by.is_some() || self.state.units[unit].life != Life::Fallen {
            return;
        }
        let mut why = self.why();
        why.step(Operation::Start, hp, hp, || "HP to revive with".to_owned());
        let wanted = self.modified(frame, &mut why).max(1.0);
        why.change(Operation::AtLeast, 1.0, wanted, || "a living unit's least".to_owned());
        let wanted = self.rounded(wanted, &mut why);
        for slot in Slots::from_slice(&self.state.units[unit].derived.held) {
            self.instance_mut(slot).dormant = false;
        }
        self.set_life(unit, Life::Alive);
        let hp = wanted.min(self.pool_max(unit, PoolId::HP).unwrap_or(LARGEST));
        why.change(Operation::AtMost, hp as f64, hp as f64, || "a full pool".to_owned());
        self.report_with(why, |runner| Happening::Revived { unit: runner.key(unit), hp });
        self.store(unit, PoolId::HP, hp, source, Write::Unlogged, Why(None));
        self.announce(Hook::DidRevive, revival(hp as f64));
    }

    /// Takes a unit out of the battle for good, without a knock-out.
    pub fn dismiss(&mut self, unit: UnitId, by: Option<UnitId>) {
        if self.state.units[unit].life == Life::Gone {
            return;
        }
        self.set_life(unit, Life::Gone);
        self.report(|runner| Happening::Left { unit: runner.key(unit) });
        for slot in Slots::from_slice(&self.state.units[unit].derived.held) {
            self.end(slot, EndReason::HolderLeft, by);
        }
    }

    /// Moves a unit within its line-up; those that it passes close the gap. Returns whether it moved.
    pub fn move_to(&mut self, unit: UnitId, rank: f64, source: Option<UnitId>) -> bool {
        let team = self.state.units[unit].team;
        let in_line = |other: &Unit| other.team == team && other.life != Life::Gone;
        let within_line = |runner: &Self, rank: f64| {
            let last = runner.state.units.iter().filter(|other| in_line(other)).map(|other| other.rank).max();
            (crate::number::floor(rank).min(last.unwrap_or(1).into()).max(1)) as u16
        };
        let moving = |unit, from: u16, to: u16| HookEvent {
            source,
            ..HookEvent::about(unit, Details::Move(Move { from, to: to.into() }))
        };
        let (from, to) = (self.state.units[unit].rank, within_line(self, rank));
        if from == to || !in_line(&self.state.units[unit]) {
            return false;
        }
        let frame = self.announce(Hook::WillMove, moving(unit, from, to));
        let (from, to) = (self.state.units[unit].rank, within_line(self, self[frame].get::<Move>().to));
        if self[frame].cancelled_by.is_some() || from == to || !in_line(&self.state.units[unit]) {
            return false;
        }
        let mut moves = vec![(unit, from, to)];
        for other in self.state.unit_ids().filter(|&other| other != unit && in_line(&self.state.units[other])) {
            let rank = self.state.units[other].rank;
            if (from.min(to)..=from.max(to)).contains(&rank) {
                moves.push((other, rank, if from < to { rank - 1 } else { rank + 1 }));
            }
        }
        self.charge_for_events(moves.len());
        for &(unit, from, to) in &moves {
            self.tally_time(unit);
            self.state.unit_mut(unit).rank = to;
            self.report(|runner| Happening::Moved { unit: runner.key(unit), from, to });
        }
        for (unit, from, to) in moves {
            self.announce(Hook::DidMove, moving(unit, from, to));
        }
        true
    }
}
