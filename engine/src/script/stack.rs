//! Keeps Rhai's recursion from overflowing the stack, which would end the host's process.

use std::cell::Cell;

use rhai::AST;

use super::sandbox::MAX_CALL_DEPTH;

const KIB: usize = 1024;
/// Enough to parse or check any script, to run a usual one, and for the engine's own work up to the next script.
const USUAL: usize = if cfg!(debug_assertions) { 1536 } else { 768 } * KIB;
/// What Rhai takes for one level of an expression, with room to spare.
const LEVEL: usize = if cfg!(debug_assertions) { 24 } else { 4 } * KIB;
/// Node and Chromium's main thread run out at about 1.4 times this.
const WASM_BUDGET: usize = 1024 * KIB;

/// The stack that a script may take if its deepest expression recurses as far as it can.
pub fn needed_by(ast: &AST) -> usize {
    let mut nesting = 0;
    ast.walk(&mut |path| {
        nesting = nesting.max(path.len());
        true
    });
    USUAL.max((nesting + 2) * (MAX_CALL_DEPTH + 1) * LEVEL)
}

/// Runs `job` with the usual room, however deep the caller is.
pub fn with_stack<T>(job: impl FnOnce() -> T) -> T {
    with_room(USUAL, job)
}

/// Runs `job` with `bytes` of stack, on a new one if need be.
#[cfg(not(target_family = "wasm"))]
pub fn with_room<T>(bytes: usize, job: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(bytes, bytes + 16 * KIB * KIB, job)
}

#[cfg(target_family = "wasm")]
pub fn with_room<T>(_: usize, job: impl FnOnce() -> T) -> T {
    job()
}

/// WebAssembly's calls also fill the JavaScript engine's stack, which can be neither grown nor seen.
/// The module's own stack fills in step with it, so that is watched instead.
#[inline]
pub fn is_spent() -> bool {
    thread_local!(static TOP: Cell<usize> = const { Cell::new(0) });
    cfg!(target_family = "wasm") && {
        let marker = 0u8;
        let here = std::ptr::from_ref(&marker).addr();
        TOP.set(TOP.get().max(here));
        TOP.get() - here > WASM_BUDGET
    }
}
