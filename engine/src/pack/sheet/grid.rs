//! A pack's own CSV file as a header and rows, and the names of its cells in messages.

use std::{collections::HashMap, sync::Arc};

use super::{
    in_cell,
    read::{error_value, is_error_value, too_large},
    rows::{Cell, Rows, SEPARATORS, find_header},
};
use crate::diagnostic::{Diagnostic, SourceFile, Span};

/// A CSV file, which may or may not be content.
pub struct CsvFile {
    pub source: Arc<SourceFile>,
    /// Where it is first not text.
    garbled: Option<Span>,
}

/// A header, and the rows under it that are not empty.
pub struct Grid {
    pub separator: u8,
    pub header: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
    /// The cells of the header or of the shortest row, whichever has more.
    width: usize,
}

/// Only a warning, since the file may be there for something else.
pub fn not_read(at: &Span, why: &str) -> Diagnostic {
    let warning = Diagnostic::warning("unknown-file", format!("`{}` is not read: {why}", at.file.path));
    warning.at(at.clone()).help("if that is as it should be, list it under `tables.ignore` in pack.yaml")
}

impl CsvFile {
    pub fn open(pack: &str, path: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (source, error) = SourceFile::decode(pack, path, bytes);
        match too_large(&source) {
            Some(why) => Err(not_read(&Span::word(&source, 0), &format!("it has {why}"))),
            None => Ok(Self { source, garbled: error.and_then(|error| error.span().cloned()) }),
        }
    }

    /// An encoding other than Unicode's is not guessed at: a wrong guess would garble names without a word.
    pub fn bad_encoding(&self) -> Option<Diagnostic> {
        let error = Diagnostic::error("bad-encoding", "this file is not UTF-8 text").at(self.garbled.clone()?);
        Some(error.help("save it as \"CSV UTF-8\"; Excel's plain \"CSV\" is in an encoding such as Windows-1252"))
    }

    /// The warning for a file in which no header was found.
    pub fn headless(&self, wanted: &str) -> Diagnostic {
        match &self.garbled {
            Some(at) => not_read(at, &format!("it is not UTF-8 text, and no header row with {wanted} was found")),
            None => not_read(&Span::word(&self.source, 0), &format!("it has no header row with {wanted}")),
        }
    }

    /// The rows from the first that `is_header`. Repeats of the header are left out.
    pub fn grid(&self, is_header: impl Fn(&[Cell]) -> bool) -> Option<Grid> {
        let (separator, above) = find_header(&self.source, is_header)?;
        let mut rows = Rows::new(&self.source, separator).skip(above);
        let header = rows.next()?;
        let repeats = |row: &[Cell]| row.iter().map(|cell| &cell.text).eq(header.iter().map(|cell| &cell.text));
        let rows: Vec<_> = rows.filter(|row| row.iter().any(|cell| !cell.text.is_empty()) && !repeats(row)).collect();
        let width = rows.iter().map(Vec::len).min().unwrap_or(0).max(header.len());
        Some(Grid { separator, header, rows, width })
    }
}

impl Grid {
    /// The text of a column's filled cells.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().filter_map(move |row| Some(row.get(column)?.text.as_str())).filter(|text| !text.is_empty())
    }

    /// Refuses a row whose cells may not be under their headings.
    pub fn check(&self, row: &[Cell]) -> Result<(), Diagnostic> {
        let refuse = |cell: &Cell, message| Diagnostic::error("bad-sheet", message).at(cell.span.clone());
        let spills = |cell: &&Cell| !cell.text.is_empty() || self.separator == b',' && cell.column >= self.width;
        if let Some(cell) = row.iter().find(|cell| cell.is_unclosed()) {
            Err(refuse(cell, "this quote is never closed"))
        } else if let Some(cell) = row.iter().skip(self.header.len()).find(spills) {
            let help = format!("a cell with `{}` in it needs quotes around it", char::from(self.separator));
            Err(refuse(cell, "this row has more cells than the header").help(help))
        } else if let [only] = row
            && only.text.bytes().any(|byte| SEPARATORS.contains(&byte))
        {
            Err(refuse(only, "this row is not separated as the header is"))
        } else {
            Ok(())
        }
    }
}

impl Cell {
    /// Refuses what a spreadsheet writes in place of a value.
    pub fn check(&self) -> Result<(), Diagnostic> {
        if is_error_value(&self.text) { Err(error_value(self).at(self.span.clone())) } else { Ok(()) }
    }

    pub fn is_comment(&self) -> bool {
        self.text.starts_with('#') && !is_error_value(&self.text)
    }
}

/// Names the cell in each problem that lies in one of these files, which are given with their separators.
/// Values keep only their places, so a file is read again, and only if something is wrong in it.
pub fn name_cells(files: &[(Arc<SourceFile>, u8)], problems: &mut [Diagnostic]) {
    if problems.is_empty() {
        return;
    }
    let mut known: HashMap<_, _> =
        files.iter().map(|(file, separator)| (Arc::as_ptr(file), (*separator, None))).collect();
    for problem in problems.iter_mut().filter(|problem| !problem.message().starts_with("cell ")) {
        let Some(at) = problem.span() else { continue };
        let Some((separator, cells)) = known.get_mut(&Arc::as_ptr(&at.file)) else { continue };
        let cells: &Vec<_> = cells.get_or_insert_with(|| Rows::new(&at.file, *separator).flatten().collect());
        if let Some(cell) = cells[..cells.partition_point(|cell| cell.span.range.start <= at.range.start)].last() {
            *problem = in_cell(&cell.name(), problem.clone());
        }
    }
}
