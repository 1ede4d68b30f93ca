//! All that players read, by key: to export it, and to check translations of it.

mod check;
mod export;
mod keys;
mod phrases;

pub use check::{check, requested};
