//! CSV text as rows of cells.

use std::{ops::Range, sync::Arc};

use crate::diagnostic::{SourceFile, Span};

pub const SEPARATORS: [u8; 4] = *b",;\t|";
/// Rows of titles and notes that may stand above the header.
const MAX_ROWS_ABOVE: usize = 100;

/// The separator with which some row has several cells and `is_header`, and the number of rows above that.
pub fn find_header(file: &Arc<SourceFile>, is_header: impl Fn(&[Cell]) -> bool) -> Option<(u8, usize)> {
    let fits = |row: Vec<Cell>| row.iter().filter(|cell| !cell.text.is_empty()).count() > 1 && is_header(&row);
    let above = |separator| Rows::new(file, separator).take(MAX_ROWS_ABOVE).position(fits);
    SEPARATORS.into_iter().find_map(|separator| Some((separator, above(separator)?)))
}

pub struct Cell {
    pub text: String,
    pub span: Span,
    /// From 1, as a spreadsheet shows it.
    row: usize,
    /// From 0.
    pub column: usize,
}

impl Cell {
    /// Whether its opening quote has swallowed the lines after it.
    pub fn is_unclosed(&self) -> bool {
        self.text.contains('\n') && !self.span.text().trim_end().ends_with('"')
    }

    pub fn name(&self) -> String {
        let mut letters = String::new();
        let mut rest = self.column + 1;
        while rest > 0 {
            letters.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        format!("{letters}{}", self.row)
    }
}

/// Rows of cells that know their places. `csv` gives no position for a field, so this drives its core.
pub struct Rows<'a> {
    file: &'a Arc<SourceFile>,
    reader: csv_core::Reader,
    offset: usize,
    row: usize,
}

impl<'a> Rows<'a> {
    pub fn new(file: &'a Arc<SourceFile>, separator: u8) -> Self {
        // A spreadsheet takes this line as a hint, and does not count it as a row.
        let hint = file.text.split_inclusive('\n').next().filter(|line| line.starts_with("sep="));
        let reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
        Self { file, reader, offset: hint.map_or(0, str::len), row: 0 }
    }

    /// The next field's text and bytes, and whether it ends its row.
    fn field(&mut self) -> Option<(String, Range<usize>, bool)> {
        let (start, mut text, mut buffer) = (self.offset, Vec::new(), [0; 256]);
        loop {
            let input = &self.file.text.as_bytes()[self.offset..];
            let (outcome, read, written) = self.reader.read_field(input, &mut buffer);
            self.offset += read;
            text.extend_from_slice(&buffer[..written]);
            match outcome {
                csv_core::ReadFieldResult::End => return None,
                csv_core::ReadFieldResult::Field { record_end } => {
                    let end = if input.is_empty() { self.offset } else { self.offset.saturating_sub(1).max(start) };
                    return Some((String::from_utf8_lossy(&text).into_owned(), start..end, record_end));
                }
                _ => {}
            }
        }
    }
}

impl Iterator for Rows<'_> {
    type Item = Vec<Cell>;

    fn next(&mut self) -> Option<Vec<Cell>> {
        // The reader would skip empty lines, but a spreadsheet counts them.
        let empty = self.file.text.as_bytes()[self.offset..].iter().take_while(|&&byte| byte == b'\n').count();
        self.offset += empty;
        self.row += empty + 1;
        let mut cells = Vec::new();
        loop {
            let (text, range, is_last) = self.field()?;
            // An apostrophe in front keeps a cell as text.
            let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
            let text = text.strip_prefix('\'').unwrap_or(text).to_owned();
            cells.push(Cell {
                text,
                span: Span { file: self.file.clone(), range },
                row: self.row,
                column: cells.len(),
            });
            if is_last {
                return Some(cells);
            }
        }
    }
}
