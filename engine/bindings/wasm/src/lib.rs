//! The JSON protocol as a WebAssembly module. `js/index.ts` is its public face.

use turnwright::protocol;
use wasm_bindgen::prelude::wasm_bindgen;

/// Keeps rules and battles between calls.
#[wasm_bindgen]
#[derive(Default)]
pub struct Server(protocol::Server);

#[wasm_bindgen]
impl Server {
    /// A server that holds nothing yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers one JSON request with one line of JSON.
    pub fn handle(&mut self, request: &str) -> String {
        self.0.handle(request.as_bytes())
    }
}
