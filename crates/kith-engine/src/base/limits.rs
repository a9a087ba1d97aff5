//! The stated limits. Each is well above real use, and a refusal names the one that was passed.

/// Bytes in one rule file.
pub const MAX_FILE_BYTES: usize = 4 << 20;
/// Bytes in all the rule files of one load: the pack and its mods together.
pub const MAX_LOAD_BYTES: usize = 16 << 20;
/// Names and values in all the rule files of one load.
pub const MAX_LOAD_VALUES: usize = 1_000_000;
/// Bytes in the files of a folder that is read without being loaded, such as one of scenarios.
pub const MAX_FOLDER_BYTES: usize = 256 << 20;
/// Rule files in one pack or mod.
pub const MAX_PACK_FILES: usize = 1000;
/// Mods in one load.
pub const MAX_MODS: usize = 1000;
/// Loads that one search for broken mods may make. It makes fewer if they would read more than `MAX_TRIAL_BYTES`.
pub const MAX_TRIAL_LOADS: usize = 256;
pub const MAX_TRIAL_BYTES: usize = 256 << 20;
/// Loads that the search may make however large the rule files are.
pub const MIN_TRIAL_LOADS: usize = 32;
/// Brackets open at once in a file.
pub const MAX_NESTING: usize = 48;
/// Errors that one load reports. As many warnings are reported besides.
pub const MAX_DIAGNOSTICS: usize = 100;

/// Letters, digits and other characters of text in a name.
pub const MAX_NAME_LENGTH: usize = 100;
/// Bytes in one expression.
pub const MAX_EXPRESSION_BYTES: usize = 10_000;
/// Brackets, calls, `if`s and signs open at once in one expression.
pub const MAX_EXPRESSION_NESTING: usize = 64;
/// Steps from the top of an expression down to a number, through the stats that it reads. `a + b + c` has three.
pub const MAX_EXPRESSION_DEPTH: usize = 200;
/// Nodes in one expression, with each stat that it reads written out in full.
pub const MAX_EXPRESSION_SIZE: usize = 20_000;
/// Nodes in all compiled expressions and effects, with templates written out for each event.
pub const MAX_COMPILED_SIZE: usize = 2_000_000;
/// Lists of effects inside one another.
pub const MAX_EFFECT_NESTING: usize = 16;
/// Templates that one event is like, directly or not.
pub const MAX_TEMPLATE_CHAIN: usize = 16;
/// Blanks of one event.
pub const MAX_BLANKS: usize = 64;
/// Variables for characters, such as `self` and `other`, that are in scope at one place in a rule.
pub const MAX_CHARACTERS_IN_SCOPE: usize = 8;
/// Parameters and `Let` names at one place in a rule.
pub const MAX_NUMBERS_IN_SCOPE: usize = 16;
/// Loops over characters inside one another, counting the trigger's and those in stats.
pub const MAX_LOOPS: usize = 4;
/// Loops over the whole population inside one another.
pub const MAX_LOOPS_OVER_EVERYONE: usize = 2;
/// Tiles that `nearby` and `Nearby` reach.
pub const MAX_REACH: usize = 1000;
/// Characters in a sample.
pub const MAX_SAMPLE: usize = 1000;
/// Copies of one mood or memory.
pub const MAX_STACKS: usize = 100;
/// Ticks in a period, a cooldown or the life of a mood or memory.
pub const MAX_TICKS: u64 = 1_000_000_000_000;
/// The highest `keep` of the bond cap, and the highest `smallest_group`.
pub const MAX_HEADCOUNT: u64 = 1_000_000_000;
/// Rows in one band.
pub const MAX_BAND_ROWS: usize = 1000;
/// Tiers of one score.
pub const MAX_TIERS: usize = 255;
/// Scores.
pub const MAX_SCORES: usize = 64;
/// Attributes of each scope.
pub const MAX_ATTRIBUTES: usize = 256;
/// Spaces.
pub const MAX_SPACES: usize = 256;
/// Traits, and as many each of activities, affixes and origins.
pub const MAX_FLAGS: usize = 1024;
/// Categories, and as many each of tables, tags and kinds of entity.
pub const MAX_KINDS: usize = 256;
/// Names in one `formerly`.
pub const MAX_FORMER_NAMES: usize = 16;
/// Renames that a society remembers. Past this it keeps only those that its rules still list.
pub const MAX_RENAMES: usize = 65_536;
/// Options of one category.
pub const MAX_OPTIONS: usize = 4096;
/// Cells of one table.
pub const MAX_TABLE_CELLS: usize = 65_536;
/// Steps in the path of one derived affix.
pub const MAX_PATH_STEPS: usize = 8;
/// Times that a path repeats.
pub const MAX_PATH_REPEAT: usize = 32;
/// Derived affixes that build one on the next.
pub const MAX_PATH_NESTING: usize = 8;
/// The highest `at_most` of an affix, and `keep` of a tag.
pub const MAX_KEPT: usize = 1000;
/// Moods, and as many memories.
pub const MAX_MODIFIERS: usize = 4096;
/// Events, and as many templates.
pub const MAX_EVENTS: usize = 20_000;
/// Rules.
pub const MAX_RULES: usize = 20_000;

/// Bytes in all the translation files of one load. Each may be as large as a rule file.
pub const MAX_TRANSLATION_BYTES: usize = 32 << 20;
/// Languages in one load.
pub const MAX_LANGUAGES: usize = 200;
/// Bytes in a language tag.
pub const MAX_LANGUAGE_TAG: usize = 35;
/// Bytes in one translated text, as written and with its references written out. Each piece counts a few more.
pub const MAX_TEXT_SIZE: usize = 8192;
/// The sizes of all the texts of one language.
pub const MAX_LANGUAGE_SIZE: usize = 16 << 20;
/// References and choices inside one another in a translated text.
pub const MAX_TEXT_DEPTH: usize = 24;
/// Opening braces and round brackets in the source of one translated text.
#[cfg(feature = "translations")]
pub const MAX_TEXT_BRACKETS: usize = 100;
/// Decimals that a translation may ask of a number.
#[cfg(feature = "translations")]
pub const MAX_DECIMALS: usize = 15;
/// Bytes that variables put into one translated story. A character counts as a few.
pub const MAX_STORY_SIZE: usize = 1 << 20;
/// Wordings of one story.
pub const MAX_WORDINGS: usize = 16;
/// Attributes with a category that the translations of one load ask characters for.
pub const MAX_TOLD_ATTRIBUTES: usize = 32;
/// Lines of a tooltip that have a label of their own. The weakest of more are gathered in one.
pub const TOOLTIP_LINES: usize = 100;

/// Characters in one society at a time.
pub const MAX_POPULATION: usize = 10_000_000;
/// Pairs of zones that are open onto each other at a time.
pub const MAX_OPEN_ZONES: usize = 100_000;
/// Entities in one society at a time.
pub const MAX_ENTITIES: usize = 100_000;
/// The last tick, as a bond has 40 bits for the one it formed in. Time stands still there.
pub const LAST_TICK: u64 = (1 << 40) - 1;
/// How many times as many names of one kind may be parked as the rules may define.
pub const PARKED_PER_DEFINED: usize = 4;
/// Steps of work in one chain, and more for each character and each bond. A step is about one node of an expression.
pub const WORK: u64 = 20_000_000;
pub const WORK_PER_CHARACTER: u64 = 20_000;
pub const WORK_PER_BOND: u64 = 256;
/// More again for each two characters that the game put within `CROWD_REACH` tiles, or in one event.
pub const WORK_PER_CROWDED_PAIR: u64 = 256;
pub const CROWD_REACH: f64 = 8.0;
/// How many chains' worth of work one tick may do, crowds aside.
pub const CHAINS_OF_WORK_PER_TICK: u64 = 4;
/// Reactions and events that lead one to the next in a chain.
pub const MAX_CHAIN_DEPTH: u32 = 32;
/// Events in one chain, counting one more for every 16 characters in them.
pub const MAX_CHAIN_EVENTS: usize = 1_000_000;
/// Different changes that one pass may hold before they land, and more for each character.
pub const MAX_WRITES: usize = 2_000_000;
pub const MAX_WRITES_PER_CHARACTER: usize = 64;
/// Delayed events that wait at once. One with a group counts once more for every four characters.
pub const MAX_DELAYED: usize = 250_000;
/// Bytes of bonds, moods, memories and event history, and more for each character.
pub const STATE_BYTES: u64 = 128 << 20;
pub const STATE_BYTES_PER_CHARACTER: u64 = 16 << 10;
/// Undrained events that are kept from one tick to the next, unless the game sets another number.
pub const KEPT_EVENTS: usize = 65_536;
/// How many events beyond the kept ones may pile up before the next tick begins.
pub const MAX_NEW_EVENTS: usize = 1_000_000;
/// Bytes in the groups and parameters of undrained events. Past it, the oldest go until half is left.
pub const EVENT_BYTES: usize = 128 << 20;

/// Lines of an explanation after which no more are opened up, and how deep they nest.
pub const EXPLANATION_LINES: usize = 400;
pub const EXPLANATION_DEPTH: usize = 16;
/// Terms, factors, operands or causes that one line lists; and characters, moods or copies.
pub const EXPLANATION_PARTS: usize = 64;
pub const EXPLANATION_ITEMS: usize = 8;
/// How many chains' worth of work an explanation may do, as it evaluates each part again.
pub const CHAINS_OF_WORK_PER_EXPLANATION: u64 = 4;
/// Bytes of history.
pub const HISTORY_BYTES: usize = 64 << 20;
/// Members whose changes history takes from one pass.
pub const HISTORY_TARGETS: usize = 8192;
/// Changes of tier that are kept for each score of a bond.
pub const HISTORY_TIER_MOVES: usize = 6;
/// Sets of rules whose breakdowns history keeps across reloads.
pub const HISTORY_RULESETS: usize = 4;
