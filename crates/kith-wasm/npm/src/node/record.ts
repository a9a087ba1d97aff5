import { closeSync, openSync, writeFileSync } from "node:fs";
import { causedBy } from "../error.js";
import type { Society } from "../society.js";
import { pathOf } from "./folders.js";

/**
 * Streams a recording to a file, which it overwrites, for `kith watch --follow` or `kith replay`.
 * {@link Society.stopRecording} and {@link Society.dispose} end it.
 *
 * If a write fails, the recording ends with a warning on the process, and the game goes on.
 */
export function recordTo(society: Society, file: string | URL): void {
  const path = pathOf(file, "file");
  const failure = `can't write \`${path}\``;
  try {
    closeSync(openSync(path, "a"));
  } catch (cause) {
    throw causedBy("file", failure, cause);
  }
  // The file is emptied at the first write, because until then an earlier recording may be writing its end there.
  let descriptor: number | undefined;
  society.streamRecording({
    write(bytes) {
      try {
        writeFileSync((descriptor ??= openSync(path, "w")), bytes);
      } catch (cause) {
        process.emitWarning(causedBy("file", `the recording has ended, as Kith ${failure}`, cause));
        throw cause;
      }
    },
    close() {
      if (descriptor !== undefined) closeSync(descriptor);
    },
  });
}
