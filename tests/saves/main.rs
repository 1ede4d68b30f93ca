//! Saves, hot reload, carry-over and replays, on the small pack in `fixtures/quest`.

mod damaged;
mod format_1;
mod nothing_lost;
mod parties;
mod patched;
mod renames;
mod replays;
mod round_trip;
mod support;
