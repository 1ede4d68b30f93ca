//! The one module that knows Rhai.

mod arithmetic;
pub mod sandbox;
