// Runs the script of calls that all languages share. tests/hosts/calls.txt explains it.

import { readFileSync, writeFileSync } from "node:fs";
import { type EventKind, type Rules, Society, type Subject } from "kith-engine";

const KINDS: EventKind[] = [
  "event",
  "refused",
  "bond_formed",
  "bond_evicted",
  "tier_entered",
  "tier_left",
  "affix_began",
  "affix_ended",
  "trait_began",
  "trait_ended",
  "mood_began",
  "mood_ended",
  "memory_began",
  "memory_ended",
  "removed",
  "away",
  "back",
  "retired",
  "created",
];

function print(...words: (string | number)[]): void {
  console.log(words.join(" "));
}

function perform(society: Society, [call, ...words]: string[]): void {
  const word = (at: number): string => words[at] ?? "";
  const number = (at: number): number => Number(words[at]);
  const subject = (): Subject => (number(0) === 0 ? [] : number(1) === 0 ? number(0) : [number(0), number(1)]);
  const column = (at: number): number[] => words.filter((_, index) => index % 4 === at).map(Number);
  switch (call) {
    case "request": {
      const { request, ...fields } = JSON.parse(words.join(" ")) as { request: string };
      (society.request as (name: string, fields: object) => unknown)(request, fields);
      break;
    }
    case "spawn":
      print(society.spawn(word(0), words.length > 1 ? { place: { x: number(1), y: number(2), zone: number(3) } } : {}));
      break;
    case "move":
      society.moveAll(column(0), column(1), column(2), column(3));
      break;
    case "activity":
      society.setActivity(number(0), word(1));
      break;
    case "remove":
      society.remove(number(0));
      break;
    case "set":
      society.set(subject(), word(2), number(3));
      break;
    case "get":
      print(Math.floor(society.get(subject(), word(2)) * 1000));
      break;
    case "has":
      print(Number(society.has(subject(), word(2))));
      break;
    case "tick":
      for (let left = number(0); left > 0; left--) society.tick();
      print(society.now);
      break;
    case "fire": {
      const end = 2 + number(1);
      const parameters: Record<string, number> = {};
      for (let at = end; at < words.length; at += 2) parameters[word(at)] = number(at + 1);
      const outcome = society.fire(word(0), words.slice(2, end).map(Number), parameters);
      print(outcome.fired ? "fired" : `refused ${outcome.refusal}`);
      break;
    }
    case "drain":
      for (const { tick, kind, name, first, second, count } of society.drainEvents(number(0))) {
        print(tick, KINDS.indexOf(kind), name ?? "-", first ?? 0, second ?? 0, count);
      }
      break;
    case "save_and_load":
      society.load(society.save());
      break;
    default:
      throw new Error(`the script has an unknown call: ${String(call)}`);
  }
}

const [mode, script, save] = process.argv.slice(2);
if ((mode !== "play" && mode !== "open") || script === undefined || save === undefined) {
  throw new Error("usage: runner play|open SCRIPT SAVE");
}
const lines = readFileSync(script, "utf8")
  .split("\n")
  .filter((line) => /^[^#]/.test(line));
const [[, seed = "", ...rules] = [], ...calls] = lines.map((line) => line.split(" "));
const society = new Society(JSON.parse(rules.join(" ")) as Rules, BigInt(seed));
if (mode === "play") {
  for (const call of calls) perform(society, call);
  writeFileSync(save, society.save());
} else {
  society.load(readFileSync(save));
  for (let tick = 0; tick < 100; tick++) society.tick();
}
print(society.stateHash());
