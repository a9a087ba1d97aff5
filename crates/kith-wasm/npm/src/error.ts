import type { Diagnostic } from "./answers.js";

/** Why a call failed. */
export type ErrorKind =
  /** A JavaScript value that can't be meant, such as `NaN` for an id, or a call on a disposed society. */
  | "argument"
  /** A field of a request or of the rules' description is unknown, missing or of the wrong type. */
  | "request"
  /** No character has this id. It may have been removed. */
  | "unknown_character"
  /** The rules have nothing of this name that would do here. */
  | "unknown_name"
  /** The society turned the call down for another reason, such as a number out of range. */
  | "rejected"
  /** The rules don't load. */
  | "rules"
  /** The bytes are no save, or are damaged or from a newer release. */
  | "save"
  /** A file can't be read or written. */
  | "file"
  /** The WebAssembly has trapped, for want of memory or by a bug in Kith. No society can be used any more. */
  | "broken";

/** What every failed call throws. Unless its kind is `broken`, the call has changed nothing. */
export class KithError extends Error {
  override readonly name = "KithError";
  readonly kind: ErrorKind;
  /** For the kind `rules`, each mistake with its place. The message has them as `kith check` prints them. */
  readonly diagnostics: Diagnostic[];

  /** @internal */
  constructor(kind: ErrorKind, message: string, options: ErrorOptions & { diagnostics?: Diagnostic[] } = {}) {
    super(message, options);
    this.kind = kind;
    this.diagnostics = options.diagnostics ?? [];
  }
}

/** An error that says what failed, and then what `cause` says. */
export function causedBy(kind: ErrorKind, failure: string, cause: unknown): KithError {
  return new KithError(kind, `${failure}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
}
