//! Replays: what the host did to a battle, and a checksum of each turn's events to tell whether it goes the same way.

mod checksums;
mod input;
mod playback;
mod recording;
mod spellings;

use std::{io, path::Path};

pub use input::{Input, Reply};
pub use playback::{Divergence, Playback};
pub use recording::Recording;
use serde::{Deserialize, Serialize};

use crate::{
    error::Error,
    host::Setup,
    limits,
    pack::{Location, Packs},
    rules::Rules,
    save::{
        ContentStamp, Saved,
        envelope::{self, FileKind},
    },
};

/// Raise it with each release that changes how some battle goes, so that a replay can say why it no longer plays.
const ENGINE_RULES: u32 = 1;

/// A battle that can be played again. [`Recording::replay`] makes one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    content: ContentStamp,
    /// The revision of the engine's own rules; 0 in files that do not say.
    #[serde(default)]
    engine_rules: u32,
    /// The packs that were asked for.
    packs: Vec<RecordedPack>,
    /// What sheets and single values changed, each as `path=value`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    set: Vec<String>,
    start: Start,
    inputs: Vec<TimedInput>,
    /// The places in `inputs` of the advances that handed control back with work still to do, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cut_short: Vec<usize>,
    /// One for each turn since the start, and first one for what came before any; and so for each later battle of
    /// a sequence.
    checksums: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RecordedPack {
    id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    folder: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Start {
    Setup(Box<Setup>),
    Save(Box<Saved>),
}

/// An input, and when it was given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimedInput {
    /// Turns begun in the battle that it was given to.
    pub turn: u32,
    /// Ticks since the start: seconds under the gauge, finished rounds under rounds.
    pub tick: f64,
    /// What the host did.
    pub input: Input,
}

impl Replay {
    /// The size of the largest file that [`Replay::parse`] takes.
    pub const MAX_BYTES: usize = limits::SAVE_BYTES;

    fn new(rules: &Rules, start: Start) -> Self {
        let packs = rules.packs().iter().filter(|pack| pack.named).map(|pack| RecordedPack {
            id: pack.id.clone(),
            folder: if let Location::Folder(path) = &pack.location { Some(path.display().to_string()) } else { None },
        });
        Self {
            content: ContentStamp::of(rules),
            engine_rules: ENGINE_RULES,
            packs: packs.collect(),
            set: rules.source().changes.iter().map(|change| format!("{}={}", change.path, change.new)).collect(),
            start,
            inputs: Vec::new(),
            cut_short: Vec::new(),
            checksums: Vec::new(),
        }
    }

    /// The replay as a file's text.
    #[must_use]
    pub fn to_json(&self) -> String {
        envelope::seal(FileKind::Replay, self)
    }

    /// Writes it to a file. Whatever goes wrong, the file is either as it was or complete.
    pub fn save_to(&self, path: impl AsRef<Path>) -> io::Result<()> {
        envelope::write(path.as_ref(), &self.to_json())
    }

    /// Reads what [`Replay::to_json`] wrote.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        envelope::open(FileKind::Replay, bytes)
    }

    /// How the battle began, unless the replay starts in the middle of one.
    pub fn setup(&self) -> Option<&Setup> {
        if let Start::Setup(setup) = &self.start { Some(setup) } else { None }
    }

    /// What the host did, in order. Frames in a row are one input.
    pub fn inputs(&self) -> &[TimedInput] {
        &self.inputs
    }

    /// The packs that it was recorded with, and the values that were laid over them.
    /// Each is looked for among the packs offered, then in its folder, and then by its id.
    pub fn packs(&self) -> Packs {
        let packs =
            self.packs.iter().fold(Packs::new(), |packs, pack| packs.add_recorded(&pack.id, pack.folder.as_deref()));
        self.set.iter().fold(packs, Packs::set)
    }

    /// Whether `rules` are the very content that it was recorded with.
    pub fn same_content(&self, rules: &Rules) -> bool {
        self.content.matches(rules)
    }

    /// Whether the engine that recorded it had the same rules of play as this one.
    pub fn same_engine_rules(&self) -> bool {
        self.engine_rules == ENGINE_RULES
    }
}
