//! Methods that take a battle out of the process, or from one set of rules to another.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Failure, MAX_REQUEST_BYTES, battles::Started, handles::Handles, methods::Method};
use crate::Battle;

/// Gives a battle as text to store. It is sealed with a checksum, so keep it as it is.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Save {
    /// The battle's handle.
    battle: String,
}

impl Method for Save {
    type Result = String;

    fn run(self, handles: &mut Handles) -> Result<String, Failure> {
        /// For the rest of a `restore` request.
        const WRAPPING: usize = 1 << 10;
        let save = handles.battle(&self.battle)?.save();
        // As a client that escapes everything but ASCII would send it back.
        let escaped = |letter: char| {
            if letter.is_ascii() { 1 + usize::from("\"\\".contains(letter)) } else { 6 * letter.len_utf16() }
        };
        if save.chars().map(escaped).sum::<usize>() + WRAPPING > MAX_REQUEST_BYTES {
            let limit = MAX_REQUEST_BYTES >> 20;
            return Err(Failure::limit(format!(
                "this battle's save would not fit in a `restore` request of {limit} MiB"
            )));
        }
        Ok(save)
    }
}

/// Opens a save, under rules that may have been patched since.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Restore {
    /// The rules' handle.
    rules: String,
    /// What `save` gave.
    save: String,
}

impl Method for Restore {
    type Result = Started;

    fn run(self, handles: &mut Handles) -> Result<Started, Failure> {
        let (battle, notes) = Battle::restore(handles.rules(&self.rules)?, self.save.as_bytes())?;
        Ok(Started { battle: handles.keep_battle(battle), notes })
    }
}

/// Goes on with a battle under other rules, and lists what had to be dropped or changed.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reload {
    /// The battle's handle.
    battle: String,
    /// The new rules' handle.
    rules: String,
}

impl Method for Reload {
    type Result = Vec<String>;

    fn run(self, handles: &mut Handles) -> Result<Vec<String>, Failure> {
        let rules = handles.rules(&self.rules)?.clone();
        handles.change(&self.battle, |kept| Ok(kept.battle.reload(&rules)?))
    }
}
