import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import type { TestContext } from "node:test";

/** A folder with these files, which lasts as long as the test. */
export function folderWith(context: TestContext, files: Record<string, string>): string {
  const folder = mkdtempSync(path.join(tmpdir(), "kith-"));
  context.after(() => {
    rmSync(folder, { recursive: true });
  });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text, { mode: 0o755 });
  }
  return folder;
}

/** What the `kith` on the PATH prints. It throws if that fails. */
export function kith(cwd: string, args: string[]): string {
  const { error, status, stdout, stderr } = spawnSync("kith", args, { cwd, encoding: "utf8" });
  if (status !== 0) throw error ?? new Error(stdout + stderr);
  return stdout;
}
