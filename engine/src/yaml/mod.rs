//! YAML as a tree in which every value knows where it was written.

mod events;
mod limits;
mod locate;
mod node;
mod parse;
mod read;
mod read_error;
#[cfg(test)]
mod tests;

pub use limits::{MAX_DEPTH, MAX_FILE_BYTES};
pub use locate::Place;
pub use node::{Entries, Node, Value};
pub use parse::{parse, parse_lossy};
