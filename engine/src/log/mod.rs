//! What a battle reports, and the ways to read it.

mod barring;
mod event;
mod explanation;
mod narrator;

pub use barring::*;
pub use event::*;
pub use explanation::*;
pub use narrator::*;
