import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { fileContents, text } from "../checks.js";
import { causedBy } from "../error.js";
import type { PackFiles } from "../values.js";

/** The engine's limits for rules and for translations, together. A larger pack can't load, so it isn't read. */
const MAX_MIB = 48;
/** The paths whose contents the engine may want. It makes the final choice. */
const WANTED = /^((with\/[^/]+\/)?[^/]+\.ron|lang\/[^/]+\.ftl)$/i;
/** Of any other such file the engine needs only the path, to warn that it isn't read. */
const STRAY = /\.ron(\.txt)?$/i;

export function pathOf(path: string | URL, name: string): string {
  return path instanceof URL ? fileURLToPath(path) : text(path, name);
}

/** The entries of a folder, sorted, without hidden ones and editors' lock files. */
function list(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !/^[.~#]/.test(name))
    .sort();
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** The paths in the folder `within` of a pack. It looks one folder down, and two for patches. */
function pathsIn(pack: string, within: string): string[] {
  return list(join(pack, within)).flatMap((name) => {
    const path = within + name;
    if (!isFolder(join(pack, path))) return [path];
    try {
      return within === "" || within === "with/" ? pathsIn(pack, `${path}/`) : [];
    } catch (error) {
      // Other folders are listed only for the sake of a warning.
      if (/^(with|lang)(\/|$)/.test(path)) throw error;
      return [];
    }
  });
}

/** Reads a folder's rule files, patches and translations, as they are now. The pack has the folder's name. */
export function readPack(folder: string | URL): PackFiles {
  const pack = pathOf(folder, "folder");
  const files: PackFiles["files"] = {};
  let size = 0;
  try {
    for (const path of pathsIn(pack, "")) {
      if (WANTED.test(path)) {
        const file = statSync(join(pack, path));
        // Opening a pipe or a device could block for ever.
        if (!file.isFile()) continue;
        size += file.size;
        if (size > MAX_MIB << 20) throw new Error(`with \`${path}\`, its files pass the size limit of ${MAX_MIB} MiB`);
        files[path] = fileContents(readFileSync(join(pack, path)));
      } else if (STRAY.test(path)) {
        files[path] = "";
      }
    }
  } catch (cause) {
    throw causedBy("file", `can't read the pack \`${pack}\``, cause);
  }
  return { name: basename(resolve(pack)), files };
}

/** Gives the path of each mod in a folder, sorted, for {@link readPack}. A folder that doesn't exist has none. */
export function findMods(folder: string | URL): string[] {
  const mods = pathOf(folder, "folder");
  const isMod = (path: string): boolean =>
    isFolder(path) && list(path).some((name) => /\.ron$|^(with|lang)$/i.test(name));
  try {
    return existsSync(mods)
      ? list(mods)
          .map((name) => join(mods, name))
          .filter(isMod)
      : [];
  } catch (cause) {
    throw causedBy("file", `can't read the folder \`${mods}\``, cause);
  }
}
