//! Reads `text/LANG.csv`. Translations lie beside the document, so that they do not alter its hash.

use std::{collections::BTreeMap, sync::Arc};

use indexmap::IndexMap;

use super::{
    Resolved,
    find::Pack,
    layers::Layers,
    sheet::{Cell, CsvFile, MAX_ERRORS},
};
use crate::diagnostic::{Diagnostic, Span};

/// The heading of the column of keys.
pub const KEY: &str = "key";
/// The heading of the column of translations.
pub const TEXT: &str = "text";

/// One row of a translation.
#[derive(Clone, Debug)]
pub struct Translated {
    pub text: String,
    pub key_at: Span,
    pub text_at: Span,
}

/// One language's rows, by key.
pub type Translation = IndexMap<String, Translated>;
/// Translations by [`language_tag`].
pub type Texts = BTreeMap<String, Arc<Translation>>;

/// A language's name in one spelling: `pt-br` and `pt_BR.UTF-8` are `pt_BR`, and `zh-hant` is `zh_Hant`.
pub fn language_tag(written: &str) -> String {
    let name = written.trim().split(['.', '@']).next().unwrap_or_default().to_ascii_lowercase();
    let part = |(index, part): (usize, &str)| match (index, part.len()) {
        (1.., 2) => part.to_ascii_uppercase(),
        (1.., 4) if part.is_ascii() => part[..1].to_ascii_uppercase() + &part[1..],
        _ => part.to_owned(),
    };
    name.split(['_', '-']).enumerate().map(part).collect::<Vec<_>>().join("_")
}

impl Resolved {
    /// The rows of the packs that were asked for, with their keys.
    pub(crate) fn own_translations(&self) -> impl Iterator<Item = (&String, &Translated)> {
        let is_own = |row: &Translated| self.packs.iter().any(|pack| pack.named && pack.id == row.key_at.file.pack);
        self.texts.values().flat_map(|translation| translation.iter()).filter(move |(_, row)| is_own(row))
    }
}

impl Layers {
    /// Adds one file's rows, in place of earlier packs' rows for the same keys.
    pub(super) fn add_text(&mut self, pack: &Pack, path: &str, language: &str) {
        if pack.manifest.spec.tables.ignore.iter().any(|ignored| ignored == path) {
            return;
        }
        let file = match CsvFile::open(pack.id(), &pack.shown(path), &pack.files[path]) {
            Ok(file) => file,
            Err(warning) => return self.diagnostics.push(warning),
        };
        let find = |row: &[Cell], name| row.iter().position(|cell| cell.text.eq_ignore_ascii_case(name));
        let columns = |row: &[Cell]| find(row, KEY).zip(find(row, TEXT));
        let grid = file.grid(|row| columns(row).is_some());
        let Some(((keys, texts), grid)) = grid.and_then(|grid| Some((columns(&grid.header)?, grid))) else {
            return self.diagnostics.push(file.headless("`key` and `text`"));
        };
        if grid.column(keys).next().is_some() && !grid.column(keys).any(looks_like_key) {
            let why = "none of its keys is like `units.knight.name`";
            return self.diagnostics.push(super::sheet::not_read(&grid.header[keys].span, why));
        }
        self.csv_files.push((file.source.clone(), grid.separator));
        let mut problems = Vec::from_iter(file.bad_encoding());
        let translation = Arc::make_mut(self.texts.entry(language_tag(language)).or_default());
        for row in grid.rows.iter().filter(|row| !row.get(keys).is_some_and(Cell::is_comment)) {
            let outcome = grid.check(row).and_then(|()| match (row.get(keys), row.get(texts)) {
                (Some(key), Some(text)) if !text.text.is_empty() => add_row(translation, key, text),
                _ => Ok(()),
            });
            problems.extend(outcome.err().filter(|_| problems.len() < MAX_ERRORS));
        }
        self.diagnostics.append(&mut problems);
    }
}

/// The first parts of keys. A game may keep its own strings in a file like ours, under other keys.
pub const TEXT_SECTIONS: [&str; 14] = [
    "units",
    "skills",
    "items",
    "effects",
    "encounters",
    "pools",
    "stats",
    "elements",
    "teams",
    "outcomes",
    "phrases",
    "log",
    "time",
    "barred",
];

fn looks_like_key(key: &str) -> bool {
    key.split_once('.').is_some_and(|(section, _)| {
        TEXT_SECTIONS.contains(&section) || crate::diagnostic::closest(section, TEXT_SECTIONS).is_some()
    })
}

fn add_row(translation: &mut Translation, key: &Cell, text: &Cell) -> Result<(), Diagnostic> {
    key.check().and_then(|()| text.check())?;
    if key.text.is_empty() {
        return Err(Diagnostic::error("bad-sheet", "this text has no key in its row").at(text.span.clone()));
    }
    let row = Translated { text: text.text.clone(), key_at: key.span.clone(), text_at: text.span.clone() };
    match translation.insert(key.text.clone(), row) {
        Some(earlier) if earlier.key_at.file.pack == key.span.file.pack && earlier.text != text.text => {
            let message = format!("`{}` already has another text, at {}", key.text, earlier.key_at);
            Err(Diagnostic::error("duplicate-key", message).at(key.span.clone()))
        }
        _ => Ok(()),
    }
}
