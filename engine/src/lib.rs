//! A rules engine for RPG combat.

mod diagnostic;
mod number;
mod pack;
mod script;
mod sheet;
mod spec;
mod yaml;

pub use diagnostic::{Diagnostic, Diagnostics, Severity, SourceFile, Span};
pub use pack::{Change, Location, PackInfo, Packs, Resolved, Setting, Settings};
