import assert from "node:assert/strict";
import { homedir } from "node:os";
import * as path from "node:path";
import { test } from "node:test";
import { expand, findProgram } from "../src/program";
import { folderWith } from "./support";

test("the setting is read as people type it", () => {
  const game = path.resolve("/game");
  const inGame = path.join(game, "my tools/kith");
  for (const typed of ["my tools/kith", "./my tools/kith", "${workspaceFolder}/my tools/kith", ` "${inGame}" `]) {
    assert.equal(expand(typed, game), inGame);
  }
  assert.equal(expand("~/bin/kith", game), path.join(homedir(), "bin/kith"));
  assert.equal(expand(" ", game), "kith");
  assert.equal(expand("kith-dev", undefined), "kith-dev");
});

test("kith is found on the PATH", async () => {
  assert.equal(path.parse(await findProgram("kith")).name, "kith");
});

test("a missing kith is explained", async (context) => {
  const empty = folderWith(context, {});
  const before = process.env.PATH;
  context.after(() => (process.env.PATH = before));
  process.env.PATH = empty;
  await assert.rejects(findProgram("kith"), /isn't installed.*cargo install.*kith\.path/);
  await assert.rejects(findProgram(path.join(empty, "kith")), /kith\.path names .* no program there/);
  await assert.rejects(findProgram(empty), /no program there/);
});

test("an old or broken kith is explained", { skip: process.platform === "win32" }, async (context) => {
  const folder = folderWith(context, { old: "#!/bin/sh\nexit 2", broken: "#!/bin/sh\necho no libc >&2; exit 127" });
  await assert.rejects(findProgram(path.join(folder, "old")), /too old.*cargo install/);
  await assert.rejects(findProgram(path.join(folder, "broken")), /doesn't work as Kith.*no libc/s);
});
