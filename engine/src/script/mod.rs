//! The one module that knows Rhai.

mod arithmetic;
pub mod header;
pub mod sandbox;
