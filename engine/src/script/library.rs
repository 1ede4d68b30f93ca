//! The functions in packs' `lib` folders. A script is compiled with those that it calls written after it, so that all
//! that runs or checks a script treats them as its own.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::syntax::{Offset, Syntax};
use crate::diagnostic::{Diagnostic, SourceFile, Span};

/// By name, the text of each function, one for each number of parameters.
#[derive(Clone, Debug, Default)]
pub struct Library(IndexMap<String, Vec<Span>>);

/// A script or a formula, and after it the shared functions that it needs.
#[derive(Debug)]
pub struct Joined {
    pub text: String,
    /// Where each function starts in `text`, and where it is written.
    functions: Vec<(Offset, Span)>,
}

/// Each name that stands before a bracket, and whether it is being defined there.
pub fn calls(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.match_indices('(').map(|(at, _)| {
        let before = text[..at].trim_end().trim_end_matches('!');
        let rest = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        (&before[rest.len()..], rest.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next() == Some("fn"))
    })
}

impl Library {
    /// Adds a file's functions, in place of an earlier pack's of the same names. Returns its mistakes.
    pub fn add(&mut self, file: &Arc<SourceFile>, syntax: &Syntax) -> Vec<Diagnostic> {
        let misplaced = |at| {
            let error = Diagnostic::error("top-level-statement", "a file in `lib` holds only `fn`");
            error.at(Span::word(file, at)).help("write a constant as a function: `fn width() { 8 }`")
        };
        let mut problems: Vec<_> = syntax.statements.iter().map(|statement| misplaced(statement.at)).collect();
        let mut functions: Vec<_> = syntax.functions.iter().collect();
        functions.sort_by_key(|function| function.at);
        let start = |at: Offset| {
            let before = file.text[..at].rfind("fn").map_or("", |keyword| &file.text[..keyword]);
            before.trim_end().strip_suffix("private").unwrap_or(before).len()
        };
        for (index, function) in functions.iter().enumerate() {
            let (name, at) = (&function.name, Span::word(file, function.at));
            let end = functions.get(index + 1).map_or(file.text.len(), |next| start(next.at));
            let known = self.0.entry(name.clone()).or_default();
            known.retain(|earlier| earlier.file.pack == file.pack);
            if let Some(earlier) = known.iter().find(|earlier| earlier.file.path != file.path) {
                problems.push(
                    Diagnostic::error("duplicate-id", format!("`{name}` is already defined, at {earlier}")).at(at),
                );
            } else if name.starts_with("on_") || name.starts_with("modify_") {
                let error = Diagnostic::error("reserved-name", format!("`{name}` would be taken for a hook"));
                problems.push(error.at(at).help("a hook belongs in an effect, and can call a shared function"));
            } else {
                known.push(Span { file: file.clone(), range: start(function.at)..end });
            }
        }
        problems
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.values().flatten().map(Span::text)
    }

    /// `None` if `own` calls no shared function. One that it defines itself comes first.
    pub fn join(&self, own: &str) -> Option<Arc<Joined>> {
        self.0.first()?;
        let defined: Vec<_> = calls(own).filter(|(_, defines)| *defines).map(|(name, _)| name).collect();
        let wanted = |text| {
            calls(text).filter(|(name, _)| !defined.contains(name)).filter_map(|(name, _)| self.0.get_index_of(name))
        };
        let (mut needed, mut next): (IndexSet<_>, _) = (wanted(own).collect(), 0);
        // The semicolon ends a formula's last expression, and leaves it its value.
        let mut joined = Joined { text: format!("{own}\n;\n"), functions: Vec::new() };
        while let Some(&index) = needed.get_index(next) {
            for function in &self.0[index] {
                needed.extend(wanted(function.text()));
                joined.functions.push((joined.text.len(), function.clone()));
                joined.text.extend([function.text(), "\n"]);
            }
            next += 1;
        }
        (next > 0).then(|| joined.into())
    }
}

impl Joined {
    /// Where a byte of the text is written, if it is a shared function's.
    pub fn shared_place(&self, at: Offset) -> Option<Span> {
        let (start, function) = self.functions.iter().rfind(|(start, _)| *start <= at)?;
        Some(Span::word(&function.file, (function.range.start + at - start).min(function.range.end)))
    }
}
