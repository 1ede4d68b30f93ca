//! The battle as a host drives it, on the public API and the bundled packs.

mod commands;
mod interruptions;
mod look_ahead;
mod real_time;
mod support;
