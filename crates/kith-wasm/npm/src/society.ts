/// <reference lib="esnext.disposable" preserve="true" />

import { event_kinds, Host } from "../wasm/kith.js";
import type { EventKind, Outcome, Report, SocietyEvent } from "./answers.js";
import * as check from "./checks.js";
import { ID, INT32, UINT32 } from "./checks.js";
import { KithError } from "./error.js";
import { enter, hasTrapped } from "./module.js";
import { Recording, type RecordingSink } from "./recording.js";
import type { Requests } from "./requests.js";
import type { Arguments, Id, Numbers, Rules, Start, Subject } from "./values.js";

const NUMBERS_PER_EVENT = 6;
const NO_ZONES = new Uint32Array();

/** The requests of other languages that JavaScript does in another way. */
const REPLACED = new Map([
  ["find_mods", "`findMods` from `kith-engine/node`"],
  ["watch", "`watchRules` from `kith-engine/node`"],
  ["stream_recording", "`streamRecording`, or `recordTo` from `kith-engine/node`"],
  ["flush_recording", "`flushRecording`"],
  ["stop_recording", "`stopRecording`"],
]);

/** The same whole number. One that comes straight from a `Float64Array` is allocated when an object takes it. */
function unboxed(whole = 0): number {
  return whole <= INT32[1] ? whole | 0 : whole;
}

/**
 * Characters, their bonds, and the rules that they live by. The same rules, seed and calls give the same results in every
 * language and on every machine.
 *
 * A call that fails throws a {@link KithError}, and has changed nothing.
 */
export class Society {
  #host: Host | undefined;
  #recording: Recording | undefined;
  readonly #kinds: EventKind[];
  // Names cross into WebAssembly as numbers, which stay good through reloads and loads.
  readonly #handles = new Map<string, number>();
  readonly #names: (string | undefined)[] = [];

  /**
   * Makes an empty society.
   *
   * @param rules The pack `elves` if left out.
   * @param seed Decides every roll of the dice. It may be a BigInt of up to 64 bits.
   */
  constructor(rules: Rules = {}, seed: number | bigint = 0) {
    const description = check.json(rules, "rules");
    const bits = check.seed(seed);
    this.#host = enter(() => new Host(description, bits));
    this.#kinds = enter(event_kinds) as EventKind[];
  }

  /** The last finished tick. */
  get now(): number {
    return this.#call((host) => host.now());
  }

  /** Whether {@link dispose} has been called. */
  get disposed(): boolean {
    return this.#host === undefined;
  }

  /** Adds a character or an entity, and gives its id. */
  spawn(name: string, start: Start = {}): Id {
    check.text(name, "name");
    const { place, ...rest } = check.object(start, "start");
    const { x, y, zone, ...unknown } = place == null ? { x: 0, y: 0 } : check.object(place, "place");
    // The request takes all else, and explains a field that it doesn't know.
    if (Object.keys({ ...rest, ...unknown }).length > 0) return this.request("spawn", { ...start, name }).id;
    const tile = [
      check.whole(x, "place.x", INT32),
      check.whole(y, "place.y", INT32),
      check.whole(zone ?? 0, "place.zone", UINT32),
    ] as const;
    return this.#call((host) => host.spawn(name, place != null, ...tile));
  }

  /** Removes a character or an entity, with its bonds. */
  remove(id: Id): void {
    check.whole(id, "id", ID);
    this.#call((host) => {
      host.remove(id);
    });
  }

  /**
   * Moves each of `ids` to the tile at the same index of the other lists, or if one can't move, none of them.
   *
   * It is quickest with everyone in spawn order, `Int32Array`s for `x` and `y`, and `Uint32Array`s for the others.
   *
   * @param zones All 0 if left out.
   */
  moveAll(ids: Numbers, x: Numbers, y: Numbers, zones?: Numbers): void {
    const who = ids instanceof Uint32Array ? ids : check.wholes(ids, "ids", ID, Float64Array);
    const lists = {
      x: check.wholes(x, "x", INT32, Int32Array),
      y: check.wholes(y, "y", INT32, Int32Array),
      ...(zones !== undefined && { zones: check.wholes(zones, "zones", UINT32, Uint32Array) }),
    };
    for (const [name, { length }] of Object.entries(lists)) {
      if (length !== who.length) throw check.mismatch(`${name}.length`, `that of \`ids\`, ${who.length}`, length);
    }
    this.#call((host) => {
      if (who instanceof Uint32Array) host.move_all_u32(who, lists.x, lists.y, lists.zones ?? NO_ZONES);
      else host.move_all(who, lists.x, lists.y, lists.zones ?? NO_ZONES);
    });
  }

  /** Says what a character is doing from now on. */
  setActivity(id: Id, activity: string): void {
    check.whole(id, "id", ID);
    const handle = this.#handle(activity, "activity");
    this.#call((host) => {
      host.set_activity(id, handle);
    });
  }

  /** Runs the rules for one tick. */
  tick(): void {
    if (arguments.length > 0) throw new KithError("argument", "`tick` takes nothing; call it once for each tick");
    this.#call((host) => {
      host.tick();
    });
    this.#recording?.flush();
  }

  /** Gives the number of an attribute, a score, a stat, a mood or a memory. */
  get(subject: Subject, name: string): number {
    const [first, second] = check.subject(subject);
    const handle = this.#handle(name, "name");
    return this.#call((host) => host.get(first, second, handle));
  }

  /** Says whether a subject has a trait, a mood, a tier, an affix or a memory. */
  has(subject: Subject, name: string): boolean {
    const [first, second] = check.subject(subject);
    const handle = this.#handle(name, "name");
    return this.#call((host) => host.has(first, second, handle));
  }

  /** Sets an attribute or a score. */
  set(subject: Subject, name: string, value: number): void {
    const [first, second] = check.subject(subject);
    check.finite(value, "value");
    const handle = this.#handle(name, "name");
    this.#call((host) => {
      host.set(first, second, handle, value);
    });
  }

  /**
   * Fires an event, unless one of its requirements refuses it. The request `fire` also lists what it changed.
   *
   * @param characters Its participants, and then its group.
   */
  fire(event: string, characters: Numbers = [], parameters: Arguments = {}): Outcome {
    const handle = this.#handle(event, "event");
    const ids = check.wholes(characters, "characters", ID, Float64Array);
    const given = Object.entries(check.object(parameters, "parameters"));
    let refusal: string | null;
    if (given.some(([, value]) => typeof value === "string")) {
      ({ refusal } = this.request("fire", { event, characters: [...ids], parameters }));
    } else {
      const names = Uint32Array.from(given, ([name]) => this.#handle(name, "parameters"));
      const values = Float64Array.from(given, ([name, value]) => check.finite(value, `parameters.${name}`));
      refusal = this.#name(this.#call((host) => host.fire(handle, ids, names, values)));
    }
    return refusal === null ? { fired: true, refusal } : { fired: false, refusal };
  }

  /**
   * Takes what has happened since the last call, oldest first.
   *
   * @param most Leaves any more than this queued.
   */
  drainEvents(most = Infinity): SocietyEvent[] {
    const limit = most === Infinity ? UINT32[1] : check.whole(most, "most", UINT32);
    const numbers = this.#call((host) => host.drain_events(limit));
    const events: SocietyEvent[] = [];
    for (let at = 0; at < numbers.length; at += NUMBERS_PER_EVENT) {
      events.push({
        tick: unboxed(numbers[at]),
        kind: this.#kinds[unboxed(numbers[at + 1])] ?? "event",
        name: this.#name(unboxed(numbers[at + 2])),
        first: unboxed(numbers[at + 3]) || null,
        second: unboxed(numbers[at + 4]) || null,
        count: unboxed(numbers[at + 5]),
      });
    }
    this.#recording?.flush();
    return events;
  }

  /**
   * Does all that has no method of its own. {@link Requests} lists the requests, with their fields and answers.
   *
   * @example
   * const { bonds } = society.request("bonds", { id, tier: "friend" });
   */
  request<Name extends keyof Requests>(name: Name, ...fields: Parameters<Requests[Name]>): ReturnType<Requests[Name]>;
  request(name: string, fields: unknown = {}): unknown {
    const replacement = REPLACED.get(check.text(name, "name"));
    if (replacement !== undefined) throw new KithError("request", `in place of \`${name}\`, use ${replacement}`);
    const request: Record<string, unknown> = { ...check.object(fields, "fields"), request: name };
    if (typeof request.subject === "number") request.subject = [request.subject];
    const json = check.json(request, "");
    const answer = this.#call((host) => host.request(json));
    if (name === "reload") this.#recording?.flush();
    return JSON.parse(answer) as unknown;
  }

  /** Swaps in other rules, and keeps the state. If they don't load, this throws and the old ones run on. */
  reload(rules: Rules): Report {
    check.object(rules, "rules");
    return this.request("reload", { rules });
  }

  /** Gives the whole state as bytes, which Kith opens in any language. */
  save(): Uint8Array<ArrayBuffer> {
    return this.#call((host) => host.save()) as Uint8Array<ArrayBuffer>;
  }

  /** Replaces the state with a save's, under the rules in force. That ends a recording, a history and a profile. */
  load(save: Uint8Array | ArrayBuffer): Report {
    const bytes = check.bytes(save, "save");
    const report = this.#call((host) => host.load(bytes));
    this.#recording?.stop();
    return JSON.parse(report) as Report;
  }

  /** Gives 16 hex digits that are the same for equal states, as `kith` prints them. */
  stateHash(): string {
    return this.#call((host) => host.state_hash())
      .toString(16)
      .padStart(16, "0");
  }

  /**
   * Starts a recording for `kith watch --follow` or `kith replay`, and ends any earlier one.
   *
   * The sink is written to at each tick, reload and drain of events. If it throws, the recording ends and the game goes on;
   * {@link flushRecording} and {@link stopRecording} then throw.
   */
  streamRecording(sink: RecordingSink): void {
    if (typeof (sink as Partial<RecordingSink> | null)?.write !== "function") {
      throw check.mismatch("sink", "an object with a method `write`", sink);
    }
    this.#recording?.stop();
    this.#recording = new Recording(this.#living(), sink);
    this.#recording.flush();
  }

  /** Writes the calls since the last tick to the recording, and throws if any write has failed. */
  flushRecording(): void {
    this.#living();
    this.#recording?.flush();
    if (this.#recording?.failure) throw this.#recording.failure;
  }

  /** Ends the recording if there is one, and throws if any write has failed. */
  stopRecording(): void {
    this.#living();
    const recording = this.#recording;
    this.#recording = undefined;
    recording?.stop();
    if (recording?.failure) throw recording.failure;
  }

  /** Ends any recording, and frees the society's memory without waiting for the garbage collector. Other calls then throw. */
  dispose(): void {
    const host = this.#host;
    this.#host = undefined;
    if (host === undefined || hasTrapped()) return;
    this.#recording?.stop();
    enter(() => {
      host.free();
    });
  }

  /** The same as {@link dispose}, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #living(): Host {
    if (this.#host === undefined) throw new KithError("argument", "this society has been disposed");
    return this.#host;
  }

  #call<T>(call: (host: Host) => T): T {
    const host = this.#living();
    return enter(() => call(host));
  }

  #handle(name: string, path: string): number {
    let handle = this.#handles.get(name);
    if (handle === undefined) {
      check.text(name, path);
      handle = this.#call((host) => host.handle(name));
      this.#handles.set(name, handle);
    }
    return handle;
  }

  #name(handle: number): string | null {
    if (handle === 0) return null;
    return (this.#names[handle] ??= this.#call((host) => host.handle_name(handle)));
  }
}
