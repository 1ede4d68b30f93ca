//! Finds the table in a CSV file, and the path and text of each of its cells.

use std::collections::HashMap;

use super::{
    Notation, PACK, PATH, VALUE, number,
    rows::{Cell, Rows, SEPARATORS, find_header},
};
use crate::{
    diagnostic::{Diagnostic, SourceFile, Span, closest},
    pack::path::Path,
    yaml::{MAX_FILE_BYTES, Node, Place, Value},
};

const NOTES: [&str; 4] = ["note", "notes", "comment", "comments"];
const MAX_CELLS: usize = 3_000_000;
pub const MAX_ERRORS: usize = 1_000;

/// A value typed for a path.
pub struct Entry {
    pub path: Path,
    pub typed: Node,
    pub cells: CellNames,
    pub notation: Notation,
}

/// The cells that hold a path and its value, such as `A7` and `B7`.
#[derive(Clone, Debug)]
pub struct CellNames {
    pub path: String,
    pub value: String,
}

pub fn in_cell(cell: &str, error: Diagnostic) -> Diagnostic {
    error.prefixed(&format!("cell {cell}: "))
}

pub fn read(name: &str, bytes: &[u8], errors: &mut Vec<Diagnostic>) -> Vec<Entry> {
    if bytes.len() > 4 * MAX_FILE_BYTES {
        errors.push(Diagnostic::error(
            "too-large",
            format!("`{name}` is larger than {} MiB", (4 * MAX_FILE_BYTES) >> 20),
        ));
        return Vec::new();
    }
    // Bytes in another encoding do no harm in a title or a note, and in a path or a number they are reported there.
    let (file, _) = SourceFile::decode(name, name, bytes);
    let start = Span::word(&file, 0);
    if let Some(why) = too_large(&file) {
        errors.push(Diagnostic::error("too-large", format!("this sheet has {why}")).at(start));
        return Vec::new();
    }
    let is_header = |row: &[Cell]| row.iter().any(|cell| cell.text.eq_ignore_ascii_case(PATH));
    let Some((separator, above)) = find_header(&file, is_header) else {
        let error = Diagnostic::error("bad-sheet", format!("this sheet has no header row with `{PATH}` and `{VALUE}`"));
        let help = if bytes.starts_with(b"PK") { "save the workbook as CSV" } else { "start from `turnwright export`" };
        errors.push(error.at(start).help(help));
        return Vec::new();
    };
    let mut sheet = Sheet { columns: Vec::new(), entries: Vec::new(), seen: HashMap::new(), errors };
    for row in Rows::new(&file, separator).skip(above) {
        if sheet.errors.len() > MAX_ERRORS {
            let message = format!("this sheet has more than {MAX_ERRORS} mistakes; the rest is not read");
            sheet.refuse(&row[0], Diagnostic::error("bad-sheet", message));
            break;
        } else if sheet.starts_a_table(&row) {
            sheet.header(&row);
        } else {
            sheet.row(&row, separator);
        }
    }
    let notation = number::notation(sheet.entries.iter().filter_map(|entry| entry.typed.as_str()), separator);
    sheet.entries.into_iter().map(|entry| Entry { notation, ..entry }).collect()
}

/// What a file has too much of, if anything.
pub(super) fn too_large(file: &SourceFile) -> Option<String> {
    let marks = file.text.bytes().filter(|&byte| SEPARATORS.contains(&byte) || byte == b'\n').count();
    (marks > MAX_CELLS).then(|| format!("more than {MAX_CELLS} cells"))
}

/// Whether a heading marks its column as the designer's own.
pub fn is_note(heading: &str) -> bool {
    heading.starts_with('#') || NOTES.contains(&heading.to_ascii_lowercase().as_str())
}

/// What a spreadsheet writes where a formula failed, in any language: `#REF!`, `#NAME?`, `#BEZUG!`, `#N/A`.
pub(super) fn is_error_value(text: &str) -> bool {
    let Some(word) = text.strip_prefix('#').filter(|word| word.contains(char::is_uppercase)) else { return false };
    let is_not_available = word == "NV" || word.chars().count() == 3 && word.contains('/');
    !word.contains(|c: char| c.is_lowercase() || c.is_whitespace()) && (word.ends_with(['!', '?']) || is_not_available)
}

pub(super) fn error_value(cell: &Cell) -> Diagnostic {
    Diagnostic::error("bad-sheet", format!("`{}` is what a spreadsheet writes when a formula fails", cell.text))
        .help("mend the formula in this cell, and save the sheet again")
}

#[derive(PartialEq)]
enum Column {
    Path,
    Value,
    Key(String),
    Pack,
    Note,
    Unnamed,
}

struct Sheet<'a> {
    columns: Vec<Column>,
    entries: Vec<Entry>,
    /// The index of each path's entry.
    seen: HashMap<Path, usize>,
    errors: &'a mut Vec<Diagnostic>,
}

impl Sheet<'_> {
    /// Whether this is the first header, or another under it.
    fn starts_a_table(&self, row: &[Cell]) -> bool {
        let mut cells = row.iter().zip(&self.columns);
        self.columns.is_empty()
            || cells.any(|(cell, column)| *column == Column::Path && cell.text.eq_ignore_ascii_case(PATH))
    }

    fn header(&mut self, row: &[Cell]) {
        // Beside a column of values, the other columns are the designer's own.
        let is_list = row.iter().any(|cell| cell.text.eq_ignore_ascii_case(VALUE));
        self.columns.clear();
        for cell in row {
            let column = match cell.text.to_ascii_lowercase().as_str() {
                "" => Column::Unnamed,
                PATH => Column::Path,
                VALUE => Column::Value,
                PACK => Column::Pack,
                other if NOTES.contains(&other) => Column::Note,
                _ if !is_list && is_error_value(&cell.text) => {
                    self.refuse(cell, error_value(cell));
                    Column::Note
                }
                other if is_list || other.starts_with('#') => Column::Note,
                other if closest(other, [VALUE]).is_some() && other.starts_with("val") => {
                    self.refuse(cell, Diagnostic::error("bad-sheet", "unknown heading").suggest(other, [VALUE]));
                    Column::Note
                }
                _ => Column::Key(cell.text.clone()),
            };
            if matches!(column, Column::Path | Column::Value) && self.columns.contains(&column) {
                self.refuse(cell, Diagnostic::error("bad-sheet", format!("a second column is headed `{}`", cell.text)));
            }
            self.columns.push(column);
        }
    }

    fn row(&mut self, row: &[Cell], separator: u8) {
        let column = |cell: &Cell| self.columns.get(cell.column).unwrap_or(&Column::Unnamed);
        let filled = || row.iter().filter(|cell| !cell.text.is_empty());
        let values: Vec<_> = filled()
            .filter_map(|cell| match column(cell) {
                Column::Value => Some((cell, None)),
                Column::Key(key) => Some((cell, Some(key.clone()))),
                _ => None,
            })
            .collect();
        let path_cell = filled().find(|cell| *column(cell) == Column::Path);
        if path_cell
            .is_some_and(|cell| cell.text.starts_with('#') && (values.is_empty() || !is_error_value(&cell.text)))
        {
            return;
        }
        if let Some(cell) =
            path_cell.iter().chain(values.iter().map(|(cell, _)| cell)).find(|cell| is_error_value(&cell.text))
        {
            return self.refuse(cell, error_value(cell));
        }
        // An unquoted `0,5` shifts the rest of its row to the right.
        let overflow = filled().find(|cell| cell.column >= self.columns.len());
        let split_number = values.iter().filter_map(|(cell, _)| row.get(cell.column + 1)).find(|next| {
            let is_digits = next.text.trim_end_matches('%').parse::<u64>().is_ok();
            let is_spare = matches!(column(next), Column::Unnamed | Column::Pack) || row.len() > self.columns.len();
            separator == b',' && is_digits && is_spare
        });
        if let Some(cell) = split_number.or(overflow).filter(|_| !values.is_empty()) {
            let error = Diagnostic::error("bad-sheet", "this row has more cells than the header");
            return self
                .refuse(cell, error.help("a number with a comma in it needs quotes around it, or a decimal point"));
        }
        if let Some(cell) = filled().find(|cell| cell.is_unclosed()) {
            return self.refuse(cell, Diagnostic::error("bad-sheet", "this quote is never closed"));
        }
        let Some(path_cell) = path_cell else {
            if let Some((cell, _)) = values.first() {
                self.refuse(cell, Diagnostic::error("bad-sheet", "this value has no path in its row"));
            }
            return;
        };
        if values.is_empty() {
            return self.row_without_values(path_cell);
        }
        match Path::parse(&path_cell.text) {
            Ok(path) => values.into_iter().for_each(|(cell, key)| self.add(path.join(key.as_slice()), path_cell, cell)),
            Err(error) => self.refuse(path_cell, error),
        }
    }

    /// Such a row is a subheading, unless its text looks like a path.
    fn row_without_values(&mut self, path_cell: &Cell) {
        let text = &path_cell.text;
        if !text.split_once('.').is_some_and(|(start, _)| start.bytes().all(|byte| byte.is_ascii_lowercase())) {
            return;
        }
        if text.bytes().any(|byte| SEPARATORS.contains(&byte)) {
            self.refuse(path_cell, Diagnostic::error("bad-sheet", "this row is not separated as the header is"));
        } else if self.columns.contains(&Column::Value) {
            self.refuse(
                path_cell,
                Diagnostic::warning("empty-cell", format!("`{text}` has no value, so it stays as it is")),
            );
        }
    }

    fn add(&mut self, path: Path, path_cell: &Cell, cell: &Cell) {
        let first = *self.seen.entry(path.clone()).or_insert(self.entries.len());
        match self.entries.get(first) {
            Some(first) if first.typed.as_str() == Some(&cell.text) => {}
            Some(first) => {
                let message = format!("`{path}` already has another value, in cell {}", first.cells.value);
                self.refuse(cell, Diagnostic::error("duplicate-key", message));
            }
            None => self.entries.push(Entry {
                path,
                typed: Node::new(
                    Value::Text(cell.text.as_str().into()),
                    Place::known(path_cell.span.clone(), cell.span.clone()),
                ),
                cells: CellNames { path: path_cell.name(), value: cell.name() },
                notation: Notation::Unknown,
            }),
        }
    }

    fn refuse(&mut self, cell: &Cell, error: Diagnostic) {
        self.errors.push(in_cell(&cell.name(), error).at(cell.span.clone()));
    }
}
