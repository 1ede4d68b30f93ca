//! Who is in the battle, and where: lining up, joining and changing rank.

use super::{Attempt, Details, HookEvent, Life, Role, Runner, Team, Unit, hook_event::Move};
use crate::{
    hook::Hook,
    ids::*,
    limits,
    log::Happening,
    number::LARGEST,
    rules::{Apply, Placement, PoolMax},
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
        self.add_teams(encounter);
        self.rules.encounters[encounter].units.iter().for_each(|placement| _ = self.add_at_back(placement));
    }

    pub fn add_teams(&mut self, encounter: EncounterId) {
        let definition = &self.rules.encounters[encounter];
        self.state.encounter = encounter;
        definition.teams.iter().for_each(|&id| self.add_team(id));
        definition.team_pools.iter().for_each(|&(team, pool, start)| self.set_stock(team, pool, start));
    }

    pub fn add_team(&mut self, id: Word) {
        let (rules, team) = (self.rules, TeamId::from(self.state.teams.len()));
        self.state.teams.push(Team { id, hosted: false, living: Default::default() });
        if !rules.team_pools.is_empty() {
            self.state.push_stock(vec![0; rules.team_pools.len()]);
        }
        for pool in rules.team_pool_ids() {
            self.set_stock(team, pool, rules.pool(pool).start.or(self.stock_max(pool)).unwrap_or(0));
        }
    }

    /// The most that one of a team's pools holds.
    pub fn stock_max(&self, pool: PoolId) -> Option<i64> {
        if let PoolMax::Fixed(max) = self.rules.pool(pool).max { Some(max) } else { None }
    }

    /// Fills a team's pool before the battle.
    pub fn set_stock(&mut self, team: TeamId, pool: PoolId, amount: i64) {
        self.state.write_stock(team, pool, amount.clamp(0, self.stock_max(pool).unwrap_or(LARGEST)));
    }

    /// Gives the lined-up units their equipment and passives, and the encounter its effects.
    pub fn set_up(&mut self) {
        self.fit_step_limit();
        let mut arrivals: Vec<_> =
            self.state.units.iter().map(|unit| Arrival { untouched: unit.pools, event: 0 }).collect();
        for (index, arrival) in arrivals.iter_mut().enumerate() {
            self.outfit(index.into(), arrival);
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

    /// As [`Self::add_unit`], behind those who are in place before the battle.
    pub fn add_at_back(&mut self, placement: &Placement) -> UnitId {
        let in_line = self.state.units.iter().filter(|unit| unit.team == placement.team && unit.in_line()).count();
        self.add_unit(placement, if placement.reserve { 0 } else { in_line as u16 + 1 })
    }

    /// Adds a bare unit to the roster.
    pub fn add_unit(&mut self, placement: &Placement, rank: u16) -> UnitId {
        let (rules, unit, &Placement { team, template, reserve, .. }) =
            (self.rules, UnitId::from(self.state.units.len()), placement);
        let kind = rules.templates[template].id;
        let ordinal =
            self.state.units.iter().filter(|other| rules.templates[other.template].id == kind).count() as u16 + 1;
        let record = Unit { template, ordinal, team, rank, reserve, own: placement.own.clone(), ..Default::default() };
        self.state.push_unit(record, &rules.templates[template].base);
        self.state.derived_mut(unit).tally_row = self.tally_row(unit);
        self.state.stat_mut(unit, StatId::ALLEGIANCE).base = team.0.into();
        self.fit_step_limit();
        self.state.teams[team].living.set(unit, true);
        self.tally_arrivals();
        self.work_out_bases(unit);
        if reserve {
            self.set_life(unit, Life::Waiting);
        }
        self.fill_pools(unit, None);
        unit
    }

    /// Sets the pools to their starting values, except those that have moved from `untouched`.
    pub fn fill_pools(&mut self, unit: UnitId, untouched: Option<[i64; limits::POOLS]>) {
        let (own, of_kind) =
            (self.state.units[unit].own.clone(), &self.rules.templates[self.state.units[unit].template].pools);
        for (index, definition) in self.rules.pools.iter().enumerate() {
            let pool = PoolId::from(index);
            if untouched.is_none_or(|before| before[index] == self.stored(unit, pool)) {
                let mut given = own.iter().flat_map(|own| &own.pools).chain(of_kind);
                let start = given.find(|(own, _)| *own == pool).map(|&(_, start)| start).or(definition.start);
                let (max, least) = (self.pool_max(unit, pool), if pool == PoolId::CTR { -LARGEST } else { 0 });
                let start =
                    start.map(|start| start.saturating_mul(self.scale(pool))).or(max.filter(|_| pool != PoolId::CTR));
                self.state.write_pool(unit, pool, start.unwrap_or(0).clamp(least, max.unwrap_or(LARGEST)));
            }
        }
    }

    /// Fills the pools that no script has changed to their starting values, as the maximums now are.
    fn top_up(&mut self, unit: UnitId, arrival: &mut Arrival) {
        if !self.state.lives(unit) {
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

    fn outfit(&mut self, unit: UnitId, arrival: &mut Arrival) {
        let (rules, own) = (self.rules, self.state.units[unit].own.clone());
        let template = &rules.templates[self.state.units[unit].template];
        arrival.event = self.scratch.session.events.len();
        self.report(|runner| {
            let Unit { team, rank, summoner, reserve, .. } = runner.state.units[unit];
            let (team, summoner) = (rules.text(runner.state.teams[team].id), runner.optional_key(summoner));
            Happening::Joined { unit: runner.key(unit), team, rank, hp: 0, summoner, reserve }
        });
        let stamp = self.state.stamps(unit).own;
        let equipment = own.as_ref().and_then(|own| own.equipment.as_ref()).unwrap_or(&template.equipment);
        equipment.iter().for_each(|&item| self.equip(unit, item));
        let effects = template.effects.iter().chain(own.iter().flat_map(|own| &own.effects));
        effects.for_each(|apply| self.give(unit, apply, Role::Status));
        template.ai_script.iter().for_each(|script| self.give(unit, script, Role::Ai));
        if own.is_none() && template.skill_tests.is_empty() {
            template.skills.iter().for_each(|&skill| self.give_skill_script(unit, skill));
        } else {
            self.known_skills(unit).iter().for_each(|&skill| self.give_skill_script(unit, skill));
        }
        if template.may_learn_script {
            self.state.watch(Holder::Unit(unit));
        }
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
            && self.skill_script(unit, skill).is_none()
        {
            self.give(unit, script, Role::Skill(skill));
        }
    }

    /// The unit's instance of a skill's own script.
    pub fn skill_script(&self, unit: UnitId, skill: SkillId) -> Option<Slot> {
        self.state.units[unit]
            .derived
            .held
            .iter()
            .copied()
            .find(|&slot| self.state.instances[slot].role == Role::Skill(skill))
    }

    /// For the skills that scripts have taught it, or that it knows only at times.
    pub(super) fn give_scripts_of_known_skills(&mut self, unit: UnitId) {
        if (self.may_learn_script(unit) || self.hears(unit, Hook::ModifyKnownSkills))
            && self.state.course.verdict.is_none()
        {
            self.known_skills(unit).iter().for_each(|&skill| self.give_skill_script(unit, skill));
        }
    }

    pub(super) fn may_learn_script(&self, unit: UnitId) -> bool {
        self.rules.templates[self.state.units[unit].template].may_learn_script
    }

    /// The ranks of a team that nobody, living or fallen, stands in.
    pub fn free_ranks(&self, team: TeamId) -> impl Iterator<Item = u16> + use<> {
        let mut taken = vec![false; usize::from(self.rules.team_size) + 1];
        for unit in self.state.units.iter().filter(|unit| unit.team == team && unit.in_line()) {
            taken.get_mut(usize::from(unit.rank)).into_iter().for_each(|taken| *taken = true);
        }
        (1..=self.rules.team_size).filter(move |&rank| !taken[usize::from(rank)])
    }

    /// Returns the new unit, or `None` if the summoner's team has no free position.
    pub fn summon(&mut self, summoner: UnitId, placement: Placement) -> Result<Option<UnitId>, Refusal> {
        let placement = Placement { team: self.side(summoner), ..placement };
        let rank = if placement.reserve { Some(0) } else { self.free_ranks(placement.team).next() };
        let Some(rank) = rank.filter(|_| self.state.course.verdict.is_none()) else { return Ok(None) };

        if self.state.units.len() >= limits::UNITS {
            return Err(format!("too many summons: a battle can have {} units in all", limits::UNITS).into());
        }
        let unit = self.add_unit(&placement, rank);
        self.state.unit_mut(unit).summoner = Some(summoner);
        self.state.derived_mut(unit).tally_row = self.tally_row(unit);
        self.outfit(unit, &mut Arrival { untouched: self.state.units[unit].pools, event: 0 });
        if !placement.reserve {
            self.announce_arrival(Hook::DidJoin, unit, Some(summoner));
        }
        Ok(Some(unit))
    }

    /// Moves a unit within its line-up; those that it passes close the gap. Returns whether it moved.
    pub fn move_to(&mut self, unit: UnitId, rank: f64, source: Option<UnitId>) -> bool {
        let team = self.state.units[unit].team;
        let in_line = |other: &Unit| other.team == team && other.in_line();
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
