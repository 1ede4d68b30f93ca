//! Reading a battle back. A valid checksum proves nothing about who wrote the file, so everything is checked.

use hashbrown::HashSet;
use serde_json::json;

use super::{
    Member,
    envelope::FileKind,
    format::*,
    names::{Reader, Trouble, ensure},
};
use crate::{
    battle::{
        Charge, Course, Dice, Horizon, Life, Phase, Plan, RealTime, Rehearsal, Runner, Session, State, Turn, Verdict,
    },
    diagnostic::ErrorCode,
    error::Error,
    hook::{Hook, HookSet},
    ids::*,
    limits,
    log::Outcome,
    number::LARGEST,
    pack::NameKind,
    rules::{Placement, Rules, same_type},
    value::Value,
};

/// The latest time that a save can name: far past any battle, and far short of overflow.
pub const LATEST: i64 = 1 << 53;

fn unfit(message: impl Into<String>) -> Error {
    Error::Invalid(ErrorCode::RulesDiffer.because(message))
}

impl Saved {
    /// The state, and what had to be dropped or changed.
    pub fn restore(&self, rules: &Rules, session: &mut Session) -> Result<(State, Vec<String>), Error> {
        let mut reader = Reader::new(&rules.0, !self.content.matches(rules));
        let encounter = self.fitting_encounter(rules, &mut reader)?;
        let damaged = |trouble: Trouble| FileKind::Save.damaged(trouble.into_message());
        let journey = self.sequence.as_ref().map_or(Ok(None), |saved| saved.restore(&mut reader)).map_err(damaged)?;
        let words = &rules.0.words;
        let team = |name: &str| words.find(rules.0.source.aliases.current(NameKind::Team, name)).or(words.find(name));
        let ais: Vec<_> = self.ai.iter().filter_map(|(name, &ai)| Some((team(name)?, ai))).collect();
        let ais = (!ais.is_empty()).then(|| ais.into());
        let mut state = State { encounter, journey, ais, ..self.bare_state().map_err(damaged)? };
        Runner::enter(rules, &mut state, session, |runner| reader.restore_battle(runner, self)).map_err(damaged)?;
        if state.units.is_empty() {
            return Err(unfit("the loaded packs have none of this save's units"));
        }
        if reader.patched {
            Runner::enter(rules, &mut state, session, |runner| reader.catch_up(runner, self));
        } else if let Some(settled) =
            Runner::enter(rules, &mut state.clone(), &mut session.silent(), |runner| runner.settled_copy())
        {
            state = settled;
        }
        if let Some(question) = &self.question {
            ensure(
                question.answers.len() <= limits::QUESTIONS && question.scale <= 1_000_000_000,
                "its question is out of range",
            )
            .map_err(damaged)?;
            if !question.ask_again(rules, &mut state, session) {
                reader.note("its question is no longer asked; that phase is played again".to_owned());
            }
        }
        Ok((state, reader.notes.into_iter().chain(reader.doubts).collect()))
    }

    /// Refuses rules under which the battle cannot go on at all.
    fn fitting_encounter(&self, rules: &Rules, reader: &mut Reader) -> Result<EncounterId, Error> {
        let encounter = reader.current(&self.encounter);
        if encounter.is_none()
            && !rules.packs().iter().any(|pack| !pack.library && self.content.packs.contains_key(&pack.id))
        {
            let packs: Vec<_> = self.content.packs.keys().map(String::as_str).collect();
            return Err(unfit(format!("this save is of another game, with the packs {}", packs.join(", "))));
        }
        if self.scheduler != rules.scheduler() {
            let (then, now) = (json!(self.scheduler), json!(rules.scheduler()));
            return Err(unfit(format!("a battle under the {then} scheduler cannot go on under {now}")));
        }
        if encounter.is_none() {
            reader.note(format!("there is no encounter `{}` any more; the battle keeps its units", self.encounter));
        }
        Ok(encounter.map_or_else(|| rules.0.encounter(None), Ok)?)
    }

    /// Everything that names no content.
    fn bare_state(&self) -> Result<State, Trouble> {
        let SavedClock { time, aged, idle_since, turns, round, round_open, unspent, progress, scale, paused } =
            self.clock;
        let times_agree = (0..=LATEST / 2).contains(&time) && (time - 1..=time).contains(&aged);
        ensure(times_agree && (0..=time).contains(&idle_since), "its times do not agree")?;
        ensure(scale <= 1_000_000_000 && progress <= 2_000_000_000_000, "its real time is out of range")?;
        ensure(
            round.max(self.next_instance) <= u32::MAX / 2 && self.events <= LATEST as u64,
            "a count is out of range",
        )?;
        let in_turn = matches!(self.phase, Phase::Turn | Phase::Action);
        let phase_agrees = in_turn == self.turn.is_some() && (self.phase == Phase::End) == self.outcome.is_some();
        ensure(phase_agrees, "its phase does not agree with its turn and outcome")?;
        let [Ok(position), Ok(increment)] = self.dice.each_ref().map(|part| part.parse::<u64>()) else {
            return Err("its dice are not numbers".into());
        };
        ensure(increment % 2 == 1, "its dice are impossible")?;
        let tie_seed = self
            .tie_seed
            .as_ref()
            .map_or(Ok(increment), |seed| seed.parse())
            .map_err(|_| "its ties are not drawn from a number")?;
        let dice = serde_json::from_value(json!({ "state": position, "increment": increment }));
        let mut state = State {
            phase: self.phase,
            dice: Dice(dice.map_err(|error| error.to_string())?),
            tie_seed: Some(tie_seed),
            time,
            aged,
            idle_since,
            real_time: RealTime { unspent, progress, scale, paused },
            round_open,
            events: self.events,
            next_serial: self.next_instance,
            ..Default::default()
        };
        *state.course_mut() = Course { turns, round, ..Default::default() };
        // The script that raised a maximum, or put off the battle's end, may itself be gone.
        (state.derived.watching, state.derived.heard) = (true, HookSet::of(Hook::WillEndBattle));
        Ok(state)
    }
}

impl SavedQuestion {
    /// Plays up to the question, which the host has seen happen. Returns whether it came; if not, nothing has changed.
    fn ask_again(&self, rules: &Rules, state: &mut State, session: &Session) -> bool {
        let (mut copy, mut session) = (state.clone(), Session { level: session.level, ..session.silent() });
        let horizon = if self.in_real_time { Horizon::RealTime } else { Horizon::Open };
        let real_time = RealTime { scale: self.scale, paused: self.paused, ..state.real_time };
        let rehearsal = Rehearsal { horizon, real_time, answers: self.answers.clone(), told: (state.events, 0) };
        Runner::enter(rules, &mut copy, &mut session, |runner| runner.rehearse(rehearsal));
        state.question = copy.question;
        state.question.is_some()
    }
}

impl Reader<'_> {
    fn restore_battle(&mut self, runner: &mut Runner, saved: &Saved) -> Result<(), Trouble> {
        self.restore_teams(runner, &saved.teams)?;
        let units = self.restore_roster(runner, &saved.units)?;
        self.restore_instances(runner, saved)?;
        let unset = self.changed_inputs(&saved.unset_inputs)?;
        // Only now, because enlisting an effect reopens decisions.
        for (unit, saved) in units {
            unset.iter().for_each(|(input, value)| _ = runner.set_input(unit, *input, value.clone()));
            self.restore_choices(runner, unit, saved)?;
        }
        let state = &mut runner.state;
        state.derived.kept_at_most = state.count_kept();
        ensure(saved.ready.len() <= saved.units.len(), "more units are ready than there are")?;
        state.ready = saved.ready.iter().filter_map(|id| self.unit(id)).collect();
        let granted =
            saved.next_turns.iter().map(|id| (id, false)).chain(saved.extra_turns.iter().map(|id| (id, true)));
        state.granted_turns = granted
            .filter_map(|(id, extra)| Some((self.unit(id)?, extra)))
            .take(self.rules.max_turns as usize)
            .collect();
        state.course_mut().turn = saved.turn.as_ref().and_then(|turn| {
            let SavedTurn { extra, skipped, acted, moved, actions, owed, .. } = *turn;
            let [actions_left, actions_taken] =
                actions.unwrap_or(SavedTurn::one_action(acted)).map(|count| count.min(limits::ACTIONS));
            let (skill, owed) = (turn.skill.as_ref().and_then(|skill| self.current(skill)), owed.clamp(0, LARGEST));
            Some(Turn {
                unit: self.unit(&turn.unit)?,
                extra,
                skipped,
                acted,
                moved,
                skill,
                owed,
                actions_left,
                actions_taken,
            })
        });
        state.course_mut().ending = saved.ending.as_ref().and_then(|name| self.rules.words.find(name));
        state.losses = saved.losses;

        if saved.turn.is_some() && state.course.turn.is_none() {
            state.phase = Phase::Clock;
        }
        state.course_mut().verdict = match &saved.outcome {
            None => None,
            Some(Outcome::Victory(team)) => {
                Some(Verdict::Victory(*self.teams.get(team).ok_or("its winner is no team")?))
            }
            Some(Outcome::Draw) => Some(Verdict::Draw),
            Some(Outcome::Stalemate) => Some(Verdict::Stalemate),
        };
        state.casualties = saved.needs_judging || state.units.len() < saved.units.len();
        Ok(())
    }

    fn restore_teams(&mut self, runner: &mut Runner, teams: &[SavedTeam]) -> Result<(), Trouble> {
        ensure((1..=limits::TEAMS).contains(&teams.len()), "it has no team, or too many")?;
        let (rules, words) = (self.rules, &self.rules.words);
        let listed = &rules.encounters[runner.state.encounter].teams;
        for (index, team) in teams.iter().enumerate() {
            let renamed = rules.source.aliases.current(NameKind::Team, &team.id);
            let known = [words.find(&team.id), words.find(renamed)].into_iter().flatten();
            let id = match known.clone().find(|id| listed.contains(id)).or(known.last()) {
                Some(id) => id,
                None => {
                    let id = *listed.get(index).ok_or_else(|| format!("there is no team `{}`", team.id))?;
                    self.note(format!("there is no team `{}`; it is now `{}`", team.id, words.text(id)));
                    id
                }
            };
            let is_new = self.teams.insert(team.id.clone(), index.into()).is_none();
            ensure(is_new && runner.state.teams.iter().all(|other| other.id != id), "two teams have one id")?;
            runner.add_team(id);
            runner.state.teams[index].hosted = team.hosted;
            for (pool, amount) in self.pools(Holder::Team(index.into()), &team.pools)? {
                runner.set_stock(index.into(), pool, amount);
            }
        }
        Ok(())
    }

    fn restore_roster<'s>(
        &mut self,
        runner: &mut Runner,
        units: &'s [SavedUnit],
    ) -> Result<Vec<(UnitId, &'s SavedUnit)>, Trouble> {
        ensure((1..=limits::UNITS).contains(&units.len()), "it has no unit, or too many")?;
        let (mut kept, mut places) = (Vec::new(), HashSet::new());
        for saved in units {
            let team = *self.teams.get(&saved.team).ok_or("a unit is on no team")?;
            let has_place = saved.life == Life::Gone || saved.reserve || places.insert((team, saved.rank));
            ensure(
                has_place && (usize::from(!saved.reserve)..=limits::UNITS).contains(&saved.rank.into()),
                "a unit's rank is impossible",
            )?;
            let kind = saved.id.split_once('#').map_or(saved.id.as_str(), |(kind, _)| kind);
            let Some(template) = self.current(kind) else {
                self.note(format!("dropped {}: {}", saved.id, self.missing::<TemplateId>(kind)));
                self.roster.push(None);
                continue;
            };
            let unit = UnitId::from(runner.state.units.len());
            self.roster.push(Some(unit));
            ensure(self.units.insert(saved.id.clone(), unit).is_none(), "two units have one id")?;
            let SavedUnit { name, stats, fractional_stats, skills, .. } = saved.clone();
            let own =
                self.overrides(runner, unit, &Member { name, stats, fractional_stats, skills, ..Default::default() })?;
            runner.add_unit(&Placement { team, template, own, reserve: saved.reserve }, saved.rank);
            runner.state.unit_mut(unit).worn = self.equipment(unit, &saved.equipment)?;
            runner.refresh_plain_stats(unit);

            // A pool that the save does not have starts as in a new battle.
            runner.fill_pools(unit, None);
            for (pool, value) in self.pools(Holder::Unit(unit), &saved.pools)? {
                runner.state.write_pool(unit, pool, value);
            }
            if units.iter().any(|unit| !unit.final_pools.is_empty()) {
                let mut pools = runner.state.units[unit].pools;
                self.pools(Holder::Unit(unit), &saved.final_pools)?
                    .into_iter()
                    .for_each(|(pool, value)| pools[usize::from(pool.0)] = value);
                runner.state.final_pools.push(pools);
            }
            runner.set_life(unit, if saved.life == Life::Falling { Life::Fallen } else { saved.life });
            let record = runner.state.unit_mut(unit);
            (record.inactive, record.orders.to_act) = (saved.inactive, saved.to_act);
            (record.orders.denied, record.derived.recounted) = (saved.denied, saved.recounted);
            // A summon whose summoner is gone is still no member of the party.
            record.summoner = saved.summoner.as_ref().map(|summoner| self.unit(summoner).unwrap_or(unit));
            kept.push((unit, saved));
        }
        Ok(kept)
    }

    fn restore_choices(&mut self, runner: &mut Runner, unit: UnitId, saved: &SavedUnit) -> Result<(), Trouble> {
        for (input, value) in self.inputs(unit, &saved.inputs)? {
            runner.set_input(unit, input, value);
        }
        let (plan, shelved) = (self.plan(unit, saved.plan.as_ref())?, self.plan(unit, saved.shelved.as_ref())?);
        runner.state.orders_mut(unit).last_skill =
            saved.last_skill.as_ref().and_then(|skill| self.kept(skill, Holder::Unit(unit)));
        ensure(saved.earlier.len() <= limits::ACTIONS.into(), "a unit has too many commands")?;
        for earlier in &saved.earlier {
            runner.state.orders_mut(unit).earlier.extend(self.plan(unit, Some(earlier))?.map(|plan| *plan));
        }
        if let Some((held_by, plan)) = &saved.charge {
            runner.state.orders_mut(unit).charge =
                self.plan(unit, Some(plan))?.map(|plan| Box::new(Charge { held_by: *held_by, plan: *plan }));
        }
        // A unit whose choice was dropped is asked again.
        let record = runner.state.unit_mut(unit);
        record.orders.control = saved.control.filter(|_| record.alive() && plan.is_some() == saved.plan.is_some());
        (record.orders.plan, record.orders.shelved) = (plan, shelved);
        Ok(())
    }

    /// `None` too if its skill or target is gone.
    fn plan(&mut self, unit: UnitId, saved: Option<&SavedPlan>) -> Result<Option<Box<Plan>>, Trouble> {
        let Some(saved) = saved else { return Ok(None) };
        let skill = saved.skill.as_ref().map(|skill| self.kept(skill, Holder::Unit(unit)));
        let target = saved.target.as_ref().map(|target| self.unit(target));
        if skill == Some(None) || target == Some(None) {
            return Ok(None);
        }
        let (skill, target, inputs) = (skill.flatten(), target.flatten(), self.inputs(unit, &saved.inputs)?);
        let targets = saved
            .targets
            .as_ref()
            .map(|targets| targets.iter().filter_map(|target| self.unit(target)).take(limits::UNITS).collect());
        let option = self.value(&saved.option, None)?;
        Ok(Some(Box::new(Plan {
            skill,
            target,
            targets,
            option,
            moved: saved.moved,
            inputs,
            by_host: saved.by_host,
            reasons: saved.reasons.clone(),
        })))
    }

    fn inputs(&mut self, unit: UnitId, saved: &Values) -> Result<Vec<(InputId, Value)>, Trouble> {
        let mut inputs = Vec::new();
        for (name, json) in saved {
            let (Some(input), value) = (self.kept::<InputId>(name, Holder::Unit(unit)), self.value(json, None)?) else {
                continue;
            };
            match same_type(name, &self.rules.inputs.defaults[input], &value) {
                Ok(()) => inputs.push((input, value)),
                Err(refusal) => self.dropped("an input", Holder::Unit(unit), &refusal.into_message()),
            }
        }
        Ok(inputs)
    }

    /// The inputs whose defaults were not today's.
    fn changed_inputs(&mut self, saved: &Values) -> Result<Vec<(InputId, Value)>, Trouble> {
        let mut inputs = Vec::new();
        for (name, json) in saved {
            let Some(input) = self.current::<InputId>(name).filter(|_| self.patched) else { continue };
            let (value, default) = (self.value(json, None)?, &self.rules.inputs.defaults[input]);
            if value != *default && same_type(name, default, &value).is_ok() {
                inputs.push((input, value));
            }
        }
        Ok(inputs)
    }

    /// Lets a change of content have its consequences: new passives, lower maximums, a team left empty.
    fn catch_up(&mut self, runner: &mut Runner, saved: &Saved) {
        for saved in &saved.units {
            if let Some(unit) = self.unit(&saved.id) {
                self.add_new_grants(runner, unit, &saved.granted);
            }
        }
        let before: Vec<_> = runner.state.units.iter().map(|unit| unit.pools).collect();
        runner.conclude();
        for (unit, before) in runner.state.unit_ids().zip(before) {
            for pool in (0..self.rules.pools.len()).map(PoolId::from).filter(|&pool| pool != PoolId::CTR) {
                let (from, to) = (before[usize::from(pool.0)], runner.stored(unit, pool));
                if from != to {
                    self.note(format!(
                        "changed `{}` of {} from {from} to {to}",
                        runner.pool_key(pool),
                        runner.key(unit)
                    ));
                }
            }
        }
    }
}
