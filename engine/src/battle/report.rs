//! Writes the log. Nothing here runs unless someone is listening.

use std::collections::BTreeMap;

use super::{Origin, Runner, State, run::Atom};
use crate::{
    ids::*,
    log::{Cause, Event, Happening, LogLevel, Operation, Reading, Step},
    rules::{Clock, Code, Count, Formula, RuleTables, unknown},
    value::{Refusal, Value},
};

/// The steps of one calculation, if it is being explained.
#[derive(Default)]
#[expect(clippy::box_collection, reason = "it is passed along on every hit, and is one word this way")]
pub struct Why(pub Option<Box<Vec<Step>>>);

#[cold]
#[inline(never)]
fn push_step(steps: &mut Vec<Step>, operation: Operation, operand: f64, value: f64, by: impl FnOnce() -> String) {
    steps.push(Step::new(operation, operand, value, by()));
}

impl Why {
    #[cold]
    pub fn recording() -> Self {
        Self(Some(Box::default()))
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.0.map(|steps| *steps).unwrap_or_default()
    }

    #[inline(always)]
    pub fn step(&mut self, operation: Operation, operand: f64, value: f64, by: impl FnOnce() -> String) {
        if let Some(steps) = &mut self.0 {
            push_step(steps, operation, operand, value, by);
        }
    }

    /// As [`Self::step`], unless the value is as it was.
    #[inline(always)]
    pub fn change(&mut self, operation: Operation, operand: f64, value: f64, by: impl FnOnce() -> String) {
        if self.0.as_ref().is_some_and(|steps| steps.last().is_some_and(|last| last.value != value)) {
            self.step(operation, operand, value, by);
        }
    }

    #[inline]
    pub fn last(&mut self) -> Option<&mut Step> {
        self.0.as_mut()?.last_mut()
    }
}

/// A unit's id in events: `imp`, then `imp#2`.
pub fn unit_key(rules: &RuleTables, template: TemplateId, ordinal: u16) -> String {
    let kind = rules.text(rules.templates[template].id);
    if ordinal > 1 { format!("{kind}#{ordinal}") } else { kind }
}

impl State {
    pub fn key(&self, rules: &RuleTables, unit: UnitId) -> String {
        unit_key(rules, self.units[unit].template, self.units[unit].ordinal)
    }

    pub fn holder_key(&self, rules: &RuleTables, holder: Holder) -> String {
        let team_name = |team: TeamId| rules.words.text(self.teams[team].id);
        match holder {
            Holder::Unit(unit) => self.key(rules, unit),
            Holder::Position(team, rank) => format!("position:{}:{rank}", team_name(team)),
            Holder::Team(team) => format!("team:{}", team_name(team)),
            Holder::Field => "field".to_owned(),
        }
    }

    pub fn find_unit(&self, rules: &RuleTables, key: &str) -> Result<UnitId, Refusal> {
        let keys = || self.unit_ids().map(|unit| self.key(rules, unit));
        keys().position(|known| known == key).map(UnitId::from).ok_or_else(|| unknown("unit", key, keys()))
    }

    pub fn find_team(&self, rules: &RuleTables, name: &str) -> Result<TeamId, Refusal> {
        let names = || self.teams.iter().map(|team| rules.words.text(team.id));
        names().position(|known| known == name).map(TeamId::from).ok_or_else(|| unknown("team", name, names()))
    }

    pub fn find_holder(&self, rules: &RuleTables, key: &str) -> Result<Holder, Refusal> {
        Ok(match key.split(':').collect::<Vec<_>>()[..] {
            ["field"] => Holder::Field,
            ["team", team] => Holder::Team(self.find_team(rules, team)?),
            ["position", team, rank] => {
                let rank = rank.parse().ok().filter(|rank| (1..=rules.team_size).contains(rank));
                Holder::Position(
                    self.find_team(rules, team)?,
                    rank.ok_or("a position is written `position:TEAM:RANK`, from rank 1")?,
                )
            }
            _ => Holder::Unit(self.find_unit(rules, key)?),
        })
    }

    /// The time in ticks; under the gauge, in seconds.
    pub fn tick(&self, rules: &RuleTables) -> f64 {
        rules.scheduler.span(Clock::Ticks, self.time).amount
    }
}

impl Runner<'_> {
    #[inline]
    pub fn explaining(&self) -> bool {
        self.scratch.session.level == LogLevel::Explained
    }

    #[inline(always)]
    pub fn why(&self) -> Why {
        if self.explaining() { Why::recording() } else { Why(None) }
    }

    #[inline(always)]
    pub fn report(&mut self, happening: impl FnOnce(&Self) -> Happening) {
        self.report_with(Why(None), happening);
    }

    /// Reports an event of one instance's life.
    #[inline(always)]
    pub fn report_about(&mut self, slot: Slot, happening: impl FnOnce(&Self) -> Happening) {
        if self.scratch.session.level != LogLevel::Off {
            self.log(Why(None), happening);
            let number = self.state.instances[slot].serial;
            self.scratch.session.events.last_mut().into_iter().for_each(|event| event.instance = Some(number));
        }
    }

    #[inline(always)]
    pub fn report_with(&mut self, why: Why, happening: impl FnOnce(&Self) -> Happening) {
        if self.scratch.session.level != LogLevel::Off {
            self.log(why, happening);
        }
    }

    #[cold]
    #[inline(never)]
    fn log(&mut self, why: Why, happening: impl FnOnce(&Self) -> Happening) {
        self.state.events += 1;
        let kind = happening(self);
        let reasons = match kind {
            Happening::Action { reaction: false, .. }
            | Happening::ChargeBegan { .. }
            | Happening::ActionFailed { .. }
            | Happening::Waited { .. } => std::mem::take(&mut self.scratch.reasons),
            _ => Vec::new(),
        };
        let event = Event {
            number: self.state.events,
            tick: self.state.tick(self.rules),
            turn: self.state.course.turns,
            names: self.own_names(&kind),
            kind,
            instance: None,
            cause: self.cause(self.scratch.origin),
            why: why.0.map_or(reasons, |steps| *steps),
        };
        if let Some(watch) = self.scratch.session.watch.as_mut().filter(|watch| watch.event == event.number) {
            watch.seen = Some(self.state.clone());
        }
        self.scratch.session.events.push(event);
    }

    /// The names of the units in an event that have their own.
    fn own_names(&self, kind: &Happening) -> BTreeMap<String, String> {
        let named = self
            .state
            .unit_ids()
            .filter_map(|unit| Some((self.state.units[unit].own.as_ref()?.name.as_ref()?, self.key(unit))));
        let mut text = None;
        let mut mentions = |key: &String| {
            text.get_or_insert_with(|| serde_json::json!(kind).to_string()).contains(&format!("\"{key}\""))
        };
        named.filter(|(_, key)| mentions(key)).map(|(name, key)| (key, name.clone())).collect()
    }

    fn cause(&self, origin: Origin) -> Cause {
        match origin {
            Origin::Rules => Cause::Rules,
            Origin::Host => Cause::Host,
            Origin::Skill(skill) => Cause::Skill(self.skill_key(skill)),
            Origin::Effect(effect) => Cause::Effect(self.effect_key(effect)),
            Origin::Item(item) => Cause::Item(self.rules.text(self.rules.items[item].id)),
        }
    }

    pub fn key(&self, unit: UnitId) -> String {
        self.state.key(self.rules, unit)
    }

    pub fn optional_key(&self, unit: Option<UnitId>) -> Option<String> {
        unit.map(|unit| self.key(unit))
    }

    pub fn holder_key(&self, holder: Holder) -> String {
        self.state.holder_key(self.rules, holder)
    }

    pub fn effect_key(&self, effect: EffectId) -> String {
        self.rules.text(self.rules.effects[effect].id)
    }

    pub fn skill_key(&self, skill: SkillId) -> String {
        self.rules.text(self.rules.skills[skill].id)
    }

    pub fn pool_key(&self, pool: PoolId) -> String {
        self.rules.text(self.rules.pool(pool).id)
    }

    /// A value as plain JSON, with units and the like as their ids.
    pub fn to_json(&self, value: &Value) -> serde_json::Value {
        self.rules.to_json(value, &|handle| match *handle {
            Value::Effect(id) if self.state.is_live(id) => self.effect_key(self.state.instances[id.slot].effect).into(),
            Value::Effect(_) => serde_json::Value::Null,
            Value::Event(kind, _) => kind.name().into(),
            Value::Action { skill, .. } => self.skill_key(skill).into(),
            _ => self.holder_key(handle.holder()).into(),
        })
    }

    /// Names the script behind the last step.
    #[cold]
    pub(super) fn credit(&self, why: &mut Why, program: ProgramId, at: (u16, u16)) {
        let Some(step) = why.last() else { return };
        let span = self.rules.programs[program].span(at);
        match &self.rules.programs[program].code {
            Code::Function { effect, .. } => {
                step.by = format!("{}{}", self.effect_key(*effect), step.by);
                step.at = Some(span.file_and_line());
            }
            Code::Inline(node) => {
                (step.by, step.formula) = (format!("{}{}", node.one_line(), step.by), true);
            }
        }
    }

    /// Starts an explanation with an amount that the running script worked out.
    #[inline(always)]
    pub fn note_script(&self, why: &mut Why, amount: f64) {
        self.note_script_step(why, Operation::Start, amount);
    }

    /// Adds a step by which the running script gives a value.
    #[inline(always)]
    pub fn note_script_step(&self, why: &mut Why, operation: Operation, value: f64) {
        if why.0.is_some() {
            why.step(operation, value, value, String::new);
            self.note_program(why, self.scratch.running.program, self.scratch.running.at, &self.scratch.reads);
        }
    }

    #[cold]
    fn note_program(&self, why: &mut Why, program: ProgramId, at: (u16, u16), reads: &[Reading]) {
        self.credit(why, program, at);
        let program = &self.rules.programs[program];
        let params = program.skill.map(|skill| &self.rules.skills[skill].params);
        let params = params.into_iter().flat_map(|params| params.names.iter().zip(&params.defaults)).filter_map(
            |(&name, value)| {
                let (name, value) = (format!("skill.{}", self.rules.words.text(name)), value.as_number()?);
                program.text().contains(&name).then(|| Reading { name, value, steps: Vec::new() })
            },
        );
        let reads: Vec<_> = params.chain(reads.iter().cloned()).collect();
        if let Some(step) = why.last() {
            step.reads = reads;
        }
    }

    /// Notes, for explanations, a number that the running script has read.
    #[cold]
    pub fn note_reading(&mut self, name: String, value: f64, why: Why) {
        let reading = Reading { name, value, steps: why.into_steps() };
        if self.scratch.reads.len() < 16 && !self.scratch.reads.contains(&reading) {
            self.scratch.reads.push(reading);
        }
    }

    /// A formula's number, as the first step of `why`. `None` means that it failed, which has been reported.
    #[inline(always)]
    pub fn calculate(&mut self, formula: Formula, a: UnitId, b: UnitId, why: &mut Why) -> Option<f64> {
        match formula {
            Formula::Constant(number) => {
                why.step(Operation::Start, number, number, || "fixed amount".to_owned());
                Some(number)
            }
            Formula::Program(program) => {
                self.look_up_formula(program, [a, b]).or_else(|| self.calculate_program(program, a, b, why))
            }
        }
    }

    #[inline(never)]
    pub fn calculate_program(&mut self, program: ProgramId, a: UnitId, b: UnitId, why: &mut Why) -> Option<f64> {
        let result = self.evaluate(program, a, b)?;
        let Some(number) = self.number(result) else {
            self.wrong_result(program, "a number", result);
            return None;
        };
        if why.0.is_some() {
            why.step(Operation::Start, number, number, String::new);
            self.note_program(why, program, (0, 0), &self.scratch.last_reads);
        }
        Some(number)
    }

    /// A whole number. A formula that fails gives 0.
    #[inline(always)]
    pub fn count(&mut self, count: Count, a: UnitId, b: UnitId) -> i64 {
        match count {
            Count::Fixed(whole) => whole,
            Count::Program(program) => self.calculate_unexplained(program, a, b).map_or(0, crate::number::floor),
        }
    }

    /// For a number that is usually fixed.
    #[cold]
    #[inline(never)]
    pub(super) fn calculate_unexplained(&mut self, program: ProgramId, a: UnitId, b: UnitId) -> Option<f64> {
        self.calculate_program(program, a, b, &mut Why(None))
    }

    /// Whether a formula is true. One that fails is false.
    pub fn holds(&mut self, program: ProgramId, a: UnitId, b: UnitId) -> bool {
        let result = self.evaluate(program, a, b);
        self.truth(program, result).unwrap_or(false)
    }

    pub(super) fn truth(&mut self, program: ProgramId, result: Option<Atom>) -> Option<bool> {
        let truth = result?.as_bool();
        if truth.is_none() {
            self.wrong_result(program, "true or false", result?);
        }
        truth
    }
}
