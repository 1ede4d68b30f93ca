//! The language: Rhai in a sandbox, with one kind of number. It knows nothing of packs or battles.

pub mod adapt;
pub mod arithmetic;
pub mod builtins;
pub mod header;
pub mod intrinsics;
pub mod library;
pub mod lists;
pub mod lower;
pub mod meter;
pub mod operators;
mod outline;
mod ranges;
pub mod sandbox;
pub mod stack;
pub mod syntax;
pub mod syntax_error;

pub use arithmetic::NUMBER_FUNCTIONS;

pub type RhaiResult<T> = Result<T, Box<rhai::EvalAltResult>>;
