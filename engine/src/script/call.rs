//! The boundary: every call that a script makes into the battle, and how the battle answers it.

use smallvec::SmallVec;

use super::api::{Answer, Run};
use crate::{
    battle::{Play, Reach, Why},
    hook::EventKind,
    ids::{InstanceId, PoolId, StatId, Word},
    rules::unknown,
    value::{Refusal, Value},
};

/// An argument as recorded. A handle is only ever "that earlier answer", so a trace holds for any unit or instance.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Constant(Value),
    /// Counted from the program's first argument.
    Answer(u32),
    List(Box<[Operand]>),
    Map(Box<[(String, Operand)]>),
}

impl Operand {
    #[inline(always)]
    pub fn value(&self, answers: &[Value]) -> Value {
        match self {
            Self::Constant(value) => value.clone(),
            Self::Answer(index) => answers[*index as usize].clone(),
            _ => self.container(answers),
        }
    }

    #[inline(never)]
    fn container(&self, answers: &[Value]) -> Value {
        match self {
            Self::List(items) => Value::list(items.iter().map(|item| item.value(answers))),
            Self::Map(entries) => Value::map(entries.iter().map(|(key, item)| (key.clone(), item.value(answers)))),
            _ => self.value(answers),
        }
    }

    /// Roughly how many values it holds.
    pub fn weight(&self) -> usize {
        match self {
            Self::Constant(value) => {
                let mut weight = 0;
                value.for_each_leaf(&mut |leaf| {
                    weight += if let Value::Text(text) = leaf { 1 + text.len() / 16 } else { 1 }
                });
                weight
            }
            Self::Answer(_) => 1,
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Map(entries) => entries.iter().map(|(_, item)| 2 + item.weight()).sum(),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Request {
    Stat(StatId),
    Pool(PoolId),
    AssignPool(PoolId),
    /// A param or state key of an instance.
    Variable(Word),
    AssignVariable(Word),
    /// Whether the receiver and the argument are the same thing.
    Same,
    /// An entry of the script table.
    Member(Run),
}

#[derive(Clone, Copy)]
pub struct Call {
    pub request: Request,
    /// The answer that is the receiver; [`Call::BATTLE`] for the battle and for free functions.
    pub receiver: u32,
    /// Where its operands start in the runner's list, and how many there are.
    pub operands: (u32, u8),
    pub reach: Reach,
    /// It does more than read a param or the number being shaped, or shape it.
    pub particular: bool,
    pub at: (u16, u16),
}

impl Call {
    pub const BATTLE: u32 = u32::MAX;
}

impl Play<'_> {
    /// Answers one call of the program whose arguments start at `base`.
    #[inline(always)]
    pub(super) fn perform(&mut self, call: Call, base: usize) -> Answer {
        self.looked_at(call.reach);
        self.work.particular |= call.particular;
        let receiver =
            self.work.scripts.answers.get(base.saturating_add(call.receiver as usize)).unwrap_or(&Value::Field);
        let answer = match call.request {
            Request::Stat(stat) if !self.explaining() => {
                let value = self.stat(receiver.unit(), stat);
                self.stat_value(stat, value)
            }
            Request::Pool(pool) if !self.explaining() => self.pool(receiver.unit(), pool).into(),
            Request::Variable(name) if let (false, &Value::Effect(id)) = (self.explaining(), receiver) => {
                self.variable(id, name)?
            }
            Request::Member(run) if call.operands.1 == 0 => {
                let receiver = receiver.clone();
                self.work.running.at = call.at;
                run(self, &receiver, &[])?
            }
            _ => self.perform_with_arguments(call, base, receiver.clone())?,
        };
        if self.work.refusal.is_some() {
            return self.work.refusal.take().map_or(Ok(answer), Err);
        }
        Ok(answer)
    }

    /// Answers a call whose operands are in no trace.
    pub(super) fn perform_unrecorded(&mut self, call: Call, operands: Vec<Operand>, base: usize) -> Answer {
        let answers = &self.work.scripts.answers[base..];
        let receiver = answers.get(call.receiver as usize).cloned().unwrap_or(Value::Field);
        let arguments: Vec<_> = operands.iter().map(|operand| operand.value(answers)).collect();
        if arguments.is_empty() {
            return self.perform(call, base);
        }
        self.looked_at(call.reach);
        self.work.particular |= call.particular;
        let answer = self.act_on(call, &receiver, &arguments)?;
        self.work.refusal.take().map_or(Ok(answer), Err)
    }

    #[inline(never)]
    fn perform_with_arguments(&mut self, call: Call, base: usize, receiver: Value) -> Answer {
        let (scripts, (first, count)) = (&self.work.scripts, call.operands);
        let value = |operand: &Operand| operand.value(&scripts.answers[base..]);
        match &scripts.traces.operands[first as usize..][..count.into()] {
            [] => self.act_on(call, &receiver, &[]),
            [a] => self.act_on(call, &receiver, &[value(a)]),
            [a, b] => self.act_on(call, &receiver, &[value(a), value(b)]),
            more => self.act_on(call, &receiver, &more.iter().map(value).collect::<SmallVec<[_; 12]>>()),
        }
    }

    #[inline(always)]
    fn act_on(&mut self, call: Call, receiver: &Value, arguments: &[Value]) -> Answer {
        self.work.running.at = call.at;
        match call.request {
            Request::Member(run) => run(self, receiver, arguments),
            _ => self.act_without_member(call, receiver, arguments),
        }
    }

    #[inline(never)]
    fn act_without_member(&mut self, call: Call, receiver: &Value, arguments: &[Value]) -> Answer {
        match (call.request, receiver) {
            (Request::Same, _) => Ok((*receiver == arguments[0]).into()),
            (Request::AssignPool(pool), _) => {
                let (mut why, value) = (self.why(), arguments[0].number());
                self.note_script(&mut why, value);
                self.assign(receiver.unit(), pool, value, self.work.running.source, why);
                Ok(Value::Nothing)
            }
            (Request::AssignVariable(name), &Value::Effect(id)) => self.assign_variable(id, name, &arguments[0]),
            _ => self.read_explained(call.request, receiver),
        }
    }

    #[cold]
    fn read_explained(&mut self, request: Request, receiver: &Value) -> Answer {
        let (rules, mut why) = (self.rules, Why::recording());
        let (owner, name, value) = match (request, receiver) {
            (Request::Stat(stat), &Value::Unit(unit)) => {
                let value = self.explained_stat(unit, stat, &mut why);
                (self.key(unit), rules.stats[stat].id, self.stat_value(stat, value))
            }
            (Request::Pool(pool), &Value::Unit(unit)) => {
                (self.key(unit), rules.pools[pool].id, self.pool(unit, pool).into())
            }
            (Request::Variable(name), &Value::Effect(id)) => {
                (self.effect_key(self.state.instances[id.slot].effect), name, self.variable(id, name)?)
            }
            _ => return Ok(Value::Nothing),
        };
        if let Some(number) = value.as_number() {
            self.note_reading(format!("{owner}.{}", rules.words.text(name)), number, why);
        }
        Ok(value)
    }

    #[inline(always)]
    fn variable(&self, id: InstanceId, name: Word) -> Answer {
        let instance = &self.state.instances[id.slot];
        let effect = &self.rules.effects[instance.effect];
        let value = match (effect.params.position(name), || effect.state.position(name)) {
            (Some(index), _) => instance.param(effect, index),
            (None, in_state) => &instance.state_values(effect)[in_state().ok_or_else(|| self.no_variable(id, name))?],
        };
        Ok(if value.is_container() || matches!(value, Value::Effect(_)) {
            self.without_ended(value)
        } else {
            value.clone()
        })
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
    fn no_variable(&self, id: InstanceId, name: Word) -> Refusal {
        let (words, effect) = (&self.rules.words, &self.rules.effects[self.state.instances[id.slot].effect]);
        let known = effect.params.names.iter().chain(&effect.state.names).map(|&word| words.text(word));
        unknown(&format!("param or state key of `{}` named", words.text(effect.id)), words.text(name), known)
    }

    fn assign_variable(&mut self, id: InstanceId, name: Word, value: &Value) -> Answer {
        let effect = &self.rules.effects[self.state.instances[id.slot].effect];
        if effect.params.position(name).is_some() {
            return Err(format!(
                "`{}` is a param, which scripts only read; declare it in `state`",
                self.rules.words.text(name)
            )
            .into());
        }
        let (index, value) =
            (effect.state.position(name).ok_or_else(|| self.no_variable(id, name))?, self.keep(value)?);
        let instance = &mut self.state.instances[id.slot];
        if instance.state.is_empty() {
            instance.state.clone_from(&effect.state.defaults);
        }
        if std::mem::replace(&mut instance.state[index], value) != instance.state[index] {
            let holder = instance.holder;
            self.state.touch_holder(holder);
        }
        Ok(Value::Nothing)
    }

    /// A value as it can outlive the current event.
    pub(super) fn keep(&mut self, value: &Value) -> Answer {
        if !matches!(value, Value::List(_) | Value::Map(_) | Value::Text(_) | Value::Event(..)) {
            return Ok(value.clone());
        }
        self.find_room_for(value)?;
        let mut events = 0;
        value.for_each_leaf(&mut |leaf| events += usize::from(matches!(leaf, Value::Event(..))));
        if events == 0 {
            return Ok(value.clone());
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
