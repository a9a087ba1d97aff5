import { isDeepStrictEqual } from "node:util";
import type { Report } from "../answers.js";
import { mismatch } from "../checks.js";
import { KithError } from "../error.js";
import type { Society } from "../society.js";
import type { Rules } from "../values.js";

const LOOK_EVERY_MS = 50;
/** Large packs are looked at less often, so that reading them takes no more than this share of the game's time. */
const MAX_SHARE = 0.02;

// A save passes through states that nobody meant. Each must last this long to count, as with the engine's own watcher.
const FAILING_MS = 400;
const GONE_MS = 1500;
const EMPTIED_MS = 3000;

/** Who hears of edits. */
export interface WatchListeners {
  /** An edit is live. */
  onReload?: (report: Report) => void;
  /** An edit doesn't load, and the last good rules run on. Without this, the message goes to `console.error`. */
  onError?: (error: KithError) => void;
}

/** Follows rules until it is closed, or its society is disposed. It doesn't keep Node running. */
export interface Watcher extends Disposable {
  close(): void;
}

/** Each file of some rules, and whether it holds more than comments. */
function filesOf({ pack, mods = [] }: Rules): Map<string, boolean> {
  const packs = [pack, ...mods].filter((it) => it !== undefined && "files" in it);
  const hasRules = (file: unknown): boolean => typeof file !== "string" || /^(?!\s*\/\/).*[^\s\0]/m.test(file);
  return new Map(
    packs.flatMap(({ name, files }) =>
      Object.entries(files).map(([path, file]) => [`${name}/${path}`, hasRules(file)] as const),
    ),
  );
}

/** How long `next` must stay as it is, before it takes the place of `live`. */
function patience(live: Rules, next: Rules): number {
  const files = filesOf(next);
  const before = [...filesOf(live)];
  if (before.some(([path, hadRules]) => hadRules && files.get(path) === false)) return EMPTIED_MS;
  return before.some(([path]) => !files.has(path)) ? GONE_MS : 0;
}

/** Gives the {@link KithError} that `call` throws, in place of its result. */
function caught<T>(call: () => T): T | KithError {
  try {
    return call();
  } catch (error) {
    if (error instanceof KithError) return error;
    throw error;
  }
}

/**
 * Reloads a society whenever its rules have changed and then settled. That happens from a timer, and so between the game's
 * calls.
 *
 * @param read Describes the rules as they are now. It is called up to 20 times a second.
 * @example
 * watchRules(society, () => ({ pack: readPack("rules"), mods: findMods("mods").map(readPack) }));
 */
export function watchRules(society: Society, read: () => Rules, listeners: WatchListeners = {}): Watcher {
  if (typeof read !== "function") throw mismatch("read", "a function that gives the rules", read);
  const {
    onReload,
    onError = (error: KithError) => {
      console.error(error.message);
    },
  } = listeners;
  const first = caught(read);
  let live = first instanceof KithError ? {} : first;
  // The rules as they stand are swapped in too, as they may have been edited since the society was made.
  let seen = { rules: first, since: performance.now(), isFirst: true, isDone: false };
  let failure: KithError | undefined;

  function settle(): void {
    const { rules, isFirst } = seen;
    const age = performance.now() - seen.since;
    if (age < (rules instanceof KithError ? GONE_MS : patience(live, rules))) return;
    const result = rules instanceof KithError ? rules : (failure ?? caught(() => society.reload(rules)));
    if (result instanceof KithError) {
      failure = result;
      seen.isDone = age >= FAILING_MS;
      if (seen.isDone) onError(result);
    } else {
      live = rules as Rules;
      seen.isDone = true;
      if (!(isFirst && result.is_empty)) onReload?.(result);
    }
  }

  function look(): void {
    if (society.disposed) return;
    const start = performance.now();
    const rules = caught(read);
    const isSame = isDeepStrictEqual(rules, seen.rules);
    // This comes before the listeners, so that one of them can close the watcher.
    timer = setTimeout(look, Math.max(LOOK_EVERY_MS, (performance.now() - start) / MAX_SHARE)).unref();
    if (!isSame) {
      seen = { rules, since: start, isFirst: false, isDone: false };
      failure = undefined;
    } else if (!seen.isDone) {
      settle();
    }
  }

  let timer = setTimeout(look, LOOK_EVERY_MS).unref();
  const close = (): void => {
    clearTimeout(timer);
  };
  return { close, [Symbol.dispose]: close };
}
