import type { Diagnostic, Failure, FailureKind, Protocol } from "../generated/protocol.js";
import { Server } from "../generated/turnwright.js";

export type * from "../generated/protocol.js";
export { default as init } from "../generated/turnwright.js";

export type Method = keyof Protocol["methods"];
export type Params<M extends Method> = Protocol["methods"][M]["params"];
export type Result<M extends Method> = Protocol["methods"][M]["result"];
export type Statistics = Result<"simulate">;

/** A request that the engine turned down. It has changed nothing. */
export class TurnwrightError extends Error {
  override readonly name = "TurnwrightError";
  readonly kind: FailureKind;
  /** For the kinds `invalid` and `illegal`, the cause for a program to match on. */
  readonly code: Failure["code"];
  /** For the code `unknown_id`, what was not found. */
  readonly unknown: Failure["unknown"];
  /** For the kind `content`, each mistake with its place. */
  readonly diagnostics: Diagnostic[];

  constructor(failure: Failure) {
    super(failure.message);
    this.kind = failure.kind;
    this.code = failure.code;
    this.unknown = failure.unknown;
    this.diagnostics = failure.diagnostics ?? [];
  }
}

/** Left alone, `JSON.stringify` would send `null`, which means "use the default". */
function finite(key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new TurnwrightError({ kind: "bad_request", message: `\`${key}\` is ${value}, which JSON cannot hold` });
  }
  return value;
}

/** Keeps rules and battles between calls. Await `init` before making the first. */
export class Turnwright {
  readonly #server = new Server();

  /** Calls a method of the protocol, and returns its result or throws a {@link TurnwrightError}. */
  call<M extends Method>(method: M, params: Params<M>): Result<M> {
    const reply: { result: Result<M> } | { error: Failure } = JSON.parse(
      this.send(JSON.stringify({ method, params }, finite)),
    );
    if ("error" in reply) throw new TurnwrightError(reply.error);
    return reply.result;
  }

  /** Answers one JSON request with one line of JSON. */
  send(request: string): string {
    return this.#server.handle(request);
  }

  /** Frees all its rules and battles now, without waiting for the garbage collector. */
  free(): void {
    this.#server.free();
  }
}
