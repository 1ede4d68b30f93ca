//! Why a request was turned down, for a person and for a program.

use std::{fmt, ops::Deref};

use schemars::JsonSchema;
use serde::Serialize;

/// What was wrong with a request. A message may be reworded, but its code stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// It names something that does not exist.
    UnknownId,
    /// The unit is not waiting for a command, or the battle for an answer.
    NotWaiting,
    /// The unit cannot use the skill now.
    Barred,
    /// The skill needs a target, or another one.
    BadTarget,
    /// The skill needs an option, or another one; or the answer is none of the choices.
    BadOption,
    /// Nothing can change the battle until its question has been answered.
    QuestionOpen,
    /// It is not a save or a replay, is the other of the two, or has been damaged.
    BadFile,
    /// The save or replay is from a newer Turnwright.
    NewerFormat,
    /// The save, battle or party cannot go on under these rules.
    RulesDiffer,
    /// A size or a count is outside its limits.
    Limit,
    /// Any other value that makes no sense.
    BadValue,
    /// The battle is not over, or no battle of a sequence follows it.
    NoNextBattle,
    /// The battle is not being recorded.
    NotRecorded,
    /// The battle follows a replay, which takes nothing else.
    Playback,
}

impl ErrorCode {
    pub(crate) fn because(self, message: impl Into<String>) -> Reason {
        Reason { code: self, message: message.into(), unknown: None }
    }
}

/// A name that names nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UnknownId {
    /// What it should have named, such as `unit`, `skill` or `team`.
    pub kind: String,
    /// The name as given.
    pub name: String,
}

/// The message of an `Error`, which carries its code. It reads and compares as its text.
#[derive(Clone, Debug)]
pub struct Reason {
    pub(crate) code: ErrorCode,
    pub(crate) message: String,
    pub(crate) unknown: Option<UnknownId>,
}

impl Reason {
    pub(crate) fn unknown(kind: &str, name: impl ToString, message: String) -> Self {
        let unknown = Some(UnknownId { kind: kind.to_owned(), name: name.to_string() });
        Self { code: ErrorCode::UnknownId, message, unknown }
    }
}

impl<T: Into<String>> From<T> for Reason {
    fn from(message: T) -> Self {
        ErrorCode::BadValue.because(message)
    }
}

impl Deref for Reason {
    type Target = String;

    fn deref(&self) -> &String {
        &self.message
    }
}

impl AsRef<str> for Reason {
    fn as_ref(&self) -> &str {
        &self.message
    }
}

impl<T: AsRef<str> + ?Sized> PartialEq<T> for Reason {
    fn eq(&self, other: &T) -> bool {
        self.message == other.as_ref()
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.message.fmt(f)
    }
}
