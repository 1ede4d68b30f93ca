//! One JSON protocol over the whole API, for programs in other languages.
//!
//! `turnwright serve`, the C library and the WebAssembly module each pass messages to a [`Server`].
//!
//! ```
//! let mut server = turnwright::protocol::Server::new();
//! let reply = server.handle(br#"{"id": 7, "method": "load", "params": {"packs": [{"built_in": "skirmish"}]}}"#);
//! assert!(reply.starts_with(r#"{"id":7,"result":{"rules":"rules-1","#));
//! ```

mod battles;
mod content;
mod handles;
mod message;
mod methods;
mod questions;
mod saves;
mod schema;
mod seed;
mod trials;

use std::panic::{AssertUnwindSafe, catch_unwind};

use message::{Failure, FailureKind, Request, reply};
pub use schema::schema;

use crate::script::stack::with_stack;

/// The longest request, in bytes.
pub const MAX_REQUEST_BYTES: usize = 16 << 20;

/// Answers requests, and keeps the rules and battles that they name.
#[derive(Debug, Default)]
pub struct Server {
    handles: handles::Handles,
}

impl Server {
    /// A server that holds nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers one request with one line of JSON, whatever the bytes are. A request that fails changes nothing.
    pub fn handle(&mut self, request: &[u8]) -> String {
        let request = match Request::read(request) {
            Ok(request) => request,
            Err(failure) => return reply::<()>(None, Err(failure)),
        };
        // Methods store what they change only as their last step, so nothing is left half done.
        catch_unwind(AssertUnwindSafe(|| with_stack(|| methods::answer(&mut self.handles, &request)))).unwrap_or_else(
            |_| {
                let failure =
                    Failure::new(FailureKind::Internal, "the engine failed on this request; please report it");
                reply::<()>(request.id.as_ref(), Err(failure))
            },
        )
    }
}

/// The reply to a call that a binding could not turn into a request.
pub fn bad_request(message: &str) -> String {
    reply::<()>(None, Err(Failure::new(FailureKind::BadRequest, message)))
}
