//! The one module that knows Rhai.

pub mod api;
mod arithmetic;
mod call;
mod convert;
mod functions;
pub mod header;
mod interpret;
mod outline;
mod resolve;
pub mod sandbox;
mod trace;
mod types;

pub use functions::Functions;
pub use trace::Scripts;
pub use types::{Parameter, Type};
