// The values that a game hands to a society.

/** A character or an entity: a whole number from 1, which is never given out twice. */
export type Id = number;

/** Whose number or flag is meant: an id for a character, `[owner, other]` for a bond, and `[]` for the world. */
export type Subject = Id | readonly [] | readonly [Id] | readonly [owner: Id, other: Id];

/** An array of numbers, or any typed array but those of BigInts. */
export type Numbers = ArrayLike<number>;

/** A tile, in whole numbers. Characters in different zones aren't near each other, unless the zones are open. */
export interface Place {
  x: number;
  y: number;
  /** 0 if left out. */
  zone?: number;
}

/** A pack or mod in memory. */
export interface PackFiles {
  /** Diagnostics show the files in a folder of this name. */
  name: string;
  /** Each under its path within the pack, such as `pack.ron` or `lang/de.ftl`. Bytes may be in any encoding that Kith reads. */
  files: Record<string, string | Uint8Array | ArrayBuffer>;
}

/** A set of rule files. The built-in ones are `elves`, `lifesim` and `medieval`. */
export type Pack = { builtin: string } | PackFiles;

/** Which rules to load. */
export interface Rules {
  /** `elves` if left out. */
  pack?: Pack;
  /** Packs to lay over it, in the player's order. */
  mods?: readonly Pack[];
  /** A tag such as `de`, for labels and stories. */
  language?: string;
  /** Spreads the work of periodic rules, so that ticks take an even time. */
  spread?: boolean;
  /** The names that no mod may take away. */
  game_uses?: readonly string[];
  /** Loads without the mods that have errors. The request `rules` lists them. */
  skip_broken_mods?: boolean;
}

/** Numbers, or names of options, each under the name of an attribute or a parameter. */
export type Arguments = Readonly<Record<string, number | string>>;

/** How a character starts. What is left out has the rules' default. */
export interface Start {
  /** Without one, it is near nobody. */
  place?: Place;
  activity?: string;
  attributes?: Arguments;
  traits?: readonly string[];
  /** Makes it an entity of this kind, and no character. */
  entity?: string;
}
