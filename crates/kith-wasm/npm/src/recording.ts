import type { Host } from "../wasm/kith.js";
import { causedBy, type KithError } from "./error.js";
import { enter } from "./module.js";

/** Where a recording goes. */
export interface RecordingSink {
  /** Takes the next bytes, which are its own to keep. */
  write(bytes: Uint8Array): unknown;
  /** Is called once, when the recording has ended or failed. */
  close?(): unknown;
}

/** A recording on its way from a host to a sink. If the sink throws, the recording ends and the game goes on. */
export class Recording {
  readonly #host: Host;
  #sink: RecordingSink | undefined;
  failure: KithError | undefined;

  constructor(host: Host, sink: RecordingSink) {
    enter(() => host.request('{"request": "stream_recording"}'));
    this.#host = host;
    this.#sink = sink;
  }

  flush(): void {
    if (this.#sink !== undefined && !this.#write(this.#sink)) this.stop();
  }

  stop(): void {
    const sink = this.#sink;
    if (sink === undefined) return;
    this.#sink = undefined;
    try {
      enter(() => this.#host.request('{"request": "stop_recording"}'));
      if (this.failure === undefined) this.#write(sink);
    } finally {
      this.#attempt(() => sink.close?.());
    }
  }

  #write(sink: RecordingSink): boolean {
    const bytes = enter(() => this.#host.take_recording());
    return bytes.length === 0 || this.#attempt(() => sink.write(bytes));
  }

  #attempt(call: () => unknown): boolean {
    try {
      call();
      return true;
    } catch (cause) {
      this.failure ??= causedBy("file", "the recording can't be written", cause);
      return false;
    }
  }
}
