// The tests run in a folder outside the checkout, against the packed package. `.ci/hosts/javascript` sets that up.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type ErrorKind, KithError, Society } from "kith-engine";

export const checkout = process.env.KITH_CHECKOUT ?? assert.fail("KITH_CHECKOUT must name Kith's repository");
const program = process.env.KITH ?? assert.fail("KITH must name the program `kith`");

/** Two elves who work side by side, with the ids 1 and 2. */
export function pair(society = new Society({}, 7)): Society {
  society.spawn("Aelin", { place: { x: 0, y: 0 }, activity: "working" });
  society.spawn("Bryn", { place: { x: 1, y: 0 }, activity: "working" });
  return society;
}

export function play(society: Society, ticks: number): void {
  for (let tick = 0; tick < ticks; tick++) society.tick();
}

export function assertFails(call: () => unknown, kind: ErrorKind, message: RegExp): void {
  assert.throws(call, (error) => {
    assert(error instanceof KithError, String(error));
    assert.match(error.message, message);
    assert.equal(error.kind, kind, error.message);
    return true;
  });
}

/** A new folder with these files. It goes with the folder that the tests run in. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = resolve(mkdtempSync("scratch-"));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/** What a program prints. It must succeed. */
export function run(command: string, parameters: string[], cwd?: string): string {
  const { status, stdout, stderr } = spawnSync(command, parameters, { cwd, encoding: "utf8", timeout: 120_000 });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

export function kith(...parameters: string[]): string {
  return run(program, parameters);
}

export async function until(isSo: () => boolean): Promise<void> {
  for (let waits = 0; !isSo(); waits++) {
    assert(waits < 3000, `gave up waiting for ${isSo.toString()}`);
    await setTimeout(20);
  }
}

/** The fenced blocks in one language of a page of the manual. */
export function blocks(page: string, language: string): string[] {
  const text = readFileSync(join(checkout, "docs", page), "utf8");
  return [...text.matchAll(/^```(\w+)\n(.*?)^```/gms)].filter((it) => it[1] === language).map((it) => it[2] ?? "");
}

/** Type-checks a file in `folder` against the package's types, as a user's compiler would, and compiles it. */
export function compile(folder: string, file: string): void {
  const options = ["--ignoreConfig", "--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"];
  run(process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...options, file], folder);
}
