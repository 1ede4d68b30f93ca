//! A rules engine for RPG combat.

mod number;
mod script;
mod spec;
