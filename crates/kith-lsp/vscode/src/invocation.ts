// The command lines that run, test and watch a file's project.

import { existsSync } from "node:fs";
import * as path from "node:path";

export const ACTIONS = ["run", "test", "watch"] as const;
export type Action = (typeof ACTIONS)[number];

/** The server's answer to `kith/project`. Folders are absolute. */
export interface Project {
  /** A folder, or the name of a built-in pack. */
  rules: string;
  mods: string[];
  isScenario: boolean;
}

export interface Invocation {
  cwd: string;
  args: string[];
}

function isInside(folder: string, file: string): boolean {
  const route = path.relative(folder, file);
  return route !== "" && route.split(path.sep)[0] !== ".." && !path.isAbsolute(route);
}

/** How to call `kith` for a file. It throws an error that is meant for the user if a path can't be passed. */
export function invocation(action: Action, project: Project, file: string, workspace: string | undefined): Invocation {
  const isBuiltIn = !path.isAbsolute(project.rules);
  // `--rules medieval` would mean a folder of that name, if the working folder had one.
  const suits = workspace !== undefined && !(isBuiltIn && existsSync(path.join(workspace, project.rules)));
  const cwd = suits ? workspace : path.dirname(file);
  const shorten = (full: string): string => (isInside(cwd, full) ? path.relative(cwd, full) : full);

  const args = [action, `--rules=${isBuiltIn ? project.rules : shorten(project.rules)}`];
  args.push(...project.mods.map((mod) => `--mod=${shorten(mod)}`));
  // A mod is judged by its own scenarios, as the pack's expect the pack's numbers.
  const ownMod = project.mods.filter((mod) => isInside(mod, file)).at(-1);
  const target = project.isScenario ? file : action === "test" ? ownMod : undefined;
  if (target !== undefined) args.push("--", shorten(target));

  // VS Code replaces such variables in a task, some by running a command, and has no way to escape them.
  const unsafe = [cwd, ...args].find((text) => /\$\{.*\}/s.test(text));
  if (unsafe !== undefined) {
    throw new Error(`VS Code would read part of ${unsafe} as a variable. Rename it, or run kith in a terminal.`);
  }
  return { cwd, args };
}
