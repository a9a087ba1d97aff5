import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  findMods,
  type KithError,
  readPack,
  recordTo,
  type Report,
  type Rules,
  Society,
  watchRules,
} from "kith-engine/node";
import { assertFails, checkout, folderWith, kith, pair, play, until } from "./support.js";

const harvest = (size: number): string => `(stats: {"harvest": (of: World, label: "Récolte", value: "${size}")})`;

test("a folder gives the same rules as the built-in pack", () => {
  const society = new Society({ pack: readPack(pathToFileURL(join(checkout, "rules"))) });
  const [read, builtIn] = [society.request("rules"), society.request("rules", { rules: {} })];
  assert.deepEqual([read.fingerprint, read.languages, read.diagnostics], [builtIn.fingerprint, builtIn.languages, []]);
});

test("a file reads the same however it was saved", () => {
  const utf16 = Buffer.from(`\ufeff${harvest(3)}`, "utf16le");
  for (const file of [`\ufeff${harvest(3)}\r\n`, utf16, Buffer.from(utf16).swap16()]) {
    const society = new Society({
      mods: [readPack(folderWith({ "A.RON": file, ".#a.ron": "(", "a.bak.ron": "(" }) + "/")],
    });
    assert.equal(society.request("tooltip", { subject: [], name: "harvest" }).label, "Récolte");
  }
  const latin1 = folderWith({ "a.ron": Buffer.from(harvest(3), "latin1") });
  assertFails(() => new Society({ mods: [readPack(latin1)] }), "rules", /UTF-8.*a\.ron:1/s);
});

test("patches are read, and stray files are warned of", () => {
  const mods = folderWith({
    "a/a.ron": harvest(1),
    "b/with/a/a.ron": harvest(2),
    "b/b.ron.txt": "()",
    "b/deep/c.ron": "()",
    "notes/todo.txt": "",
    ".old/a.ron": "(",
  });
  assert.deepEqual(findMods(mods), [join(mods, "a"), join(mods, "b")]);
  const society = new Society({ mods: findMods(mods).map(readPack) });
  assert.equal(society.get([], "harvest"), 2);
  const warnings = JSON.stringify(society.request("rules").diagnostics);
  assert.match(warnings, /b\.ron\.txt/);
  assert.match(warnings, /deep\/c\.ron/);
  assert.deepEqual(findMods(join(mods, "none")), []);
});

test("a folder that can't be read is named", () => {
  const folder = folderWith({ "a.ron": "" });
  assertFails(() => readPack(join(folder, "none")), "file", /none.*no such file/);
  assertFails(() => readPack(join(folder, "a.ron")), "file", /a\.ron.*not a directory/);
  truncateSync(join(folder, "a.ron"), 2 ** 30);
  assertFails(() => readPack(folder), "file", /a\.ron.*size limit/);
});

test("a watcher follows edits, and keeps the last good rules", async () => {
  const folder = folderWith({ "a.ron": harvest(1) });
  const file = join(folder, "a.ron");
  let reads = 0;
  const read = (): Rules => {
    reads++;
    return { mods: [readPack(folder)] };
  };
  using society = new Society(read());
  const reports: Report[] = [];
  const errors: KithError[] = [];
  writeFileSync(file, harvest(2));
  watchRules(society, read, { onReload: (report) => reports.push(report), onError: (error) => errors.push(error) });
  await until(() => society.get([], "harvest") === 2);

  writeFileSync(file, "(stats: {");
  await until(() => errors.length > 0);
  assert.equal(society.get([], "harvest"), 2);

  // An editor empties or deletes the file before it writes. Two looks would do for any other edit.
  for (const begin of [truncateSync, rmSync]) {
    begin(file);
    reads = 0;
    await until(() => reads >= 2);
    assert.equal(society.get([], "harvest"), 2);
  }
  writeFileSync(file, harvest(3));
  await until(() => society.get([], "harvest") === 3);

  rmSync(folder, { recursive: true });
  await until(() => errors.length > 1);
  assert.deepEqual(
    errors.map(({ kind }) => kind),
    ["rules", "file"],
  );
  assert.equal(reports.length, 2);
});

test("a watcher ends when it is closed, or its society is disposed", async () => {
  const societies = { closed: new Society(), disposed: new Society(), open: new Society() };
  const reads = { closed: 0, disposed: 0, open: 0 };
  for (const name of ["closed", "disposed", "open"] as const) {
    const read = (): Rules => {
      reads[name]++;
      return {};
    };
    const watcher = watchRules(societies[name], read, { onReload: () => assert.fail("nothing was edited") });
    if (name === "closed") watcher.close();
  }
  societies.disposed.dispose();
  await until(() => reads.open > 3);
  assert.deepEqual([reads.closed, reads.disposed], [1, 1]);
});

test("`kith` replays a recording, both while it is written and after", () => {
  const file = join(folderWith(), "game.kith");
  const society = pair();
  recordTo(society, file);
  play(society, 300);
  // The first recording's end must not land in the second.
  recordTo(society, file);
  society.reload({ mods: [{ name: "farm", files: { "a.ron": harvest(1) } }] });
  play(society, 20);
  assert(kith("replay", file).includes(society.stateHash()));
  assertFails(
    () => {
      recordTo(society, join(file, "inside"));
    },
    "file",
    /inside/,
  );
  society.remove(2);
  const hash = society.stateHash();
  society.dispose();
  assert(kith("replay", file).includes(hash));
});

test("a load ends a recording", () => {
  const society = pair();
  const [stopped, loaded] = [join(folderWith(), "a.kith"), join(folderWith(), "b.kith")];
  recordTo(society, stopped);
  society.stopRecording();
  recordTo(society, loaded);
  society.load(society.save());
  society.tick();
  assert.deepEqual(readFileSync(loaded), readFileSync(stopped));
});

test("a sink that fails ends the recording, and the game goes on", () => {
  const society = pair();
  const calls: string[] = [];
  society.streamRecording({
    write() {
      if (calls.push("write") > 1) throw new Error("the disk is full");
    },
    close: () => calls.push("close"),
  });
  play(society, 5);
  assert.deepEqual([society.now, calls], [5, ["write", "write", "close"]]);
  assertFails(
    () => {
      society.flushRecording();
    },
    "file",
    /the disk is full/,
  );
  assertFails(
    () => {
      society.stopRecording();
    },
    "file",
    /the disk is full/,
  );
  society.stopRecording();
});

test("a full disk gives a warning", { skip: process.platform !== "linux" }, async () => {
  recordTo(pair(), "/dev/full");
  assert.match(String(await once(process, "warning")), /recording has ended.*no space/);
});
