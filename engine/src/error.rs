//! What a host is told when a request fails.

use crate::value::Refusal;

/// Why a request was turned down. The battle is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It names something that does not exist, or holds a value that makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// It makes sense, but the rules do not allow it now.
    #[error("{0}")]
    Illegal(String),
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Invalid(refusal.into_message())
    }
}
