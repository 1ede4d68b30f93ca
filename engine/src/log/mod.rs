//! What a battle reports, and the ways to read it.

mod event;
mod explanation;
mod narrator;

pub use event::*;
pub use explanation::*;
pub use narrator::*;
