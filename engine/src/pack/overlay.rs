//! Values tried for one run, from a sheet or from `--set`.

use std::{fmt, sync::Arc};

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    edit::{Action, Edit},
    layers::Layers,
    path::{Path, Trail},
    sheet::{self, Field, Notation},
};
use crate::{
    diagnostic::{Diagnostic, SourceFile, Span, printable},
    yaml::{self, Node, Place, Value},
};

const SET: &str = "--set";

#[derive(Clone, Debug)]
pub enum Overlay {
    Sheet { name: String, bytes: Vec<u8> },
    Set(String),
}

/// A value that a sheet or `--set` changed.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Change {
    /// The value's path.
    pub path: String,
    /// What it was, if it was set.
    pub old: Option<serde_json::Value>,
    /// What it is now.
    pub new: serde_json::Value,
    /// The sheet's name, or `--set`.
    pub source: String,
    /// The sheet's cell, such as `B7`.
    pub cell: Option<String>,
}

impl Change {
    pub(super) fn new(path: &Path, old: Option<&Node>, new: &Node, trial: &Trial) -> Self {
        let json = |node: &Node| serde_json::to_value(node).unwrap_or_default();
        let (source, cell) = (new.file().pack.clone(), trial.cells.as_ref().map(|cells| cells.value.clone()));
        Self { path: path.to_string(), old: old.map(json), new: json(new), source, cell }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let old = self.old.as_ref().map_or("unset".to_owned(), ToString::to_string);
        let cell = self.cell.as_ref().map_or(String::new(), |cell| format!(" {cell}"));
        f.write_str(&printable(&format!("{}: {old} -> {} ({}{cell})", self.path, self.new, self.source)))
    }
}

/// Where a typed value came from, which decides how it is read.
#[derive(Clone, Debug)]
pub struct Trial {
    cells: Option<sheet::CellNames>,
    notation: Notation,
}

impl Trial {
    pub fn name_cell(&self, error: Diagnostic) -> Diagnostic {
        match &self.cells {
            Some(cells) if error.span().is_some() => sheet::in_cell(&cells.value, error),
            Some(cells) => sheet::in_cell(&cells.path, error),
            None => error,
        }
    }

    /// What `typed` means at the end of `trail`, or `None` if that is the value already.
    pub fn value(&self, typed: &Node, trail: &Trail) -> Result<Option<Node>, Diagnostic> {
        let path = trail.path.join(trail.rest);
        let field = Field { path: &path, current: trail.rest.is_empty().then_some(trail.node) };
        let text = typed.as_str().unwrap_or_default();
        let new = if self.cells.is_none() && text.starts_with(['[', '{', '"', '\'']) {
            let file = Arc::new(SourceFile { pack: SET.to_owned(), path: SET.to_owned(), text: text.to_owned() });
            yaml::parse(&file).map_err(|mut errors| errors.swap_remove(0))?
        } else {
            let value = field.read(text, self.notation, self.cells.is_none());
            typed.with(value.map_err(|error| error.at(typed.span()))?)
        };
        let unchanged =
            field.current.map_or(field.default().is_some_and(|n| new.as_f64() == Some(n)), |old| *old == new);
        Ok((!unchanged).then_some(new))
    }
}

impl Layers {
    pub(super) fn overlay(&mut self, overlay: &Overlay) {
        let mut errors = Vec::new();
        let edit = |path, node, cells, notation| Edit {
            action: Action::Try(Trial { cells, notation }),
            path,
            node,
            number: 0,
        };
        match overlay {
            Overlay::Sheet { name, bytes } => {
                for entry in sheet::read(name, bytes, &mut errors) {
                    self.edit(edit(entry.path, entry.typed, Some(entry.cells), entry.notation));
                }
            }
            Overlay::Set(assignment) => match split_assignment(assignment) {
                Ok((path, typed)) => self.edit(edit(path, typed, None, Notation::Point)),
                Err(error) => errors.push(error),
            },
        }
        self.diagnostics.append(&mut errors);
    }
}

fn split_assignment(assignment: &str) -> Result<(Path, Node), Diagnostic> {
    let file = Arc::new(SourceFile { pack: SET.to_owned(), path: SET.to_owned(), text: assignment.to_owned() });
    let span = |range| Span { file: file.clone(), range };
    // An `=` inside a quoted part of the path leaves that part unclosed.
    let mut splits = assignment.match_indices('=').take(64).map(|(at, _)| (at, Path::parse(&assignment[..at])));
    match splits.find_map(|(at, path)| Some((at, path.ok()?))) {
        Some((at, path)) if !assignment[at + 1..].trim().is_empty() => {
            let place = Place::known(span(0..at), span(at + 1..assignment.len()));
            Ok((path, Node::new(Value::Text(assignment[at + 1..].trim().into()), place)))
        }
        _ => Err(Diagnostic::error("bad-path", "expected `path=value`")
            .at(span(0..assignment.len()))
            .help("write it like `units.golem.stats.atk=50`")),
    }
}
