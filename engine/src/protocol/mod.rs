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
mod hosted;
mod message;
mod methods;
mod names;
mod questions;
mod saves;
mod schema;
mod seed;
mod trials;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use hosted::{Hosted, Sentence};
use message::{AsReply, AsValue, Request, Writer, reply};
pub use message::{Failure, FailureKind, read};
pub use schema::schema;
use serde_json::{Value as Json, json};

use crate::{Rules, script::stack::with_stack};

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
        let (id, params) = (request.id.as_ref(), request.params.unwrap_or_else(|| json!({})));
        self.answer(&request.method, params, AsReply(id)).unwrap_or_else(|failure| reply::<()>(id, Err(failure)))
    }

    /// Calls a method with no text in between, for a binding whose language has values of its own.
    pub fn call(&mut self, method: &str, params: Json) -> Result<Json, Failure> {
        self.answer(method, params, AsValue)
    }

    fn answer<W: Writer>(&mut self, method: &str, params: Json, writer: W) -> Result<W::Written, Failure> {
        let answer = || with_stack(|| methods::answer(&mut self.handles, method, params, writer));
        let bug = |_| Err(Failure::new(FailureKind::Internal, "the engine failed on this request; please report it"));
        catch_unwind(AssertUnwindSafe(answer)).unwrap_or_else(bug)
    }

    /// Gives a handle to rules that were loaded some other way.
    pub fn keep_rules(&mut self, rules: Rules) -> String {
        self.handles.keep_rules(rules)
    }

    /// The battle that a handle names, for a binding that moves it on and hands out its events itself.
    pub fn hosted(&mut self, battle: &str) -> Result<&mut Hosted, Failure> {
        self.handles.hosted_mut(battle)
    }
}

/// The reply to a call that a binding could not turn into a request.
pub fn bad_request(message: &str) -> String {
    reply::<()>(None, Err(Failure::new(FailureKind::BadRequest, message)))
}
