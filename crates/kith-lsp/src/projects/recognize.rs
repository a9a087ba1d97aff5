//! Tells Kith's files from a game's other `.ron` files, by what they hold.

use kith::Pack;
use kith::tooling::{
    Entry, MANIFEST_FIELDS, Node, NodeKind, Report, SETTINGS_FIELDS, Sources, Span, near_miss, read_text, recover,
    section_names,
};

/// How much of a file is read to tell what it is.
pub(super) const SAMPLE_BYTES: usize = 16 << 10;

/// What a file looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Rules,
    Scenario,
    /// It has no field yet.
    Undecided,
    Other,
}

fn tree_of(bytes: &[u8]) -> Node {
    let mut sources = Sources::default();
    let file = sources.add("", "", read_text(bytes).0);
    let mut root = recover(&sources, file).unwrap_or_else(|| Node::empty(Span::default()));
    if let NodeKind::Struct(_, fields) = &mut root.kind {
        // A field with no value yet may be any word that is half typed.
        fields.retain(|field| !field.value.is_word(""));
    }
    root
}

/// Whether a key is one of `names`, or a slip for one.
fn is_like(key: &str, names: impl Iterator<Item = &'static str> + Clone) -> bool {
    names.clone().any(|name| name == key) || near_miss(key, names).is_some()
}

impl Content {
    pub(super) fn of(bytes: &[u8]) -> Self {
        let root = tree_of(bytes);
        let fields = root.entries();
        let is_step =
            |step: &Node| step.name().is_some_and(|name| name.as_str() == "Run" || name.starts_with("Expect"));
        if root.get("steps").is_some_and(|steps| steps.items().iter().any(is_step)) {
            Self::Scenario
        } else if fields.iter().filter(|field| is_section(field)).count() * 2 > fields.len() {
            Self::Rules
        } else if fields.is_empty() && root.items().is_empty() {
            Self::Undecided
        } else {
            Self::Other
        }
    }
}

/// Whether a field is a section, by its name and its shape. A Bevy scene has `entities` too, with numbers for keys,
/// and any game may have `settings`.
fn is_section(Entry { key, value }: &Entry) -> bool {
    let is_name = |key: &str| !key.starts_with(|first: char| first.is_ascii_digit());
    match (key.as_str(), &value.kind) {
        (key, _) if !is_like(key, section_names()) => false,
        (_, NodeKind::Word(word) | NodeKind::Tuple(Some(word), _)) => {
            ["Delete", "Replace", "Extend", "None"].contains(&word.as_str())
        }
        ("settings", _) => value.entries().iter().all(|it| is_like(&it.key, SETTINGS_FIELDS.into_iter())),
        ("order", NodeKind::List(names)) => names.iter().all(|name| matches!(name.kind, NodeKind::Text(_))),
        (_, NodeKind::Map(entries) | NodeKind::Struct(_, entries)) => entries.iter().all(|it| is_name(&it.key)),
        _ => false,
    }
}

/// What a `pack.ron` says about where it belongs. It is read without checks, since it may be half typed.
#[derive(Debug, Default)]
pub(super) struct Manifest {
    pub name: Option<String>,
    pub base: Option<String>,
    /// Whether it says `base: None`.
    stands_alone: bool,
    /// Whether it says something that only a pack can.
    pub is_of_pack: bool,
    /// The mods that it needs or follows.
    pub wants: Vec<String>,
}

impl Manifest {
    /// It gives `None` for a file of this name that is something else, such as a list of sprites.
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        let root = tree_of(bytes);
        let fields = root.entries();
        let known = fields.iter().filter(|field| is_like(&field.key, MANIFEST_FIELDS.into_iter())).count();
        if known * 2 <= fields.len() && !fields.is_empty() && root.get("base").is_none() {
            return None;
        }
        let text = |node: &Node| node.text(&mut Report::new()).map(ToString::to_string);
        let names = |list: &Node| -> Vec<String> {
            let keys = list.entries().iter().map(|entry| entry.key.to_string());
            keys.chain(list.one_or_many().iter().filter_map(text)).collect()
        };
        let stands_alone = root.get("base").is_some_and(|base| base.is_word("None"));
        Some(Self {
            name: root.get("name").and_then(text),
            base: root.get("base").filter(|_| !stands_alone).and_then(text),
            stands_alone,
            is_of_pack: stands_alone || root.get("game_uses").is_some_and(|names| !names.is_word("None")),
            wants: ["needs", "follows"].into_iter().filter_map(|field| root.get(field)).flat_map(names).collect(),
        })
    }

    /// The name of the built-in pack that this one is laid over, when it is loaded as a pack.
    pub(super) fn built_in_base(&self) -> Option<String> {
        self.base.clone().or_else(|| (!self.stands_alone).then(|| Pack::default().name().to_owned()))
    }
}
