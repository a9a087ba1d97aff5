//! The words of the rule language. The checker reads these tables, and a test holds the reference to them.

use crate::base::{Binary, Scope, Unary};
use crate::ir::{Drops, Fold, Metric, Reading, Rounding, SECTIONS, SlotKind, Type};
use crate::syntax::expression::KEYWORDS;

/// The fields of the section `settings`.
pub const SETTINGS_FIELDS: [&str; 5] = ["distance", "day", "default_activity", "bond_cap", "spread"];
pub(super) const CAP_FIELDS: [&str; 2] = ["score", "keep"];
pub(super) const CHANGES_FIELDS: [&str; 2] = ["terms", "factors"];
pub(super) const WEIGHT_FIELDS: [&str; 3] = ["value", "terms", "factors"];
pub(super) const PARAMETER_FIELDS: [&str; 9] =
    ["min", "max", "default", "category", "label", "doc", "hidden", "meta", "formerly"];
pub(super) const BLANK_FIELDS: [&str; 2] = ["category", "default"];
pub(super) const OPTION_FIELDS: [&str; 5] = ["label", "doc", "hidden", "meta", "formerly"];
/// The fields of events that a blank may be named like. The blank then hides the field.
pub(super) const HIDEABLE_EVENT_FIELDS: [&str; 3] = ["absent", "offered", "meta"];
pub(super) const REQUIREMENT_FIELDS: [&str; 5] = ["when", "label", "doc", "hidden", "meta"];

pub(super) const SCOPES: [(&str, Scope); 3] =
    [("Character", Scope::Character), ("Bond", Scope::Bond), ("World", Scope::World)];
pub(super) const METRICS: [(&str, Metric); 4] = [
    ("Manhattan", Metric::Manhattan),
    ("Chebyshev", Metric::Chebyshev),
    ("Euclidean", Metric::Euclidean),
    ("Hex", Metric::Hex),
];
pub(super) const ROUNDINGS: [(&str, Rounding); 3] =
    [("Nearest", Rounding::Nearest), ("TowardZero", Rounding::TowardZero), ("ByChance", Rounding::ByChance)];

pub(super) const DROPS: [(&str, Drops); 3] =
    [("Oldest", Drops::Oldest), ("Newest", Drops::Newest), ("Weakest", Drops::Weakest)];

/// The key of a table that takes characters, and looks up their traits.
pub(super) const TRAIT_KEY: &str = "Trait";
/// What an attribute with a category reads while it holds no option.
pub(super) const NO_OPTION: &str = "none";

/// A word that takes values in brackets, with their names in order.
pub(super) type Signature = (&'static str, &'static [&'static str]);

pub(super) const BAND_ROWS: [Signature; 4] =
    [("Below", &["from", "to"]), ("UpTo", &["from", "to"]), ("Else", &["to"]), ("At", &["from", "to"])];

pub(super) const ENTITY_SCOPE: Signature = ("Entity", &["kind"]);

pub(super) const PLACES: [Signature; 2] = [("Before", &["rule"]), ("After", &["rule"])];

pub(super) const TRIGGERS: [Signature; 13] = [
    ("World", &["every"]),
    ("Each", &["every", "of"]),
    ("Nearby", &["every", "within"]),
    ("Bonds", &["every"]),
    ("Pairs", &["every", "among"]),
    ("Event", &["event"]),
    ("Formed", &[]),
    ("Entered", &["tier"]),
    ("Left", &["tier"]),
    ("Began", &["what"]),
    ("Ended", &["what"]),
    ("Spawned", &[]),
    ("Retiring", &[]),
];

pub(super) const EFFECTS: [Signature; 18] = [
    ("Set", &["what", "to", "origin"]),
    ("Add", &["what", "amount", "origin"]),
    ("Compute", &["what"]),
    ("Give", &["what", "scale", "about", "origin", "ticks", "stack"]),
    ("Clear", &["what", "about"]),
    ("Hold", &["what", "while"]),
    ("If", &["when", "then", "otherwise"]),
    ("Let", &["name", "be"]),
    ("For", &["each", "then", "once"]),
    ("Pick", &["one", "then", "weight", "otherwise", "highest"]),
    ("Fire", &["event", "with", "parameters", "after", "group"]),
    ("PickEvent", &["from", "with", "highest"]),
    ("Remove", &["who"]),
    ("Retire", &["who"]),
    ("Away", &["who"]),
    ("Back", &["who"]),
    ("Forget", &["bond"]),
    ("Create", &["name", "kind", "then"]),
];

/// Each source with how it is written.
pub(super) const SOURCES: [(&str, &str); 8] = [
    ("everyone", "everyone"),
    ("nearby", "nearby(a, reach)"),
    ("bonds_of", "bonds_of(a)"),
    ("bonds_to", "bonds_to(a)"),
    ("sample", "sample(SOURCE, size)"),
    ("moods", "moods(a)"),
    ("memories", "memories(bond)"),
    ("all", "all(KIND)"),
];

pub(super) const BARE_NAMES: [&str; 3] = ["tick", "period", "change"];
pub(super) const BUILT_IN_MEMBERS: [(&str, SlotKind); 5] = [
    ("leaving", SlotKind::Leaving),
    ("present", SlotKind::Present),
    ("retired", SlotKind::Retired),
    ("exists", SlotKind::Exists),
    ("age", SlotKind::Age),
];
pub(super) const MOOD_MEMBERS: [&str; 2] = ["value", "ticks_left"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Builtin {
    Unary(Unary),
    Pow,
    /// Of its values, or over a source.
    Extreme(Binary, Fold),
    Clamp,
    Random,
    Chance,
    Roll,
    Noise,
    Gap,
    GapToMean,
    Near,
    Distance,
    Since,
    Read(Reading),
    Fold(Fold),
    About,
}

impl Builtin {
    pub fn ty(self) -> Type {
        let is_truth = matches!(
            self,
            Self::Chance | Self::Near | Self::Read(Reading::Reaches) | Self::Fold(Fold::Any) | Self::About
        );
        if is_truth { Type::Truth } else { Type::Number }
    }

    /// Whether its result follows from its values alone.
    pub fn is_maths(self) -> bool {
        matches!(self, Self::Unary(_) | Self::Pow | Self::Extreme(..) | Self::Clamp)
    }
}

/// Each function with how it is written.
pub(super) const FUNCTIONS: [(&str, Builtin, &str); 32] = [
    ("abs", Builtin::Unary(Unary::Abs), "`abs(x)`"),
    ("sign", Builtin::Unary(Unary::Sign), "`sign(x)`"),
    ("floor", Builtin::Unary(Unary::Floor), "`floor(x)`"),
    ("ceil", Builtin::Unary(Unary::Ceil), "`ceil(x)`"),
    ("round", Builtin::Unary(Unary::Round), "`round(x)`"),
    ("trunc", Builtin::Unary(Unary::Trunc), "`trunc(x)`"),
    ("sqrt", Builtin::Unary(Unary::Sqrt), "`sqrt(x)`"),
    ("exp", Builtin::Unary(Unary::Exp), "`exp(x)`"),
    ("ln", Builtin::Unary(Unary::Ln), "`ln(x)`"),
    ("pow", Builtin::Pow, "`pow(x, y)`"),
    ("min", Builtin::Extreme(Binary::Min, Fold::Min), "`min(a, b)` or `min(NUMBER for x in SOURCE)`"),
    ("max", Builtin::Extreme(Binary::Max, Fold::Max), "`max(a, b)` or `max(NUMBER for x in SOURCE)`"),
    ("clamp", Builtin::Clamp, "`clamp(x, low, high)`"),
    ("random", Builtin::Random, "`random()`, or `roll(low, high)` for a whole number"),
    ("chance", Builtin::Chance, "`chance(0.25)`"),
    ("roll", Builtin::Roll, "`roll(low, high)`"),
    ("noise", Builtin::Noise, "`noise(WORD, a)` or `noise(WORD, a, b)`"),
    ("gap", Builtin::Gap, "`gap(space)` or `gap(space, a, b)`"),
    ("gap_to_mean", Builtin::GapToMean, "`gap_to_mean(space, a)`"),
    ("near", Builtin::Near, "`near(a, b, reach)`"),
    ("distance", Builtin::Distance, "`distance(a, b)`"),
    ("since", Builtin::Since, "`since(event)`, `since(event, a)` or `since(event, a, b)`"),
    ("reaches", Builtin::Read(Reading::Reaches), "`reaches(bond.TIER)`"),
    ("stored", Builtin::Read(Reading::Stored), "`stored(bond.SCORE)`"),
    ("value_of", Builtin::Read(Reading::Value), "`value_of(a.MOOD)` or `value_of(bond.MEMORY)`"),
    ("copies", Builtin::Read(Reading::Copies), "`copies(a.MOOD)` or `copies(bond.MEMORY)`"),
    ("ticks_left", Builtin::Read(Reading::TicksLeft), "`ticks_left(a.MOOD)` or `ticks_left(bond.MEMORY)`"),
    ("count", Builtin::Fold(Fold::Count), "`count(SOURCE)` or `count(x in SOURCE where CONDITION)`"),
    ("any", Builtin::Fold(Fold::Any), "`any(SOURCE)` or `any(x in SOURCE where CONDITION)`"),
    ("sum", Builtin::Fold(Fold::Sum), "`sum(NUMBER for x in SOURCE)`"),
    ("mean", Builtin::Fold(Fold::Mean), "`mean(NUMBER for x in SOURCE)`"),
    ("about", Builtin::About, "`about(m, a)`, inside a loop over `m in moods(...)`"),
];

pub(super) fn function(name: &str) -> Option<(Builtin, &'static str)> {
    FUNCTIONS.iter().find(|function| function.0 == name).map(|&(_, builtin, usage)| (builtin, usage))
}

/// The built-in members of a scope, by name.
pub(super) fn built_in_members(scope: Scope) -> impl Iterator<Item = (&'static str, SlotKind)> {
    BUILT_IN_MEMBERS.into_iter().filter(move |(_, kind)| kind.scope() == scope)
}

/// What `name` stands for in one of the tables.
pub(super) fn meaning<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(word, _)| *word == name).map(|(_, meaning)| *meaning)
}

/// Every word of the rule language, after the section or the kind of word that it belongs to.
pub fn vocabulary() -> Vec<(&'static str, &'static str)> {
    let mut words = Vec::new();
    let mut add = |group, more: &[&'static str]| words.extend(more.iter().map(|word| (group, *word)));
    add("section", &["settings", "order"]);
    for section in &SECTIONS {
        add("section", &[section.name]);
        add(section.name, &section.fields());
    }
    add("settings", &[&SETTINGS_FIELDS[..], &CAP_FIELDS, &METRICS.map(|it| it.0)].concat());
    add("attributes", &SCOPES.map(|it| it.0));
    add("attributes", &[ENTITY_SCOPE.0]);
    add("tables", &[TRAIT_KEY]);
    add("tags", &DROPS.map(|it| it.0));
    add("scores", &[&CHANGES_FIELDS[..], &ROUNDINGS.map(|it| it.0)].concat());
    add("events", &[&WEIGHT_FIELDS[..], &PARAMETER_FIELDS, &REQUIREMENT_FIELDS].concat());
    add("bands", &BAND_ROWS.map(|it| it.0));
    add("rules", &PLACES.map(|it| it.0));
    for (group, signatures) in [("trigger", &TRIGGERS[..]), ("effect", &EFFECTS)] {
        for (name, parameters) in signatures {
            add(group, &[name]);
            add(name, parameters);
        }
    }
    add("source", &SOURCES.map(|it| it.0));
    add("function", &FUNCTIONS.map(|it| it.0));
    add("keyword", &KEYWORDS);
    add("name", &[&BARE_NAMES[..], &MOOD_MEMBERS, &BUILT_IN_MEMBERS.map(|it| it.0)].concat());
    add("name", &[NO_OPTION]);
    words
}
