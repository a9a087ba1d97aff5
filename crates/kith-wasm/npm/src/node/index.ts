// What Node imports: the same as a browser, ready to use, and the functions that need files.

import { readFileSync } from "node:fs";
import { initFrom } from "../module.js";

export * from "../index.js";
export { findMods, readPack } from "./folders.js";
export { recordTo } from "./record.js";
export { type Watcher, type WatchListeners, watchRules } from "./watch.js";

initFrom(readFileSync(new URL("../../wasm/kith_bg.wasm", import.meta.url)));
