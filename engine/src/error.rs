//! What a host is told when a request fails.

use crate::{
    diagnostic::{ErrorCode, Reason, UnknownId},
    value::Refusal,
};

/// Why a request was turned down. The battle is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It names something that does not exist, or holds a value that makes no sense.
    #[error("{0}")]
    Invalid(Reason),
    /// It makes sense, but the rules do not allow it now.
    #[error("{0}")]
    Illegal(Reason),
}

impl Error {
    fn reason(&self) -> &Reason {
        let (Self::Invalid(reason) | Self::Illegal(reason)) = self;
        reason
    }

    /// What was wrong, for a program to match on.
    pub fn code(&self) -> ErrorCode {
        self.reason().code
    }

    /// With [`ErrorCode::UnknownId`], what was not found.
    pub fn unknown(&self) -> Option<&UnknownId> {
        self.reason().unknown.as_ref()
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Invalid(*refusal.0)
    }
}
