//! The one module that knows Rhai.

mod arithmetic;
pub mod header;
mod outline;
pub mod sandbox;
