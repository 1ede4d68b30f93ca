//! Saves, hot reload and carry-over: a battle written down by name, and read back under rules that may have changed.

mod capture;
mod carry_over;
pub mod envelope;
mod format;
mod instances;
mod journey;
mod names;
mod party;
mod renames;
mod restore;
mod values;

pub use format::{ContentStamp, Saved};
pub use party::{CarriedCondition, CarriedEffect, Member, Party};
