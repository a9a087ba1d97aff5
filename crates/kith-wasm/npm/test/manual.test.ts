import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readPack, Society } from "kith-engine";
import { blocks, checkout, compile, folderWith, kith, run } from "./support.js";

test("the manual's code type-checks, and prints what the manual shows", () => {
  const folder = folderWith({ "game.ts": blocks("javascript.md", "js").join("\n") });
  cpSync(join(checkout, "rules"), join(folder, "rules"), { recursive: true });
  compile(folder, "game.ts");
  assert.equal(run(process.execPath, ["game.js"], folder), blocks("javascript.md", "text").join(""));
  assert.match(kith("replay", join(folder, "game.kith")), /[0-9a-f]{16}/);
});

test("each request in the manual, and its answer, has the declared type", () => {
  const folder = folderWith({
    "village/pack.ron": "(base: None)",
    "village/rules.ron": blocks("requests.md", "ron").join(""),
    "mods/songs/pack.ron": '(version: "1.2", label: "Songs")',
  });
  const society = new Society({ pack: readPack(join(folder, "village")) }, 7);
  const request = society.request.bind(society) as (name: string, fields: object) => unknown;
  const withFiles = (key: string, value: { folder?: string } | null): unknown =>
    key === "pack" && value?.folder !== undefined ? readPack(join(folder, value.folder)) : value;
  const lines = ['import type { Requests, Society } from "kith-engine";', "declare const society: Society;"];
  const seen = new Set<string>();

  for (const step of blocks("requests.md", "text").join("").split(/^> /m).slice(1)) {
    const [asked = "", answer = ""] = step.replaceAll(/\n +/g, " ").split("\n");
    const [word, ...numbers] = asked.split(" ");
    if (word === "drain") society.drainEvents();
    if (word === "tick") society.tick();
    if (word === "move") society.moveAll([Number(numbers[0])], [Number(numbers[1])], [Number(numbers[2])]);
    if (!asked.startsWith("{") || answer.startsWith("!") || /"(find_mods|watch|\w+_recording)"/.test(asked)) continue;
    const { request: name, ...fields } = JSON.parse(asked, withFiles) as { request: string };
    seen.add(name);
    const given = Object.keys(fields).length > 0 ? `, ${JSON.stringify(fields)}` : "";
    lines.push(`society.request("${name}"${given});`);
    lines.push(`(${JSON.stringify(request(name, fields))}) satisfies ReturnType<Requests["${name}"]>;`);
  }
  // No request is declared that the manual lacks.
  lines.push(
    `(${JSON.stringify(Object.fromEntries([...seen].map((name) => [name, 0])))}) satisfies Record<keyof Requests, 0>;`,
  );
  writeFileSync(join(folder, "requests.ts"), lines.join("\n"));
  compile(folder, "requests.ts");
});
