//! Methods that take a battle out of the process, or from one set of rules to another.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Failure, MAX_REQUEST_BYTES,
    battles::Started,
    handles::Handles,
    hosted::{Hosted, Mode},
    methods::Method,
};
use crate::{Battle, LogLevel, Replay};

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
        able_to_come_back(handles.battle(&self.battle)?.save(), "save", "a `restore`")
    }
}

/// Refuses text that is too long for the request that opens it.
fn able_to_come_back(text: String, what: &str, opener: &str) -> Result<String, Failure> {
    /// For the rest of that request.
    const WRAPPING: usize = 1 << 10;
    // As a client that escapes everything but ASCII would send it back.
    let escaped = |letter: char| {
        if letter.is_ascii() { 1 + usize::from("\"\\".contains(letter)) } else { 6 * letter.len_utf16() }
    };
    if text.chars().map(escaped).sum::<usize>() + WRAPPING > MAX_REQUEST_BYTES {
        let limit = MAX_REQUEST_BYTES >> 20;
        return Err(Failure::limit(format!("this battle's {what} would not fit in {opener} request of {limit} MiB")));
    }
    Ok(text)
}

/// Opens a save, under rules that may have been patched since.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Restore {
    /// The rules' handle.
    rules: String,
    /// What `save` gave.
    save: String,
    /// Keeps what is done to the battle from here on, for `replay`.
    #[serde(default)]
    record: bool,
}

impl Method for Restore {
    type Result = Started;

    fn run(self, handles: &mut Handles) -> Result<Started, Failure> {
        let (battle, notes) = Battle::restore(handles.rules(&self.rules)?, self.save.as_bytes())?;
        Ok(Started { battle: handles.keep_battle(Hosted::new(Mode::of(battle, self.record))), notes })
    }
}

/// Gives a recorded battle's replay so far, as text to store. It is sealed with a checksum, so keep it as it is.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplayOf {
    /// The battle's handle.
    battle: String,
}

impl Method for ReplayOf {
    type Result = String;

    fn run(self, handles: &mut Handles) -> Result<String, Failure> {
        able_to_come_back(handles.hosted(&self.battle)?.replay()?.to_json(), "replay", "an `open_replay`")
    }
}

/// Starts a battle that follows a replay, and needs no commands.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OpenReplay {
    /// The rules' handle.
    rules: String,
    /// What `replay` gave.
    replay: String,
    /// With `explained`, events have the steps of their calculations. A replay always gives its events.
    log: Option<LogLevel>,
}

impl Method for OpenReplay {
    type Result = Started;

    fn run(self, handles: &mut Handles) -> Result<Started, Failure> {
        let (rules, explain) = (handles.rules(&self.rules)?, self.log == Some(LogLevel::Explained));
        let playback = Replay::parse(self.replay.as_bytes())?.into_playback(rules, explain)?;
        let battle = handles.keep_battle(Hosted::new(Mode::Playback(playback.into(), Vec::new())));
        Ok(Started { battle, notes: Vec::new() })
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
        Ok(handles.hosted_mut(&self.battle)?.reload(&rules)?)
    }
}
