//! Carries out a scenario's steps.

use serde_json::Value as Json;

use super::{
    balance, events, hosted,
    names::Names,
    paths,
    prepare::{Linked, Step},
    sequences,
    spec::{Parties, StepSpec},
};
use crate::{
    battle::{Attempt, Horizon, Manner, Phase, Plan, Progress, Runner},
    diagnostic::Diagnostic,
    host::Battle,
    ids::{Holder, PoolId, UnitId},
    log::Operation,
    rules::{Clock, TimeSpan},
    value::Refusal,
    yaml::Node,
};

/// A scenario under way.
struct Director<'p, 'r> {
    runner: &'p mut Runner<'r>,
    /// How many events expectations no longer look at.
    forgotten: &'p mut usize,
    /// Where each roll was forced.
    forced: &'p mut Vec<(String, Node)>,
    /// An earlier step has done something to the battle.
    has_acted: bool,
}

/// Returns why the scenario failed; nothing if it passed.
pub fn run(battle: &mut Battle, steps: &[Step]) -> Vec<Diagnostic> {
    let expects_fault = steps.iter().any(|step| match &step.spec {
        StepSpec::ExpectEvents(patterns) => {
            patterns.iter().any(|pattern| pattern.get("type").is_some_and(|kind| kind == "fault"))
        }
        _ => false,
    });
    let (forgotten, forced) = (&mut 0, &mut Vec::new());
    let mut has_acted = false;
    for step in steps {
        let outcome = hosted::step(battle, &step.spec)
            .or_else(|| sequences::step(battle, &step.spec))
            .unwrap_or_else(|| battle.play(|runner| Director { runner, forgotten, forced, has_acted }.step(step)));
        has_acted |= step.spec.acts();
        let mut failures = match outcome {
            Ok(failures) => failures,
            Err(refusal) => vec![Diagnostic::error("step-failed", refusal.into_message()).at(step.node.span())],
        };
        if !expects_fault {
            failures.splice(0..0, battle.faults().iter().cloned());
        }
        if !failures.is_empty() {
            return failures;
        }
    }
    battle.play(|runner| Director { runner, forgotten, forced, has_acted }.unused_rolls())
}

impl Director<'_, '_> {
    fn unit(&self, id: &str) -> Result<UnitId, Refusal> {
        self.runner.state.find_unit(self.runner.rules, id)
    }

    fn parties(&self, parties: &Parties) -> Result<(Holder, Option<UnitId>), Refusal> {
        Ok((
            self.runner.state.find_holder(self.runner.rules, &parties.target)?,
            parties.source.as_ref().map(|id| self.unit(id)).transpose()?,
        ))
    }

    fn step(&mut self, Step { spec, node, linked }: &Step) -> Result<Vec<Diagnostic>, Refusal> {
        match (spec, linked) {
            (StepSpec::Expect(values), _) => {
                let check = |(path, expected): (&String, &Json)| {
                    // While a question waits, what is expected is the moment at which it was asked.
                    let waiting = self.runner.state.question.is_some().then(|| self.runner.state.shown().clone());
                    let before = waiting.map(|shown| std::mem::replace(&mut self.runner.state, shown));
                    let asked = before.as_ref().and_then(|state| Some(state.question.as_ref()?.name.as_str()));
                    let failure = paths::expect(self.runner, (*self.forgotten, asked), path, expected, node).err();
                    before.into_iter().for_each(|state| self.runner.state = state);
                    failure
                };
                return Ok(values.iter().filter_map(check).collect());
            }
            (StepSpec::ExpectEvents(_), _) => {
                return Ok(events::expect(self.runner, *self.forgotten, node.items(), None));
            }
            (StepSpec::ExpectNone(_), _) => {
                return Ok(events::expect(self.runner, *self.forgotten, node.items(), Some(0)));
            }
            (StepSpec::Simulate(simulate), _)
                if !self.has_acted
                    || self.runner.state.phase != Phase::End
                    || self.runner.state.following(self.runner.rules).is_some() =>
            {
                return Ok(balance::expect(self.runner, self.has_acted, simulate, node));
            }
            (StepSpec::ForgetEvents, _) => *self.forgotten = self.runner.scratch.session.events.len(),
            (StepSpec::Force(rolls), _) => {
                let luck =
                    self.runner.scratch.session.luck.as_mut().ok_or("a scenario with a `seed` cannot force rolls")?;
                for (name, results) in rolls {
                    let results = results.as_array().map_or(std::slice::from_ref(results), Vec::as_slice);
                    luck.forced.extend(results.iter().map(|result| (name.clone(), result.clone())));
                    self.forced.push((name.clone(), node.clone()));
                }
            }
            _ if self.runner.state.question.is_some() => {
                return Err("a question is waiting for an `answer` step".into());
            }
            _ if self.runner.state.phase == Phase::End => return Err("the battle is already over".into()),
            _ => self.act(spec, linked)?,
        }
        Ok(Vec::new())
    }

    fn act(&mut self, spec: &StepSpec, linked: &Linked) -> Result<(), Refusal> {
        match (spec, linked) {
            (_, Linked::Apply(apply, parties)) => {
                let (holder, source) = self.parties(parties)?;
                self.runner.for_host(|runner| runner.apply(apply, &Attempt::on(holder, source)));
            }
            (_, Linked::Remove(selector, parties)) => {
                let (holder, source) = self.parties(parties)?;
                self.runner.for_host(|runner| runner.cure_all(holder, *selector, source));
            }
            (StepSpec::Equip(equip), &Linked::Item(item)) => {
                let unit = self.unit(&equip.target)?;
                self.runner.for_host(|runner| runner.equip(unit, item));
            }
            (StepSpec::Unequip(equip), &Linked::Item(item)) => {
                let unit = self.unit(&equip.target)?;
                self.runner
                    .for_host(|runner| runner.unequip(unit, item))
                    .then_some(())
                    .ok_or("the unit is not wearing that")?;
            }
            (StepSpec::Run(run), &Linked::Program(program)) => {
                let (a, b) = (self.unit(&run.a)?, self.unit(run.b.as_ref().unwrap_or(&run.a))?);
                self.runner.for_host(|runner| runner.evaluate(program, a, b));
            }
            (StepSpec::Use(used), _) => {
                let (user, plan) = self.runner.plan(&used.command())?;
                self.runner.for_host(|runner| {
                    runner.with_inputs(user, &plan.inputs, |runner| {
                        runner.attempt(user, &Plan { by_host: false, ..plan.clone() }, Manner::Own);
                    });
                });
            }
            (StepSpec::Choose(used), _) => {
                let (user, plan) = self.runner.plan(&used.command())?;
                let orders = self.runner.state.orders_mut(user);
                (orders.plan, orders.control) = (Some(Box::new(plan)), None);
            }
            (StepSpec::Turn(id), _) => self.next_turn(id)?,
            (StepSpec::Act(id), _) => {
                let unit = self.unit(id)?;
                if self.runner.state.phase != Phase::Turn
                    || self.runner.state.course.turn.is_none_or(|turn| turn.unit != unit || turn.actions_left == 0)
                {
                    self.next_turn(id)?;
                }
                self.runner.take_action();
            }
            (StepSpec::EndTurn(paid), _) => {
                let turn =
                    self.runner.state.course_mut().turn.as_mut().ok_or("no turn is open; begin one with `turn`")?;
                (turn.moved, turn.acted) = (paid.moved.unwrap_or(turn.moved), paid.acted.unwrap_or(turn.acted));
                self.runner.end_turn();
            }
            (&StepSpec::Ticks(count) | &StepSpec::Rounds(count), _) => self.pass(count.into()),
            (&StepSpec::Seconds(seconds), _) => self.pass(seconds),
            (&StepSpec::RealSeconds(seconds), _) => {
                self.runner.state.real_time.unspent = (seconds * 1e9).round() as u64;
                self.run_clock(Horizon::RealTime);
            }
            (&StepSpec::Play(turns), _) => self.let_ai_play(turns),
            (StepSpec::Set(values), _) => values.iter().try_for_each(|(path, value)| self.set(path, value))?,
            _ => {}
        }
        Ok(())
    }

    fn next_turn(&mut self, id: &str) -> Result<(), Refusal> {
        let turns = self.runner.state.course.turns;
        while self.runner.state.course.turns == turns {
            if self.runner.must_pause() || self.runner.step(Horizon::Open) != Progress::Moved {
                return Err(format!("expected {id}'s turn, but no turn comes: the battle is over or paused").into());
            }
        }
        let expected = self.unit(id)?;
        match self.runner.state.course.turn.filter(|turn| turn.unit != expected) {
            Some(turn) => Err(format!("expected {id}'s turn, but it is {}'s", self.runner.key(turn.unit)).into()),
            None => Ok(()),
        }
    }

    fn pass(&mut self, amount: f64) {
        let span = self.runner.rules.scheduler.quanta(TimeSpan { amount, clock: Clock::Ticks });
        self.run_clock(Horizon::Until(self.runner.state.time + span));
    }

    fn run_clock(&mut self, horizon: Horizon) {
        while !self.runner.must_pause() && self.runner.step(horizon) == Progress::Moved {}
    }

    fn let_ai_play(&mut self, turns: u32) {
        self.runner.end_turn();
        let last = self.runner.state.course.turns.saturating_add(turns);
        let manual = std::mem::replace(&mut self.runner.scratch.session.manual, false);
        while !self.runner.must_pause()
            && (self.runner.state.course.turns < last || self.runner.state.course.turn.is_some())
        {
            if self.runner.step(Horizon::Open) != Progress::Moved {
                break;
            }
        }
        self.runner.scratch.session.manual = manual;
    }

    fn set(&mut self, path: &str, value: &Json) -> Result<(), Refusal> {
        let number = || value.as_f64().ok_or_else(|| format!("`{path}` takes a number"));
        let flag = || value.as_bool().ok_or_else(|| format!("`{path}` takes true or false"));
        match path.split('.').collect::<Vec<_>>()[..] {
            ["time_scale"] => self.runner.set_time_scale(number()?)?,
            ["paused"] => self.runner.state.real_time.paused = flag()?,
            [unit, "active"] => {
                let (unit, active) = (self.unit(unit)?, flag()?);
                self.runner.for_host(|runner| runner.set_active(unit, active));
            }
            [unit, "input", name] => {
                let (unit, (input, value)) = (self.unit(unit)?, self.runner.rules.input(name, value)?);
                self.runner.for_host(|runner| runner.set_input(unit, input, value));
            }
            [holder, pool] => {
                let state = &self.runner.state;
                let unit = match state.find_holder(self.runner.rules, holder)? {
                    Holder::Team(team) if self.runner.rules.words.require::<PoolId>(pool)?.is_teams() => {
                        state.unit_ids().find(|&unit| state.units[unit].team == team)
                    }
                    holder => holder.unit(),
                };
                let (unit, pool, value, mut why) = (
                    unit.ok_or_else(|| format!("{holder} has no pool `{pool}`"))?,
                    self.runner.rules.words.require(pool)?,
                    number()?,
                    self.runner.why(),
                );
                why.step(Operation::Start, value, value, || "the scenario".to_owned());
                self.runner.for_host(|runner| runner.set_pool(unit, pool, value, None, why));
            }
            _ => {
                return Err(format!(
                    "`{path}` cannot be set; use UNIT.POOL, UNIT.input.NAME, UNIT.active, time_scale or paused"
                )
                .into());
            }
        }
        Ok(())
    }

    fn unused_rolls(&self) -> Vec<Diagnostic> {
        let unused = self.runner.scratch.session.luck.iter().flat_map(|luck| &luck.forced);
        let report = |(name, result): &(String, Json)| {
            let (_, node) = self.forced.iter().rfind(|(forced, _)| forced == name)?;
            let problem = Diagnostic::error(
                "unused-roll",
                format!("the roll `{name}` was forced to {result}, but that was never used"),
            );
            let misspelt = Names::new(self.runner.rules, self.runner.state.whole_encounter())
                .forced_roll(name, node.key(name))
                .err();
            let advice = misspelt.as_ref().and_then(Diagnostic::help_text);
            let advice = advice.unwrap_or("check the name and the result; a chance of 0 or 100 is not rolled");
            Some(problem.at(node.key_span(name)).help(advice))
        };
        unused.filter_map(report).collect()
    }
}
