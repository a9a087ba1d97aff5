//! The sections of the rule files, and the one table of what each holds.

use std::fmt;

use super::slot::SlotKind;
use crate::base::{Scope, limits};

/// A section of the rule files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Section {
    /// Named numbers.
    Values,
    /// Stored numbers on a character, a bond or the world.
    Attributes,
    /// Flags on a character.
    Traits,
    /// What a character can be doing.
    Activities,
    /// Attributes read as one point.
    Spaces,
    /// Tables from number to number.
    Bands,
    /// Numbers on a bond that can have tiers and memories.
    Scores,
    /// Named stretches of a score.
    Tiers,
    /// Flags on a bond.
    Affixes,
    /// What can form a bond.
    Origins,
    /// Modifiers on a character.
    Moods,
    /// Modifiers on a bond's score.
    Memories,
    /// Formulas that are computed when read.
    Stats,
    /// What the game or a rule can fire.
    Events,
    /// What happens by itself.
    Rules,
    /// Sets of named options.
    Categories,
    /// Tables from options or traits to a number.
    Tables,
    /// Groups of traits, moods and memories.
    Tags,
    /// Kinds of thing that have state and bonds, but are not characters.
    Entities,
    /// What events are made from. A loaded ruleset lists none, so this is outside the compatibility promise.
    #[doc(hidden)]
    Templates,
}

impl Section {
    /// Every section that holds definitions.
    pub const ALL: &[Self] = &[
        Self::Values,
        Self::Attributes,
        Self::Traits,
        Self::Activities,
        Self::Spaces,
        Self::Bands,
        Self::Scores,
        Self::Tiers,
        Self::Affixes,
        Self::Origins,
        Self::Moods,
        Self::Memories,
        Self::Stats,
        Self::Events,
        Self::Rules,
        Self::Categories,
        Self::Tables,
        Self::Tags,
        Self::Entities,
    ];

    /// Its name in rule files.
    pub fn as_str(self) -> &'static str {
        self.spec().name
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The section that is one struct.
pub(crate) const SETTINGS: &str = "settings";
/// The section that is one list.
pub(crate) const ORDER: &str = "order";
/// The field that lists the names that something had before.
pub(crate) const FORMERLY: &str = "formerly";

/// The name of every section, in the order of a merged tree.
pub fn section_names() -> impl Iterator<Item = &'static str> + Clone {
    [SETTINGS].into_iter().chain(SECTIONS.iter().map(|spec| spec.name)).chain([ORDER])
}

/// A set of names in which none may stand twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Namespace {
    Bare,
    /// The names that follow a dot.
    Of(Scope),
    Events,
    Rules,
    Categories,
    Entities,
}

pub(crate) const CHARACTER: Namespace = Namespace::Of(Scope::Character);
pub(crate) const BOND: Namespace = Namespace::Of(Scope::Bond);
pub(crate) const WORLD: Namespace = Namespace::Of(Scope::World);

/// What a section that maps names to definitions holds.
pub(crate) struct SectionSpec {
    pub section: Section,
    pub name: &'static str,
    pub noun: &'static str,
    /// Where its names go, unless a definition's field `of` says otherwise.
    pub namespace: Namespace,
    /// Its fields besides those that every definition has, with spaces between them.
    fields: &'static str,
    /// The field that a definition stands for when it isn't a struct.
    pub short: Option<&'static str>,
    /// How many definitions it may have. Attributes may have that many for each scope.
    pub limit: usize,
}

const fn spec(section: Section, name: &'static str, noun: &'static str, namespace: Namespace) -> SectionSpec {
    SectionSpec { section, name, noun, namespace, fields: "", short: None, limit: usize::MAX }
}

impl SectionSpec {
    const fn with(self, fields: &'static str) -> Self {
        Self { fields, ..self }
    }

    const fn short(self, field: &'static str) -> Self {
        Self { fields: field, short: Some(field), ..self }
    }

    const fn at_most(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    pub fn fields(&self) -> Vec<&'static str> {
        let blanks = (self.section == Section::Templates).then_some("blanks");
        self.fields.split_whitespace().chain(blanks).chain(["label", "doc", "hidden", "meta", FORMERLY]).collect()
    }
}

const EVENT_FIELDS: &str =
    "like participants group smallest_group parameters requires cooldown weight then story absent offered";

/// Every section that holds definitions, in the order of a merged tree.
pub(crate) static SECTIONS: [SectionSpec; 20] = [
    spec(Section::Values, "values", "value", Namespace::Bare).short("value"),
    spec(Section::Categories, "categories", "category", Namespace::Categories)
        .short("options")
        .at_most(limits::MAX_KINDS),
    spec(Section::Entities, "entities", "entity", Namespace::Entities).at_most(limits::MAX_KINDS),
    spec(Section::Tags, "tags", "tag", CHARACTER).with("keep drops").at_most(limits::MAX_KINDS),
    spec(Section::Attributes, "attributes", "attribute", CHARACTER)
        .with("of min max default mutual value terms factors category like")
        .at_most(limits::MAX_ATTRIBUTES),
    spec(Section::Traits, "traits", "trait", CHARACTER).with("story tags").at_most(limits::MAX_FLAGS),
    spec(Section::Activities, "activities", "activity", CHARACTER).at_most(limits::MAX_FLAGS),
    spec(Section::Spaces, "spaces", "space", Namespace::Bare).short("axes").at_most(limits::MAX_SPACES),
    spec(Section::Bands, "bands", "band", Namespace::Bare).short("rows"),
    spec(Section::Tables, "tables", "table", Namespace::Bare)
        .with("keys rows default same symmetric")
        .at_most(limits::MAX_KINDS),
    spec(Section::Scores, "scores", "score", BOND)
        .with("min max default mutual whole rounding changes standing every spread ceiling floor")
        .at_most(limits::MAX_SCORES),
    spec(Section::Tiers, "tiers", "tier", BOND)
        .with("score at_least at_most leave_below leave_above enter_if permanent story"),
    spec(Section::Affixes, "affixes", "affix", BOND)
        .with("mutual exempt_from_cap story at_most outlives from to inverse_of path repeat")
        .at_most(limits::MAX_FLAGS),
    spec(Section::Origins, "origins", "origin", BOND).at_most(limits::MAX_FLAGS),
    spec(Section::Moods, "moods", "mood", CHARACTER)
        .with("value ticks stacks older_worth fades factors while every spread given_by_game story label_about tags like")
        .at_most(limits::MAX_MODIFIERS),
    spec(Section::Memories, "memories", "memory", BOND)
        .with("score mutual value ticks stacks older_worth fades factors while every spread given_by_game story label_about tags like")
        .at_most(limits::MAX_MODIFIERS),
    spec(Section::Stats, "stats", "stat", CHARACTER).with("of value terms factors min max category"),
    spec(Section::Templates, "templates", "template", Namespace::Events).with(EVENT_FIELDS).at_most(limits::MAX_EVENTS),
    spec(Section::Events, "events", "event", Namespace::Events).with(EVENT_FIELDS).at_most(limits::MAX_EVENTS),
    spec(Section::Rules, "rules", "rule", Namespace::Rules)
        .with("on when chance once spread then place")
        .at_most(limits::MAX_RULES),
];

impl Section {
    /// Its place in [`SECTIONS`].
    pub(crate) fn position(self) -> usize {
        SECTIONS.iter().take_while(|spec| spec.section != self).count()
    }

    pub(crate) fn spec(self) -> &'static SectionSpec {
        &SECTIONS[self.position()]
    }

    /// Whether a society stores anything under the names of its definitions.
    pub(crate) fn has_state(self) -> bool {
        matches!(self, Self::Events | Self::Categories) || SlotKind::NAMED.iter().any(|kind| kind.section() == self)
    }

    /// The word for one of its definitions.
    pub(crate) fn noun(self) -> &'static str {
        self.spec().noun
    }

    /// The noun with its article.
    pub(crate) fn a_noun(self) -> String {
        let noun = self.noun();
        format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
    }
}
