//! The one module that knows Rhai.

mod adapt;
mod answers;
pub mod api;
mod arithmetic;
mod atom;
mod call;
pub mod check;
mod compile;
mod convert;
mod failure;
mod flow;
pub mod header;
mod interpret;
mod intrinsics;
mod lists;
mod lower;
mod meter;
#[cfg(test)]
mod one_number;
mod operators;
mod outline;
mod ranges;
mod replay;
mod resolve;
pub mod sandbox;
pub mod stack;
pub mod syntax;
mod trace;
mod types;
mod veil;

pub use arithmetic::NUMBER_FUNCTIONS;
pub use atom::Atom;
pub use replay::Scripts;
pub use types::{Parameter, Type};
