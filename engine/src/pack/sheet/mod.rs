//! A pack's numbers as CSV, and back.

mod field;
mod number;
mod read;
mod rows;
mod write;

pub use field::Field;
pub use number::Notation;
pub use read::{CellNames, in_cell, read};
pub use write::spreadsheet;

/// The heading of the column of paths. The first row that has it is the header.
const PATH: &str = "path";
/// The heading of the values at those paths. Any other heading is a key under them.
const VALUE: &str = "value";
/// The heading of a column that only informs.
const PACK: &str = "pack";
