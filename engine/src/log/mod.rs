//! What a battle reports, and the ways to read it.

mod barring;
mod event;
mod explanation;
mod names;
mod narrator;
mod wording;

pub use barring::*;
pub use event::*;
pub use explanation::*;
pub use narrator::*;
pub use wording::{Say, placeholders};
