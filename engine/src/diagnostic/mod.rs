//! Errors and warnings about content, each with a stable name and a place.

mod reason;
mod render;
mod source;
mod suggest;

use std::{borrow::Cow, collections::HashSet, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

pub use reason::{ErrorCode, Reason, UnknownId};
pub use render::{printable, slashed};
pub use source::{SourceFile, Span};
pub use suggest::closest;

/// Whether a diagnostic stops a pack from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// One thing that is wrong with content.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    code: &'static str,
    severity: Severity,
    message: String,
    help: Option<String>,
    span: Option<Span>,
}

impl Diagnostic {
    /// An error. `code` is a stable kebab-case name.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, severity: Severity::Error, message: message.into(), help: None, span: None }
    }

    /// A warning. `code` is a stable kebab-case name.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    /// Says where.
    #[must_use]
    pub fn at(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    pub(crate) fn prefixed(self, prefix: &str) -> Self {
        Self { message: format!("{prefix}{}", self.message), ..self }
    }

    /// Adds a line of advice.
    #[must_use]
    pub fn help(self, text: impl Into<String>) -> Self {
        let help = match self.help {
            Some(earlier) => format!("{earlier}\n{}", text.into()),
            None => text.into(),
        };
        Self { help: Some(help), ..self }
    }

    /// Names the candidate that `word` is likely a misspelling of, or else all of them when they are few.
    #[must_use]
    pub fn suggest(self, word: &str, candidates: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        match suggest::advice(word, candidates) {
            Some(advice) => self.help(advice),
            None => self,
        }
    }

    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The stable name, such as `unknown-key`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// Error or warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help_text(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Where it is.
    pub fn span(&self) -> Option<&Span> {
        self.span.as_ref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

/// One thing that is wrong with content. Lines and columns count characters from 1.
#[derive(Serialize, JsonSchema)]
struct Record<'a> {
    /// The stable name, such as `unknown-key`.
    code: &'a str,
    severity: Severity,
    message: &'a str,
    help: Option<&'a str>,
    pack: Option<&'a str>,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    /// The column after the last character.
    end_column: Option<usize>,
}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let span = self.span();
        let (line, column) = span.map(Span::start).unzip();
        let (end_line, end_column) = span.map(Span::end).unzip();
        let record = Record {
            code: self.code,
            severity: self.severity,
            message: &self.message,
            help: self.help_text(),
            pack: span.map(|span| span.file.pack.as_str()),
            file: span.map(|span| span.file.path.as_str()),
            line,
            column,
            end_line,
            end_column,
        };
        record.serialize(serializer)
    }
}

impl JsonSchema for Diagnostic {
    fn schema_name() -> Cow<'static, str> {
        "Diagnostic".into()
    }
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Record::json_schema(generator)
    }
}

/// Everything that is wrong with some content.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    /// Sorts by file and position, and drops repeats: a mistake in a template is found once for each child.
    #[must_use]
    pub fn tidy(mut self) -> Self {
        let mut seen = HashSet::new();
        self.0.retain(|diagnostic| seen.insert(diagnostic.clone()));
        self.0.sort_by_cached_key(|diagnostic| diagnostic.span().map(|at| (at.file.path.clone(), at.range.start)));
        self
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}
