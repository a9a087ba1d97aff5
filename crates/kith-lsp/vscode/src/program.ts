// Finds the `kith` program, and says what is wrong if it can't serve an editor.

import { execFile, type ExecFileException } from "node:child_process";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import which from "which";

const INSTALL = '"cargo install --locked --path crates/kith-cli"';
const TIMEOUT_MS = 20_000;
const WRONG_USAGE = 2;

/** What the setting `kith.path` stands for: a name to look for on the PATH, or an absolute path. */
export function expand(setting: string, workspace: string | undefined): string {
  // Windows' "Copy as path" puts quotes around a path.
  const name = setting.trim().replace(/^"(.*)"$/, "$1") || "kith";
  if (!/[\\/]/.test(name)) return name;
  const start = workspace ?? homedir();
  return path.resolve(start, name.replace(/^~(?=[\\/])/, homedir).replace("${workspaceFolder}", "."));
}

/** The full path of a `kith` that has a language server. Otherwise it throws an error that is meant for the user. */
export async function findProgram(name: string): Promise<string> {
  const program = await which(name, { nothrow: true });
  if (program === null) {
    throw new Error(
      name === "kith"
        ? `The kith program isn't installed, or isn't on the PATH. Run ${INSTALL} in a clone of Kith, or set kith.path to where it is.`
        : `The setting kith.path names ${name}, but there is no program there.`,
    );
  }
  try {
    await promisify(execFile)(program, ["lsp", "--help"], { timeout: TIMEOUT_MS });
  } catch (cause) {
    const { code, killed, message } = cause as ExecFileException;
    throw new Error(
      code === WRONG_USAGE
        ? `${program} is too old to have a language server. Update your clone of Kith, and run ${INSTALL} there.`
        : `${program} doesn't work as Kith: ${killed ? "it gives no answer" : message}`,
      { cause },
    );
  }
  return program;
}
