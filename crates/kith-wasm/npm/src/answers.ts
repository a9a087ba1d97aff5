// The values that a society hands back. Their keys are those of the JSON that `kith` prints, and of the other languages.

import type { Id, Place } from "./values.js";

/** A place in a rule file. Lines and columns count from 1. */
export interface Location {
  file: string;
  line: number;
  column: number;
  /** The pack or mod. */
  pack: string;
}

/** A message, and the place in a rule file that it is about, if there is one. */
export interface Remark {
  file: string | null;
  line: number | null;
  column: number | null;
  message: string;
}

/** A mistake in the rules, or something that may be one. */
export interface Diagnostic extends Remark {
  severity: "error" | "warning" | "note";
  help: string | null;
  related: Remark[];
}

/** What a reload changed, or how a save was fitted to the rules. */
export interface Report {
  /** All of it, in words. */
  message: string;
  is_empty: boolean;
  /** How the mods differ from a save's. */
  packs: string[];
  changes: { path: string; old: string | null; new: string | null; location: Location | null; message: string }[];
  /** What the changes did to the society. */
  state: string[];
  /** After a load, the pack and the mods that the save was made with. */
  saved_packs: { name: string; version: string | null }[];
}

/** A later release may add kinds. */
export type EventKind =
  | "event"
  | "refused"
  | "bond_formed"
  | "bond_evicted"
  | `tier_${"entered" | "left"}`
  | `${"affix" | "trait" | "mood" | "memory"}_${"began" | "ended"}`
  | "removed"
  | "away"
  | "back"
  | "retired"
  | "created";

/** Something that happened. The requests `event` and `events` have its story, and the rest of it. */
export interface SocietyEvent {
  tick: number;
  kind: EventKind;
  /** That of the event, tier, mood and so on. */
  name: string | null;
  first: Id | null;
  second: Id | null;
  /** How many characters it has, which may be more than two. */
  count: number;
}

/** All of an event. */
export interface EventDetails {
  tick: number;
  kind: EventKind;
  name: string | null;
  characters: Id[];
  parameters: Record<string, number | string | null>;
  /** What refused it. */
  requirement: string | null;
  about: Id | null;
  removed_name: string | null;
  /** A modder's text: escape it for whatever shows it. */
  story: string | null;
  /** The story in pieces, where a number is a character for the game to name. */
  story_parts: (string | Id)[];
}

/** What came of firing an event. A refusal is no error. */
export type Outcome = { fired: true; refusal: null } | { fired: false; refusal: string };

/** What an event did to one number, flag or option. */
export interface Change {
  subject: [] | [Id] | [Id, Id];
  name: string;
  before: number;
  after: number;
  option_before: string | null;
  option_after: string | null;
}

/** An event that one character could start with another. */
export interface Choice {
  event: string;
  label: string;
  target: Id;
  weight: number;
  /** The requirement that closes it, or `null` if it is open. */
  refusal: string | null;
  refusal_label: string | null;
}

/** The attributes and stats that aren't hidden. `null` is no option, or a number that isn't finite. */
export interface Holdings {
  attributes: Record<string, number | string | null>;
  stats: Record<string, number | string | null>;
}

/** A character or an entity. */
export interface Character extends Holdings {
  id: Id;
  name: string;
  /** Its kind, if it is an entity. */
  entity: string | null;
  presence: "present" | "away" | "retired";
  place: Required<Place> | null;
  activity: string | null;
  traits: string[];
  /** The total of each. */
  moods: Record<string, number>;
}

/** What `owner` feels for `other`. */
export interface Bond extends Holdings {
  owner: Id;
  other: Id;
  /** A tick. */
  formed: number;
  scores: Record<string, number>;
  tiers: string[];
  affixes: string[];
  origin: string | null;
  /** The total of each. */
  memories: Record<string, number>;
}

/** One copy of a mood or a memory. */
export interface Modifier {
  name: string;
  value: number;
  /** `null` if it lasts. */
  ticks_left: number | null;
  about: Id | null;
}

/** A number taken apart for a player. */
export interface Tooltip {
  heading: string;
  label: string;
  doc: string | null;
  value: number | null;
  lines: {
    text: string;
    label: string;
    value: number | null;
    is_factor: boolean;
    ticks_left: number | null;
    about: Id | null;
  }[];
  /** All of it, as lines of text. */
  text: string;
}

/** A line of an explanation for a modder, with the lines behind it. */
export interface Explanation {
  kind: string;
  name: string;
  value: number | boolean | string | null;
  formula: string | null;
  note: string | null;
  characters: Id[] | null;
  times: number | null;
  tick: number | null;
  odds: number | null;
  location: Location | null;
  parts: Explanation[];
}

/** A part of the rules that holds definitions. */
export type Section =
  | "values"
  | "attributes"
  | "traits"
  | "activities"
  | "spaces"
  | "bands"
  | "scores"
  | "tiers"
  | "affixes"
  | "origins"
  | "moods"
  | "memories"
  | "stats"
  | "events"
  | "rules"
  | "categories"
  | "tables"
  | "tags"
  | "entities";

/** Something that the rules define. A key that doesn't bear on its section is `null`, `false` or empty. */
export interface Definition {
  name: string;
  label: string;
  doc: string | null;
  hidden: boolean;
  meta: Record<string, number | string>;
  location: Location | null;
  scope: "character" | "bond" | "world" | "entity" | null;
  entity: string | null;
  category: string | null;
  options: Definition[];
  /** `null` for an open end. */
  min: number | null;
  max: number | null;
  default: number | string | null;
  mutual: boolean;
  score: string | null;
  tags: string[];
  derived: boolean;
  /** The kind of entity at each end of an affix, or `null` for a character. */
  ends: [string | null, string | null] | null;
  participants: string[];
  participant_entities: (string | null)[];
  group: string | null;
  takes_absent: boolean;
  offered: boolean;
  parameters: Definition[];
  requirements: Definition[];
  templates: string[];
}

/** What a pack's `pack.ron` says. */
export interface Manifest {
  name: string;
  version: string | null;
  label: string | null;
  doc: string | null;
  base: string | null;
  needs: { name: string; version: string | null }[];
  follows: string[];
  meta: Record<string, number | string>;
}

/** Rules that have loaded. */
export interface Ruleset {
  name: string;
  fingerprint: string;
  ticks_per_day: number | null;
  default_activity: string | null;
  language: string | null;
  languages: { tag: string; name: string }[];
  mods: Manifest[];
  /** The values that several mods set. */
  conflicts: { path: string; winner: string; losers: string[] }[];
  /** The broken mods that were left out. `index` is a place in the description's `mods`. */
  skipped: { index: number; name: string; needs: string | null; diagnostics: Diagnostic[] }[];
  /** The warnings. */
  diagnostics: Diagnostic[];
}

/** The work of one rule, event or stat. */
export interface Cost {
  name: string;
  kind: string;
  pack: string;
  steps: number;
  /** From 0 to 1. */
  share: number;
  changed_by: string[];
  file: string | null;
  line: number | null;
  column: number | null;
}

/** Where the work has gone since `start_profile`. */
export interface Profile {
  ok: boolean;
  ticks: number;
  population: number;
  steps: number;
  /** The costliest first. */
  rules: Cost[];
  packs: { name: string; steps: number; changed_steps: number; steps_without: number | null }[];
  worst_tick: { tick: number; steps: number; rules: Cost[] } | null;
  hints: string[];
  diagnostics: Diagnostic[];
}
