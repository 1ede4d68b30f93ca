//! A pack's numbers as CSV, and back.

mod field;
mod grid;
pub mod number;
mod read;
mod rows;
mod write;

pub use field::Field;
pub use grid::{CsvFile, Grid, name_cells, not_read};
pub use number::Notation;
pub use read::{CellNames, MAX_ERRORS, in_cell, is_note, read};
pub use rows::Cell;
pub use write::{prose_sheet, spreadsheet};

/// The heading of the column of paths. The first row that has it is the header.
pub const PATH: &str = "path";
/// The heading of the values at those paths. Any other heading is a key under them.
pub const VALUE: &str = "value";
/// The heading of a column that only informs.
const PACK: &str = "pack";
