//! Checked content: immutable, shared between battles and threads.

mod definitions;
mod findings;
mod handler_names;
mod language;
mod lessons;
mod programs;
mod sequence;
mod skills;
mod time;
mod units;

use std::sync::Arc;

pub use definitions::*;
pub use findings::*;
pub use handler_names::{HandlerName, STATE_ROLES};
pub use language::{Language, described_by, phrase_key};
pub use lessons::{Lesson, Lessons};
pub use programs::*;
pub use sequence::Sequence;
pub use skills::*;
pub use time::*;
pub use units::*;

pub use crate::words::{Kind, Named, Words, unknown};
use crate::{
    diagnostic::Diagnostic,
    hook::HookSet,
    ids::{ElementId, EncounterId, PoolId, Word},
    limits,
    pack::{PackInfo, Resolved},
    spec::{LostTarget, Rounding},
    value::{Refusal, Value},
};

/// Loaded and checked packs. Cloning shares them.
#[derive(Clone)]
pub struct Rules(pub(crate) Arc<RuleTables>);

/// Everything that a battle looks up.
#[derive(Clone)]
pub struct RuleTables {
    pub source: Arc<Resolved>,
    pub warnings: Vec<Diagnostic>,
    pub language: Language,
    pub checks: Checks,
    pub words: Words,
    pub stats: Vec<Stat>,
    /// Those that each unit has.
    pub pools: Vec<Pool>,
    /// Numbered from [`limits::POOLS`].
    pub team_pools: Vec<Pool>,
    pub elements: Vec<Element>,
    pub default_element: Option<ElementId>,
    pub inputs: Variables,
    pub scheduler: Scheduler,
    pub rounding: Rounding,
    pub critical_multiplier: f64,
    pub team_size: u16,
    pub max_turns: u32,
    /// In a turn.
    pub actions: Count,
    pub lost_target: LostTarget,
    /// Some script may put a question to the host.
    pub asks: bool,
    /// Some unit's `ai` says to search.
    pub searches: bool,
    pub lessons: Lessons,
    /// Hooks whose answers must be looked at again after each change: pools' maximums, and suspension.
    pub watched: HookSet,
    pub programs: Vec<Program>,
    pub effects: Vec<Arc<Effect>>,
    pub skills: Vec<Arc<Skill>>,
    pub items: Vec<Arc<Item>>,
    pub templates: Vec<Arc<Template>>,
    pub encounters: Vec<Arc<Encounter>>,
    pub measures: Vec<Measure>,
}

impl RuleTables {
    pub fn text(&self, word: Word) -> String {
        self.words.text(word).to_owned()
    }

    #[inline]
    pub fn pool(&self, pool: PoolId) -> &Pool {
        self.pools.get(usize::from(pool.0)).unwrap_or_else(|| &self.team_pools[usize::from(pool.0) - limits::POOLS])
    }

    pub fn team_pool_ids(&self) -> impl Iterator<Item = PoolId> + use<> {
        (limits::POOLS..limits::POOLS + self.team_pools.len()).map(PoolId::from)
    }

    /// The named encounter, or the first of the last pack that has any.
    pub fn encounter(&self, id: Option<&str>) -> Result<EncounterId, Refusal> {
        if let Some(id) = id {
            return self.words.require(id);
        }
        let encounters = self.source.document.key("encounters");
        let pack_of = |id: &str| encounters.key(id).file().pack.clone();
        let last = self.words.all(Kind::Encounter).map(|id| (self.words.index(Kind::Encounter, id), id)).max();
        let pack = pack_of(last.ok_or("these packs have no encounter; add one to encounters.yaml")?.1);
        let first = self.encounters.iter().position(|encounter| pack_of(self.words.text(encounter.id)) == pack);
        Ok(first.unwrap_or_default().into())
    }

    /// A value as plain JSON, with handles named by `handle`.
    pub fn to_json(&self, value: &Value, handle: &impl Fn(&Value) -> serde_json::Value) -> serde_json::Value {
        match value {
            Value::Nothing => serde_json::Value::Null,
            Value::Bool(flag) => (*flag).into(),
            Value::Int(whole) => (*whole).into(),
            Value::Float(number) => (*number).into(),
            Value::Word(_) | Value::Text(_) => self.words.as_text(value).into(),
            Value::List(items) => items.iter().map(|item| self.to_json(item, handle)).collect(),
            Value::Map(entries) => {
                entries.iter().map(|(key, item)| (key.clone(), self.to_json(item, handle))).collect()
            }
            _ => handle(value),
        }
    }
}

impl Rules {
    /// The packs that were loaded, in load order.
    pub fn packs(&self) -> &[PackInfo] {
        &self.0.source.packs
    }

    /// The layered content that these rules were built from.
    pub fn source(&self) -> &Resolved {
        &self.0.source
    }

    /// What the checks found that does not stop a battle.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// The ids of the encounters, in the order defined.
    pub fn encounters(&self) -> Vec<&str> {
        self.0.encounters.iter().map(|encounter| self.0.words.text(encounter.id)).collect()
    }

    /// The ids of the effects, in the order defined.
    pub fn effects(&self) -> Vec<&str> {
        self.0.source.scripts.keys().map(String::as_str).collect()
    }

    /// The teams of an encounter, or of the default one; none if there is no such encounter.
    pub fn teams(&self, encounter: Option<&str>) -> Vec<&str> {
        let teams = self.0.encounter(encounter).map_or(&[][..], |id| &self.0.encounters[id].teams);
        teams.iter().map(|&team| self.0.words.text(team)).collect()
    }

    /// How the next turn is decided.
    pub fn scheduler(&self) -> SchedulerKind {
        self.0.scheduler.kind
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_list().entries(self.packs().iter().map(|pack| &pack.id)).finish()
    }
}

/// The name shown for an id that was given none: `flame_slash` is "Flame Slash".
pub fn title(id: &str) -> String {
    let capitalise = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    id.split('_').map(capitalise).collect::<Vec<_>>().join(" ")
}
