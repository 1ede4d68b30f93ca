//! Stats, pools and effects, with their names resolved to ids.

use std::sync::Arc;

use super::{Kind, TimeSpan, Words};
use crate::{
    diagnostic::SourceFile,
    hook::HookSet,
    ids::*,
    spec::{ComparisonSpec, Literal, Stacking, StatRounding},
    types::Type,
    value::{Refusal, Value},
    words::unknown,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StatKind {
    /// One of the pack's own.
    Number,
    Flag,
    Allegiance,
    Initiative,
    Resistance(ElementId),
}

impl StatKind {
    /// What scripts see such a stat as.
    pub fn script_type(self) -> Type {
        match self {
            Self::Flag => Type::Bool,
            Self::Allegiance => Type::Team,
            _ => Type::Number,
        }
    }
}

#[derive(Clone)]
pub struct Stat {
    pub id: Word,
    pub kind: StatKind,
    pub hook: HookId,
    /// The hooks that can make it differ from its plain value.
    pub shaped_by: HookSet,
    pub rounding: StatRounding,
    pub min: f64,
    pub max: f64,
}

#[derive(Clone, Copy)]
pub enum PoolMax {
    Stat(StatId),
    Fixed(i64),
    None,
}

#[derive(Clone)]
pub struct Pool {
    pub id: Word,
    pub name: String,
    pub max: PoolMax,
    pub start: Option<i64>,
}

#[derive(Clone)]
pub struct Element {
    pub id: Word,
    pub resistance: StatId,
    /// Multipliers by the defender's tag.
    pub chart: Vec<(Word, f64)>,
}

/// One state of an effect's state machine.
#[derive(Clone, Default)]
pub struct MachineState {
    pub id: Word,
    pub enter: Option<ProgramId>,
    pub update: Option<ProgramId>,
    pub next: Option<ProgramId>,
    pub exit: Option<ProgramId>,
}

#[derive(Clone)]
pub struct Effect {
    pub id: Word,
    pub name: String,
    pub description: String,
    pub file: Arc<SourceFile>,
    pub tags: Vec<Word>,
    pub duration: Option<TimeSpan>,
    pub pulse: Option<TimeSpan>,
    pub params: Variables,
    pub state: Variables,
    pub machine: Vec<MachineState>,
    pub stacking: Stacking,
    pub cap: Option<f64>,
    pub priority: i16,
    pub stays: bool,
    pub lasting: bool,
    pub extra_turns: bool,
    pub instant: bool,
    pub in_reserve: bool,
    pub hidden: bool,
    pub data: Literal,
    pub handlers: Vec<(HookId, ProgramId)>,
    pub hooks: HookSet,
    /// It has an `ally`, `foe` or `any` hook.
    pub hears_others: bool,
    /// It has a hook that a counter's gain passes through.
    pub bears_on_gain: bool,
    pub on_apply: Option<ProgramId>,
    pub on_reapply: Option<ProgramId>,
    pub on_pulse: Option<ProgramId>,
    pub on_remove: Option<ProgramId>,
    pub lasts_while: Option<ProgramId>,
}

impl Effect {
    /// Whether, on this holder, any of its handlers hears more than one unit.
    #[inline]
    pub fn listens_widely(&self, holder: Holder) -> bool {
        self.hears_others || (holder.unit().is_none() && !self.handlers.is_empty())
    }

    /// A name's place among its params and then its state.
    pub fn variable(&self, name: Word) -> Option<usize> {
        self.params.position(name).or_else(|| Some(self.params.names.len() + self.state.position(name)?))
    }
}

/// Names, and their values until something overrides or writes them.
#[derive(Clone, Default)]
pub struct Variables {
    pub names: Vec<Word>,
    pub defaults: Vec<Value>,
}

impl Variables {
    #[inline]
    pub fn position(&self, name: Word) -> Option<usize> {
        self.names.iter().position(|&known| known == name)
    }

    pub fn default_of(&self, name: Word) -> Option<&Value> {
        self.position(name).map(|index| &self.defaults[index])
    }

    /// Overrides one value, keeping its type.
    pub fn set(&self, words: &Words, values: &mut Vec<Option<Value>>, name: &str, value: Value) -> Result<(), Refusal> {
        let index = words.find(name).and_then(|word| self.position(word));
        let index = index.ok_or_else(|| unknown("param", name, self.names.iter().map(|&word| words.text(word))))?;
        same_type(name, &self.defaults[index], &value)?;
        values.resize(self.names.len(), None);
        values[index] = Some(value);
        Ok(())
    }
}

/// Refuses an override that is too large, or whose type differs from the default's. A default of nothing takes any type.
pub fn same_type(name: &str, default: &Value, value: &Value) -> Result<(), Refusal> {
    value.check_size()?;
    let describe = |value| Type::of(value).describe();
    if *default == Value::Nothing || describe(default) == describe(value) {
        return Ok(());
    }
    Err(format!("`{name}` is {}, but this is {}", describe(default), describe(value)).into())
}

/// For each of an effect's params, its override; `None` if there are none at all.
pub type Params = Option<Arc<Vec<Option<Value>>>>;

/// A stat or a pool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Stat(StatId),
    Pool(PoolId),
}

impl Quantity {
    pub fn is_named(words: &Words, name: &str) -> bool {
        words.id::<StatId>(name).is_some() || words.id::<PoolId>(name).is_some()
    }
    pub fn named(words: &Words, name: &str) -> Result<Self, Refusal> {
        let found = words.id(name).map(Self::Stat).or_else(|| words.id(name).map(Self::Pool));
        found.ok_or_else(|| unknown("stat or pool", name, words.all(Kind::Stat).chain(words.all(Kind::Pool))))
    }
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub quantity: Quantity,
    pub percent_of: Option<Quantity>,
    pub spec: ComparisonSpec,
}

impl Comparison {
    pub fn new(words: &Words, spec: ComparisonSpec) -> Result<Arc<Self>, Refusal> {
        if spec.below.is_none() && spec.at_least.is_none() {
            return Err("a comparison needs `below` or `at_least`".into());
        }
        let percent_of = spec.percent_of.as_ref().map(|name| Quantity::named(words, name)).transpose()?;
        Ok(Arc::new(Self { quantity: Quantity::named(words, &spec.stat)?, percent_of, spec }))
    }
}

/// The condition that an application asks for.
#[derive(Clone, Debug, Default)]
pub enum Lasts {
    /// As the script declares.
    #[default]
    AsDeclared,
    For(TimeSpan),
    UntilRemoved,
    While(Arc<Comparison>),
    Worn(ItemId),
    Innate,
}

#[derive(Clone, Debug)]
pub struct Apply {
    pub effect: EffectId,
    pub lasts: Lasts,
    pub params: Params,
    pub stacks: u32,
}

impl Apply {
    pub fn plain(effect: EffectId) -> Self {
        Self { effect, lasts: Lasts::AsDeclared, params: None, stacks: 1 }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Selector {
    Effect(EffectId),
    Tag(Word),
    All,
}
