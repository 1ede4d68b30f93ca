//! Running a hook or formula: from its trace where there is one, and otherwise through Rhai.

mod answers;
mod atom;
mod call;
mod compile;
mod convert;
pub mod failure;
mod flow;
mod interpret;
mod replay;
pub mod resolve;
mod trace;
mod veil;

pub use atom::Atom;
pub use replay::Scripts;
