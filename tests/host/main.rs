//! The battle as a host drives it, on the public API and the bundled packs.

mod commands;
mod frequencies;
mod games;
mod interruptions;
mod limits;
mod look_ahead;
mod odds;
mod real_time;
mod search;
mod support;
mod ties;
