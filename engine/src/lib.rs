//! A rules engine for RPG combat.

mod battle;
mod diagnostic;
mod hook;
mod host;
mod ids;
mod limits;
mod log;
mod number;
mod pack;
mod replay;
mod rules;
mod save;
mod scenario;
mod script;
mod sheet;
mod simulation;
mod spec;
mod value;
mod yaml;

pub use battle::Phase;
pub use diagnostic::{Diagnostic, Diagnostics, Severity, SourceFile, Span, printable};
pub use host::*;
pub use log::{
    Cause, EndReason, Event, Happening, Line, LogLevel, Operation, Outcome, Reading, Step, Tone, explain_steps,
};
pub use pack::{Change, Location, PackInfo, Packs, Resolved, Setting, Settings};
pub use replay::{Divergence, Input, Playback, Recording, Replay, Reply, TimedInput};
pub use rules::{Clock, Rules, SchedulerKind, TimeSpan};
pub use save::{CarriedCondition, CarriedEffect, Member, Party};
pub use scenario::{Scenario, ScenarioOptions, ScenarioReport};
pub use sheet::spreadsheet;
pub use simulation::*;
pub use spec::ComparisonSpec;
pub use spec::Scope;
