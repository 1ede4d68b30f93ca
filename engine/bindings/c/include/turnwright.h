/* Turnwright: a rules engine for RPG combat. Requests and replies are described in docs/protocol.md. */

#ifndef TURNWRIGHT_H
#define TURNWRIGHT_H

/* Generated from src/lib.rs by `cargo run -p generate --example generate header`. */

/**
 * Keeps rules and battles between calls. Any thread may call it; calls on one engine take turns.
 */
typedef struct Turnwright Turnwright;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Makes an engine. It is never NULL, and is yours to give to `turnwright_free`.
 */
Turnwright *turnwright_new(void);

/**
 * Frees an engine with all its rules and battles. Its replies stay valid.
 *
 * # Safety
 * `engine` is NULL, or came from `turnwright_new` and is in use nowhere, now or later.
 */
void turnwright_free(Turnwright *engine);

/**
 * Answers one JSON request with one line of JSON, in UTF-8. `request` stays yours.
 * The reply is never NULL, and is yours to give to `turnwright_free_reply`.
 * A NULL argument, a bad request and a bug in the engine each give an error reply.
 *
 * # Safety
 * `engine` is NULL or a live engine. `request` is NULL or ends in a zero byte.
 */
char *turnwright_call(Turnwright *engine, const char *request);

/**
 * Frees a reply. Never use `free` on one.
 *
 * # Safety
 * `reply` is NULL, or came from `turnwright_call`, is unchanged and is not used again.
 */
void turnwright_free_reply(char *reply);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TURNWRIGHT_H */
