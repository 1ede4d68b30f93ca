//! The properties that a pack names: a unit's stats and pools, and an instance's params and state.
//! The first argument of each is the id of what it reads or writes.

use super::{Answer, Arguments, answer, units::verbs::script_why};
use crate::{
    battle::{Reach, Runner, Why, run::Atom},
    hook::EventKind,
    ids::{Slot, StatId, Word},
    rules::{StatKind, unknown},
    spec::StatRounding,
    value::{Refusal, Value},
};

#[inline]
fn id<T: From<usize>>(arguments: &Arguments) -> T {
    T::from(arguments[0].whole() as usize)
}

pub fn stat(runner: &mut Runner, unit: Atom, arguments: &Arguments) -> Answer {
    let (unit, stat): (_, StatId) = (unit.unit(), id(arguments));
    let mut why = runner.why();
    let value = runner.explained_stat(unit, stat, &mut why);
    let value = runner.stat_answer(stat, value);
    if why.0.is_some() {
        runner.note_answer(runner.key(unit), runner.rules.stats[stat].id, value, why);
    }
    Ok(value)
}

pub fn pool(runner: &mut Runner, unit: Atom, arguments: &Arguments) -> Answer {
    let (unit, pool) = (unit.unit(), id(arguments));
    let value = runner.pool(unit, pool).into();
    if runner.explaining() {
        runner.note_answer(runner.key(unit), runner.rules.pool(pool).id, value, Why(None));
    }
    Ok(value)
}

pub fn base(runner: &mut Runner, unit: Atom, arguments: &Arguments) -> Answer {
    answer(runner.base(unit.unit(), id(arguments)))
}

pub fn stock(runner: &mut Runner, team: Atom, arguments: &Arguments) -> Answer {
    answer(runner.state.in_stock(team.team(), id(arguments)))
}

pub fn assign_pool(runner: &mut Runner, unit: Atom, arguments: &Arguments) -> Answer {
    let why = script_why(runner, arguments[1]);
    runner.assign(unit.unit(), id(arguments), arguments[1].number(), runner.scratch.running.source, why);
    answer(())
}

/// The second argument is its place among the variables, if the effect was known when the call was recorded.
pub fn variable(runner: &mut Runner, effect: Atom, arguments: &Arguments) -> Answer {
    let (name, instance) = (id(arguments), &runner.state.instances[effect.slot()]);
    let definition = &runner.rules.effects[instance.effect];
    let place = arguments[1].given().map(|place| place.whole() as usize).or_else(|| definition.variable(name));
    let place = place.ok_or_else(|| runner.no_variable(effect.slot(), name))?;
    let value = match place.checked_sub(definition.params.names.len()) {
        None => instance.param(definition, place),
        Some(index) => &instance.state_values(definition)[index],
    };
    let value = match *value {
        Value::Int(_) | Value::Float(_) | Value::Bool(_) | Value::Word(_) => runner.scratch.scripts.answers.atom(value),
        _ if runner.scratch.scripts.traces.recent_key(value).is_some() => runner.scratch.scripts.answers.atom(value),
        _ => {
            let (value, mut names_effect) = (value.clone(), false);
            value.for_each_leaf(&mut |leaf| names_effect |= matches!(leaf, Value::Effect(_)));
            // Such an effect may end on any holder.
            runner.looked_at(if names_effect { Reach::Shared } else { Reach::Own });
            runner.atom(&if names_effect { runner.without_ended(&value) } else { value })
        }
    };
    if runner.explaining() {
        runner.note_answer(runner.rules.text(definition.id), name, value, Why(None));
    }
    Ok(value)
}

pub fn assign_variable(runner: &mut Runner, effect: Atom, arguments: &Arguments) -> Answer {
    let (name, slot) = (id(arguments), effect.slot());
    let definition = &runner.rules.effects[runner.state.instances[slot].effect];
    if definition.params.position(name).is_some() {
        let name = runner.rules.words.text(name);
        return Err(format!("`{name}` is a param, which scripts only read; declare it in `state`").into());
    }
    let index = definition.state.position(name).ok_or_else(|| runner.no_variable(slot, name))?;
    let value = runner.keep(runner.value(arguments[1]))?;
    if runner.state.instances[slot].state.get(index) != Some(&value) {
        let instance = runner.instance_mut(slot);
        if instance.state.is_empty() {
            instance.state.extend(definition.state.defaults.iter().cloned());
        }
        instance.state[index] = value;
    }

    answer(())
}

impl Runner<'_> {
    /// A stat's number as scripts see it.
    #[inline(always)]
    pub fn stat_answer(&self, stat: StatId, value: f64) -> Atom {
        match self.rules.stats[stat].kind {
            StatKind::Number | StatKind::Initiative if self.rules.stats[stat].rounding != StatRounding::None => {
                (value as i64).into()
            }
            StatKind::Number | StatKind::Initiative | StatKind::Resistance(_) => value.into(),
            StatKind::Flag => (value != 0.0).into(),
            StatKind::Allegiance => self.team_numbered(value).into(),
        }
    }

    #[cold]
    fn note_answer(&mut self, owner: String, name: Word, answer: Atom, why: Why) {
        if let Some(number) = self.number(answer) {
            self.note_reading(format!("{owner}.{}", self.rules.words.text(name)), number, why);
        }
    }

    /// An instance that was kept reads as `()` once it has ended.
    pub fn without_ended(&self, value: &Value) -> Value {
        let (ended, mut any) = (|leaf: &Value| matches!(*leaf, Value::Effect(id) if !self.state.is_live(id)), false);
        value.for_each_leaf(&mut |leaf| any |= ended(leaf));
        if any {
            value.map_leaves(&mut |leaf| if ended(leaf) { Value::Nothing } else { leaf.clone() })
        } else {
            value.clone()
        }
    }

    #[cold]
    fn no_variable(&self, slot: Slot, name: Word) -> Refusal {
        let (words, effect) = (&self.rules.words, &self.rules.effects[self.state.instances[slot].effect]);
        let known = effect.params.names.iter().chain(&effect.state.names).map(|&word| words.text(word));
        unknown(&format!("param or state key of `{}` named", words.text(effect.id)), words.text(name), known)
    }

    /// A value as it can outlive the current event.
    pub(super) fn keep(&mut self, value: Value) -> Result<Value, Refusal> {
        if !matches!(value, Value::List(_) | Value::Map(_) | Value::Text(_) | Value::Event(..)) {
            return Ok(value);
        }
        self.find_room_for(&value)?;
        let mut events = 0;
        value.for_each_leaf(&mut |leaf| events += usize::from(matches!(leaf, Value::Event(..))));
        if events == 0 {
            return Ok(value);
        }
        let kept = value.map_leaves(&mut |leaf| match *leaf {
            Value::Event(EventKind::Action, frame) => {
                events -= 1;
                let action = &self[frame];
                Value::Action {
                    user: action.source.unwrap_or_default(),
                    skill: action.skill.unwrap_or_default(),
                    target: action.target,
                }
            }
            _ => leaf.clone(),
        });
        if events == 0 {
            Ok(kept)
        } else {
            Err("of all events only an action can be kept; keep this one's fields instead".into())
        }
    }
}
