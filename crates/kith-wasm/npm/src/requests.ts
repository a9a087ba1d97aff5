// The fields and the answer of each request. A test holds them against every example in `docs/requests.md`.

import type {
  Bond,
  Change,
  Character,
  Choice,
  Definition,
  Diagnostic,
  EventDetails,
  Explanation,
  Holdings,
  Location,
  Manifest,
  Modifier,
  Profile,
  Report,
  Ruleset,
  Section,
  Tooltip,
} from "./answers.js";
import type { Arguments, Id, Pack, Rules, Start, Subject } from "./values.js";

type Nothing = Record<string, never>;
type One = { id: Id };
type Ends = { owner: Id; other: Id };
type Member = { subject: Subject; name: string };
type Firing = { characters?: readonly Id[]; parameters?: Arguments };
type Findings = { diagnostics: Diagnostic[]; text: string };
type Explained = { explanation: Explanation; text: string };

/** Each request of {@link Society.request}, written as a function from its fields to its answer. */
export interface Requests {
  /** Adds a character or an entity. */
  spawn(fields: Start & { name: string }): One;
  /** Lists those who are present, the absent and the entities, in spawn order. */
  characters(): { characters: Id[]; absent: Id[]; entities: Id[] };
  /** Lists the entities of one kind. */
  entities_of(fields: { kind: string }): { ids: Id[] };
  /** Gives all that one holds and isn't hidden, but for its bonds. */
  character(fields: One): Character;
  /** Renames a character or an entity. */
  rename(fields: One & { name: string }): Nothing;
  /** Gives a bond stat or score of a candidate toward everyone, without spawning it. It copies the whole state. */
  preview(fields: { character: Start & { name: string }; name: string }): { toward: { id: Id; value: number }[] };
  /** Takes a character out of every rule, with all that it has. */
  send_away(fields: One): Nothing;
  /** Returns one that was sent away. */
  bring_back(fields: One): Nothing;
  /** Marks one who has died or left for good. */
  retire(fields: One): Nothing;

  /** Lists the others within `reach` tiles. */
  nearby(fields: One & { reach: number }): { ids: Id[] };
  /** Opens two zones onto each other, or closes them. */
  set_zones_open(fields: { zone: number; other: number; open: boolean }): Nothing;
  /** Says whether two zones are open onto each other. */
  are_zones_open(fields: { zone: number; other: number }): { open: boolean };
  /** Makes a character near nobody, until it is moved. */
  leave_map(fields: One): Nothing;

  /** Gives the world's attributes and stats. */
  world(): Holdings;
  /** Gives the option that an attribute or stat holds. */
  option(fields: Member): { option: string | null };
  /** Sets an attribute to an option, or to `"none"`. */
  set_option(fields: Member & { option: string }): Nothing;
  /** Adds to an attribute or a score. The result is clamped. */
  add(fields: Member & { amount: number }): Nothing;
  /** Gives a trait, mood, affix or memory. The optional fields are for moods and memories. */
  give(fields: Member & { scale?: number; about?: Id; ticks?: number; stack?: boolean }): Nothing;
  /** Takes one away, or all that have a tag. With `about`, only the copies about that character. */
  clear(fields: Member & { about?: Id }): Nothing;
  /** Lists each copy of a character's moods. */
  moods(fields: One): { moods: Modifier[] };
  /** Evaluates an expression. It is compiled at each call, so for every frame define a stat. */
  evaluate(fields: { expression: string; subject: Subject }): { value: number | boolean | string | null };
  /** Evaluates an expression over up to eight characters, under names of your own. */
  evaluate_among(fields: { expression: string; characters?: Record<string, Id> }): { value: number | boolean | null };
  /** Keeps when an event fires from now on, so that an expression may ask `since` of it. */
  track_firings(fields: { event: string }): Nothing;

  /** Lists a character's bonds, or those in one tier. */
  bonds(fields: One & { tier?: string }): { bonds: Bond[] };
  /** Gives one bond. */
  bond(fields: Ends): { bond: Bond | null };
  /** Lists each copy of a bond's memories. */
  memories(fields: Ends): { memories: Modifier[] };
  /** Lists those to whom a character has an affix or a tier. */
  related(fields: One & { relation: string }): { ids: Id[] };
  /** Lists those who have an affix or a tier to a character. */
  related_to(fields: One & { relation: string }): { ids: Id[] };
  /** Takes a whole bond away. */
  forget(fields: Ends): Nothing;

  /** Fires an event, and says all that came of it. The events also stay queued. */
  fire(fields: Firing & { event: string }): { refusal: string | null; changes: Change[]; events: EventDetails[] };
  /** Lists what one could start with the other: the open events from the heaviest down, and then the closed ones. */
  choices(fields: { actor: Id; target: Id }): { choices: Choice[] };
  /** Ranks the open events of one template with everyone in reach. */
  choices_nearby(fields: { actor: Id; template: string; reach: number }): { choices: Choice[] };
  /** Gives all of one event, by its place in the last drain. */
  event(fields: { index: number }): EventDetails;
  /** Gives all the events of the last drain. */
  events(): { events: EventDetails[] };
  /** Sets how many undrained events are kept when a tick begins. */
  set_event_limit(fields: { limit: number }): Nothing;

  /** Takes a number apart for a player. */
  tooltip(fields: Member): Tooltip;
  /** Takes a number apart for a modder. */
  why(fields: Member): Explained;
  /** Explains whether a rule applies to these characters, or an event is open to them. */
  why_not(fields: Firing & { name: string }): Explained;
  /** Notes what moves each number from now on, for `why`. */
  keep_history(fields: { of: "everyone" | "off" | readonly Id[] }): Nothing;

  /** Lists the definitions of a section, hidden ones too, or only those of one name. */
  definitions(fields: { section: Section; name?: string }): { definitions: Definition[] };
  /** Gives the merged rules, or a part, as `kith dump --json` does. */
  dump(fields?: { name?: string }): {
    ok: boolean;
    values: { path: string; value: string; locations: Location[] }[];
    text: string;
  };
  /** Switches labels, docs, stories and tooltips. `""` gives the rules' own words. */
  set_language(fields: { language: string }): Nothing;

  /** Describes the rules in force, or loads others only to describe them. */
  rules(fields?: { rules?: Rules }): Ruleset;
  /** Checks rules as `kith check` does. Those that don't load are no error here: `ok` is `false`. */
  check(fields: { rules: Rules }): Findings & { ok: boolean };
  /** Reads a pack's `pack.ron`, and loads nothing. */
  manifest(fields: { pack: Pack }): Manifest;
  /** Gives the text of a pack's rule files and translations. */
  pack_files(fields: { pack: Pack }): { files: Record<string, string> };
  /** Swaps in other rules, and keeps the state. */
  reload(fields: { rules: Rules }): Report;

  /** Gives the last finished tick, the seed, how many are present, and how many events were dropped undrained. */
  status(): { tick: number; seed: string; population: number; events_dropped: number };
  /** Takes the warnings that running rules have raised, such as for a division by 0. */
  drain_warnings(): Findings;
  /** Starts to count the work of each rule and mod. */
  start_profile(): Nothing;
  /** Gives the counts so far. */
  profile(): Profile;
  /** Gives the counts, and stops counting. */
  stop_profile(): Profile;
}
