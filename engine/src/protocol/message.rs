//! The envelope around requests and replies.

use schemars::JsonSchema;
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::Value as Json;

use super::MAX_REQUEST_BYTES;
use crate::{Diagnostic, Diagnostics, Error, ErrorCode, Reason, UnknownId};

/// A request whose params have yet to be read.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a request: an object with `method` and `params`")]
#[schemars(description = "A call of one method.")]
pub struct Request<'a> {
    /// Any value. The reply repeats it.
    pub id: Option<Json>,
    /// The method's name.
    pub method: String,
    /// The method's params. Default: none.
    #[schemars(with = "Option<serde_json::Map<String, Json>>")]
    params: Option<IgnoredAny>,
    #[serde(skip)]
    text: &'a str,
}

impl<'a> Request<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Failure> {
        let bad = |message| Failure::new(FailureKind::BadRequest, message);
        if bytes.len() > MAX_REQUEST_BYTES {
            return Err(bad(format!("a request is at most {} MiB", MAX_REQUEST_BYTES >> 20)));
        }
        let text = str::from_utf8(bytes).map_err(|error| bad(format!("a request is UTF-8 text: {error}")))?;
        // .NET's writers begin a stream with a byte order mark.
        let text = text.trim_start_matches('\u{feff}');
        let request = serde_json::from_str(text).map_err(|error| bad(error.to_string()))?;
        Ok(Self { text, ..request })
    }

    /// Reads the text again, now that the method says what shape to expect.
    pub fn params<P: DeserializeOwned>(&self) -> Result<P, Failure> {
        #[derive(Deserialize)]
        struct Typed<P> {
            params: P,
        }
        let text = if self.params.is_some() { self.text } else { r#"{"params":{}}"# };
        let typed = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text));
        typed.map(|Typed { params }| params).map_err(|error| Failure::new(FailureKind::BadRequest, error.to_string()))
    }
}

/// The answer to a request: a `result` or an `error`.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Response")]
pub struct Response<'a, T> {
    /// The request's `id`, if it had one and could be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Json>,
    #[serde(flatten)]
    answer: Answer<T>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Answer<T> {
    Result(T),
    Error(Failure),
}

pub fn reply<T: Serialize>(id: Option<&Json>, answer: Result<T, Failure>) -> String {
    let answer = answer.map_or_else(Answer::Error, Answer::Result);
    serde_json::to_string(&Response { id, answer })
        .unwrap_or_else(|error| reply::<()>(id, Err(Failure::new(FailureKind::Internal, error.to_string()))))
}

/// Why a request failed. It has changed nothing.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Failure {
    kind: FailureKind,
    /// The cause, in words.
    pub message: String,
    /// For `invalid` and `illegal`, the cause for a program to match on.
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<ErrorCode>,
    /// For the code `unknown_id`, what was not found.
    #[serde(skip_serializing_if = "Option::is_none")]
    unknown: Option<UnknownId>,
    /// For `content`, each mistake with its place.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    diagnostics: Vec<Diagnostic>,
}

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    /// The message is not JSON, or does not fit the schema.
    BadRequest,
    /// It names something that does not exist, or holds a value that makes no sense.
    Invalid,
    /// It makes sense, but the rules do not allow it now.
    Illegal,
    /// The packs have mistakes.
    Content,
    /// A bug in the engine.
    Internal,
}

impl Failure {
    pub fn new(kind: FailureKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), code: None, unknown: None, diagnostics: Vec::new() }
    }

    pub fn invalid(reason: Reason) -> Self {
        Error::Invalid(reason).into()
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::invalid(ErrorCode::Limit.because(message))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let kind = if matches!(error, Error::Illegal(_)) { FailureKind::Illegal } else { FailureKind::Invalid };
        Self { code: Some(error.code()), unknown: error.unknown().cloned(), ..Self::new(kind, error.to_string()) }
    }
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        let failure = Self::new(FailureKind::Content, diagnostics.to_string());
        Self { diagnostics: diagnostics.0, ..failure }
    }
}
