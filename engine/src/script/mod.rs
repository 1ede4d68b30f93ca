//! The one module that knows Rhai.

pub mod api;
mod arithmetic;
mod call;
pub mod check;
mod convert;
pub mod header;
mod interpret;
mod lower;
mod meter;
mod outline;
mod resolve;
pub mod sandbox;
pub mod stack;
pub mod syntax;
mod trace;
mod types;

pub use arithmetic::NUMBER_FUNCTIONS;
pub use trace::Scripts;
pub use types::{Parameter, Type};
