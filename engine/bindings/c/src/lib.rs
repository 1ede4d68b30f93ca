//! The JSON protocol behind a C interface. The comments on public items become those of `include/turnwright.h`.

#![deny(clippy::undocumented_unsafe_blocks)]

use std::{
    ffi::{CStr, CString, c_char},
    sync::{Mutex, PoisonError},
};

use engine::protocol::{Server, bad_request};

/// Keeps rules and battles between calls. Any thread may call it; calls on one engine take turns.
pub struct Turnwright(Mutex<Server>);

/// Makes an engine. It is never NULL, and is yours to give to `turnwright_free`.
#[unsafe(no_mangle)]
pub extern "C" fn turnwright_new() -> *mut Turnwright {
    Box::into_raw(Box::new(Turnwright(Mutex::default())))
}

/// Frees an engine with all its rules and battles. Its replies stay valid.
///
/// # Safety
/// `engine` is NULL, or came from `turnwright_new` and is in use nowhere, now or later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn turnwright_free(engine: *mut Turnwright) {
    if !engine.is_null() {
        // SAFETY: the caller hands back the box that `turnwright_new` made.
        drop(unsafe { Box::from_raw(engine) });
    }
}

/// Answers one JSON request with one line of JSON, in UTF-8. `request` stays yours.
/// The reply is never NULL, and is yours to give to `turnwright_free_reply`.
/// A NULL argument, a bad request and a bug in the engine each give an error reply.
///
/// # Safety
/// `engine` is NULL or a live engine. `request` is NULL or ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn turnwright_call(engine: *mut Turnwright, request: *const c_char) -> *mut c_char {
    // SAFETY: the caller promises a live engine or null.
    let reply = match unsafe { engine.as_ref() } {
        None => bad_request("the engine is NULL"),
        Some(_) if request.is_null() => bad_request("the request is NULL"),
        Some(Turnwright(server)) => {
            // SAFETY: it is not null, and the caller promises its final zero.
            let request = unsafe { CStr::from_ptr(request) };
            server.lock().unwrap_or_else(PoisonError::into_inner).handle(request.to_bytes())
        }
    };
    // JSON writes a zero byte as `\u0000`, so this cannot fail.
    CString::new(reply).unwrap_or_default().into_raw()
}

/// Frees a reply. Never use `free` on one.
///
/// # Safety
/// `reply` is NULL, or came from `turnwright_call`, is unchanged and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn turnwright_free_reply(reply: *mut c_char) {
    if !reply.is_null() {
        // SAFETY: the caller hands back the string that `turnwright_call` made.
        drop(unsafe { CString::from_raw(reply) });
    }
}
