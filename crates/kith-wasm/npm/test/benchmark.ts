// JavaScript's side of .ci/hosts/bench. It prints each tick's nanoseconds, and then the count of events and the hash.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Society } from "kith-engine";

const ELVES = 10_000;
const BYTES_PER_PLACE = 4;
const EVENTS_PER_DRAIN = 1024;

const folder = process.argv[2] ?? ".";
const places = readFileSync(join(folder, "places.bin"));
const save = readFileSync(join(folder, "start.save"));

const ids = Uint32Array.from({ length: ELVES }, (_, index) => index + 1);
const [x, y] = [new Int32Array(ELVES), new Int32Array(ELVES)];

function play(): string {
  const society = new Society({}, 7);
  society.load(save);
  const times: bigint[] = [];
  let events = 0;
  for (let at = 0; at < places.length;) {
    for (let elf = 0; elf < ELVES; elf++, at += BYTES_PER_PLACE) {
      x[elf] = places.readInt16LE(at);
      y[elf] = places.readInt16LE(at + 2);
    }
    const start = process.hrtime.bigint();
    society.moveAll(ids, x, y);
    society.tick();
    let drained;
    do {
      drained = society.drainEvents(EVENTS_PER_DRAIN).length;
      events += drained;
    } while (drained === EVENTS_PER_DRAIN);
    times.push(process.hrtime.bigint() - start);
  }
  const hash = society.stateHash();
  society.dispose();
  return `${times.join("\n")}\n${events} ${hash}`;
}

// V8 optimises only the WebAssembly that has run for a while, so the first play doesn't count.
play();
console.log(play());
