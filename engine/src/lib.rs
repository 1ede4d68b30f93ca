//! A rules engine for RPG combat. Status effects are Rhai scripts, and rules, skills and units are YAML.
//!
//! [`Packs`] load into [`Rules`], which are immutable and shared. A [`Battle`] is plain data that never waits: it runs
//! until it needs a command, and reports what happened as [`Event`]s.
//!
//! ```
#![doc = include_str!("../examples/game_loop.rs")]
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Load packs from folders, from memory or an archive, or built in | [`Packs`], [`Archive`] |
//! | Move a battle on | [`Battle::advance`], [`Battle::advance_by`] in real time, [`Battle::step`] to animate |
//! | Offer and give commands | [`Battle::pending`], [`Battle::commands`], [`Battle::submit`] |
//! | Look ahead | [`Battle::preview`], [`Battle::forecast`], or clone the battle |
//! | Have the AI search, or give a hint | [`Setup::ai`], [`Battle::hint`], [`Battle::reseed`] |
//! | Draw the screen | [`Battle::view`], [`Battle::take_events`], [`Rules::narrate`], [`Rules::explain`] |
//! | Speak another language | [`Rules::in_language`], [`Battle::set_language`], [`Rules::export_text`] |
//! | Act from outside the rules | [`Battle::apply`], [`Battle::remove`], [`Battle::set_input`] |
//! | Save, patch and carry on | [`Battle::save`], [`Battle::restore`], [`Battle::reload`], [`Battle::party`] |
//! | Play a sequence of battles | [`Battle::sequence`], [`Battle::next_battle`], [`Battle::next_battle_with`] |
//! | Record and replay | [`Recording`], [`Replay`] |
//! | Test and balance content | [`Rules::scenarios`], [`Simulation`] |
//! | Serve another language | [`protocol`] |
//!
//! The default feature `cli` builds the `turnwright` program. A game turns it off with `default-features = false`.

mod authoring;
mod battle;
mod check;
mod diagnostic;
mod error;
mod hook;
mod host;
mod ids;
mod limits;
mod link;
mod log;
mod moment;
mod number;
mod pack;
pub mod protocol;
mod replay;
mod rules;
mod save;
mod scenario;
mod script;
mod simulation;
mod spec;
mod text;
mod types;
mod value;
mod words;
mod yaml;

pub use authoring::{PackFile, reference, schemas, starter_pack};
pub use battle::Phase;
pub use diagnostic::{
    Diagnostic, Diagnostics, ErrorCode, Reason, Severity, SourceFile, Span, UnknownId, printable, slashed,
};
pub use error::Error;
pub use host::*;
pub use log::{
    BarCode, Barring, Cause, EndReason, Event, Happening, Line, LogLevel, Operation, Outcome, Reading, Step, Tone,
    explain_steps, show_json,
};
pub use moment::Moment;
pub use pack::{
    Archive, Change, Location, PackInfo, Packs, Resolved, Setting, Settings, is_reserved_on_windows, sheet::spreadsheet,
};
pub use replay::{Divergence, Input, Playback, Recording, Replay, Reply, TimedInput};
pub use rules::{Clock, Rules, SchedulerKind, TimeSpan};
pub use save::{CarriedCondition, CarriedEffect, Member, Party};
pub use scenario::{Scenario, ScenarioOptions, ScenarioReport, Survey};
pub use simulation::*;
pub use spec::{Ai, ComparisonSpec, Effort, Scope};
