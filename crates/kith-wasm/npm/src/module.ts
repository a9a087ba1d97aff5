// Loads the WebAssembly, which all societies share, and turns what it throws into errors.

import load, { initSync } from "../wasm/kith.js";
import { causedBy, KithError } from "./error.js";

let isLoaded = false;
let loading: Promise<void> | undefined;
/** Set by the first trap. That may have left the module's memory in any state, so nothing may call into it again. */
let trap: { cause: unknown } | undefined;

/**
 * Loads the WebAssembly. In a browser, await this before making a society. Node needs no call, and a second one does no harm.
 *
 * @param source The file `kith-engine/kith.wasm`, if it isn't served from its place in the package.
 */
export async function init(source?: string | URL | Response | BufferSource | WebAssembly.Module): Promise<void> {
  if (isLoaded) return;
  loading ??= load({ module_or_path: source ?? new URL("../wasm/kith_bg.wasm", import.meta.url) }).then(
    () => {
      isLoaded = true;
    },
    (cause: unknown) => {
      loading = undefined;
      throw causedBy("file", "Kith's WebAssembly can't be loaded", cause);
    },
  );
  await loading;
}

export function initFrom(bytes: BufferSource): void {
  initSync({ module: bytes });
  isLoaded = true;
}

export function hasTrapped(): boolean {
  return trap !== undefined;
}

/** Runs `call`, which must do nothing but call into the WebAssembly. */
export function enter<T>(call: () => T): T {
  if (!isLoaded) throw new KithError("argument", "Kith's WebAssembly isn't loaded yet; `await init()` first");
  if (trap === undefined) {
    try {
      return call();
    } catch (cause) {
      if (typeof cause === "string") {
        const { kind, message, diagnostics } = JSON.parse(cause) as KithError;
        throw new KithError(kind, message, { diagnostics });
      }
      trap = { cause };
    }
  }
  throw causedBy("broken", "Kith has run out of memory or met a bug, and no society can be used any more", trap.cause);
}
