//! The rules of play. [`Runner`] joins a battle's data with its rules and a thread's scratch space; each file here adds
//! one subject's methods to it.

mod action;
mod ai;
pub mod api;
mod asking;
mod budget;
mod charging;

mod conditions;
mod container;
mod damage;
mod dice;
mod dispatch;
mod ending;
mod equipment;
mod falling;
mod fault;
mod flow;
mod frames;
mod growth;
mod handler;
mod hit;
pub mod hook_event;
mod instance;
mod journey;
mod kept;

mod machine;
mod menu;
mod modifier;

mod options;
mod pools;
mod profiler;

mod removal;
mod report;
mod reserve;
mod roster;
pub mod run;
mod scheduler;
mod scratch;
mod search;
mod settle;
mod short_list;
#[cfg(test)]
mod shortcut_tests;
mod state;
mod stats;
mod steps;
mod storage;
mod tally;
mod targeting;
mod turn;

use std::sync::Arc;

pub use action::Manner;

pub use asking::{OpenQuestion, Rehearsal};
pub use container::Attempt;
pub use damage::DamageOrHealing;
pub use dice::{Die, Loading, Luck, Mark, Trial};
pub use flow::{Horizon, Progress};
pub use hook_event::{Details, HookEvent};
pub use instance::*;
pub use journey::Journey;
pub use kept::free_unused_traces;
pub use menu::{Bar, Offer};
pub use modifier::ModifierKind;
pub use profiler::Profiler;
pub use report::{Why, unit_key};
pub use scratch::*;
pub use search::{TeamAis, Weighed, ai_of_team};
pub use short_list::ShortList;
pub use state::*;
pub use tally::*;

use crate::rules::RuleTables;

/// A battle in play. It holds its parts by value, so that they can be handed to the interpreter and back.
pub struct Runner<'r> {
    pub rules: &'r RuleTables,
    pub shared_rules: &'r Arc<RuleTables>,
    pub state: State,
    pub scratch: Scratch,
}

/// `condition`, with the code that it guards moved out of line. A turn's usual path only just fits the processor's cache.
#[inline(always)]
fn rarely(condition: bool) -> bool {
    if condition {
        std::hint::cold_path();
    }
    condition
}
