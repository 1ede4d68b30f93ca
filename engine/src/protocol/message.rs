//! The envelope around requests and replies.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value as Json;

use super::{MAX_REQUEST_BYTES, seed::MAX_EXACT};
use crate::{Diagnostic, Diagnostics, Error, ErrorCode, Reason, UnknownId};

/// A request whose params have yet to be read.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a request: an object with `method` and `params`")]
#[schemars(description = "A call of one method.")]
pub struct Request {
    /// Any value. The reply repeats it.
    pub id: Option<Json>,
    /// The method's name.
    pub method: String,
    /// The method's params. Default: none.
    #[schemars(with = "Option<serde_json::Map<String, Json>>")]
    pub params: Option<Json>,
}

impl Request {
    pub fn read(bytes: &[u8]) -> Result<Self, Failure> {
        let bad = |message| Failure::new(FailureKind::BadRequest, message);
        if bytes.len() > MAX_REQUEST_BYTES {
            return Err(bad(format!("a request is at most {} MiB", MAX_REQUEST_BYTES >> 20)));
        }
        let text = str::from_utf8(bytes).map_err(|error| bad(format!("a request is UTF-8 text: {error}")))?;
        // .NET's writers begin a stream with a byte order mark.
        let text = text.trim_start_matches('\u{feff}');
        serde_json::from_str(text).map_err(|error| bad(error.to_string()))
    }
}

/// Reads params, or an input, as the protocol does: `1400.0` is a whole number, since some hosts have only floats.
pub fn read<P: DeserializeOwned>(mut params: Json) -> Result<P, Failure> {
    make_whole(&mut params);
    serde_path_to_error::deserialize(params).map_err(|error| {
        let place = if error.path().iter().next().is_some() { format!(".{}", error.path()) } else { String::new() };
        Failure::new(FailureKind::BadRequest, format!("params{place}: {}", error.inner()))
    })
}

fn make_whole(value: &mut Json) {
    match value {
        Json::Number(number) => {
            let exact = |float: &f64| number.is_f64() && float.fract() == 0.0 && float.abs() <= MAX_EXACT as f64;
            if let Some(float) = number.as_f64().filter(exact) {
                *number = (float as i64).into();
            }
        }
        Json::Array(items) => items.iter_mut().for_each(make_whole),
        Json::Object(entries) => entries.values_mut().for_each(make_whole),
        _ => {}
    }
}

/// The form that a method's result is wanted in.
pub trait Writer {
    type Written;

    fn write(self, result: impl Serialize) -> Result<Self::Written, Failure>;
}

/// As a reply's text, with the request's `id`.
pub struct AsReply<'a>(pub Option<&'a Json>);

impl Writer for AsReply<'_> {
    type Written = String;

    fn write(self, result: impl Serialize) -> Result<String, Failure> {
        Ok(reply(self.0, Ok(result)))
    }
}

pub struct AsValue;

impl Writer for AsValue {
    type Written = Json;

    fn write(self, result: impl Serialize) -> Result<Json, Failure> {
        serde_json::to_value(result).map_err(|error| Failure::new(FailureKind::Internal, error.to_string()))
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
#[non_exhaustive]
pub struct Failure {
    /// What kind of thing went wrong.
    pub kind: FailureKind,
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
    pub diagnostics: Vec<Diagnostic>,
}

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
    /// One with no code.
    pub fn new(kind: FailureKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), code: None, unknown: None, diagnostics: Vec::new() }
    }

    pub(super) fn invalid(reason: Reason) -> Self {
        Error::Invalid(reason).into()
    }

    pub(super) fn limit(message: impl Into<String>) -> Self {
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
