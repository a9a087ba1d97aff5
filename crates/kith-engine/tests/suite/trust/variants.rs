//! The rulesets that the property tests play: each pack, plain and under mods of every sort.

use std::sync::LazyLock;

use kith::{Definition, Loader, Pack, Ruleset, Section};

use super::{a_mod, alone, load};

pub const EVERYTHING: &str = include_str!("mods/everything.ron");

#[derive(Clone)]
pub struct Variant {
    pub name: String,
    pub rules: Ruleset,
}

/// A pack, then that with `EVERYTHING`, and then that with each further mod.
pub type Family = Vec<Variant>;

pub static FAMILIES: LazyLock<Vec<Family>> = LazyLock::new(|| {
    let built_in = Pack::builtin_names().map(|name| Loader::new(Pack::builtin(name).unwrap()));
    built_in.chain([alone("()")]).map(family).chain([super::kin::family()]).collect()
});

fn family(plain: Loader) -> Family {
    let full = plain.clone().with_mod(a_mod("everything", EVERYTHING));
    let variant =
        |name: &str, loader: &Loader| Variant { name: format!("{} {name}", plain.pack().name()), rules: load(loader) };
    let mut family = vec![variant("plain", &plain), variant("with everything", &full)];
    for (name, text) in edits(&family[1].rules) {
        family.push(variant(name, &full.clone().with_mod(a_mod("edit", &text))));
    }
    family
}

/// A section that sets the fields that `edit` gives, for each definition that it gives any for.
fn each(rules: &Ruleset, section: Section, edit: impl Fn(&Definition) -> Option<String>) -> String {
    let entries = rules.definitions(section).filter_map(|it| Some(format!("{:?}: ({}),", it.name(), edit(&it)?)));
    format!("{section}: {{{}}},", entries.collect::<String>())
}

fn edits(rules: &Ruleset) -> [(&'static str, String); 7] {
    let is_set = |path: String| rules.dump(Some(&path)).is_ok();
    let scaled = |tier: &Definition| {
        let fields = ["at_least", "at_most", "leave_below", "leave_above"].into_iter();
        let fields = fields.filter(|field| is_set(format!("tiers.{}.{field}", tier.name())));
        Some(fields.map(|field| format!("{field}: Times(0.5),")).collect()).filter(|it: &String| !it.is_empty())
    };
    let narrowed = |it: &Definition| {
        let ((min, max), default) = (it.range()?.into_inner(), it.default_value()?);
        let toward_default = |end: f64| (default + (end - default) / 4.0).round().clamp(min, max);
        let (low, high) = (toward_default(min).min(default), toward_default(max).max(default));
        (max - min < 1e9).then(|| format!("min: {low}, max: {high}"))
    };
    let flipped =
        |it: &Definition| (it.scope() == Some(kith::Scope::Bond)).then(|| format!("mutual: {}", !it.is_mutual()));
    let on_bonds = [Section::Scores, Section::Attributes, Section::Affixes, Section::Memories];
    [
        ("with thresholds moved", format!("({})", each(rules, Section::Tiers, scaled))),
        (
            "with ranges narrowed",
            format!("({}{})", each(rules, Section::Scores, narrowed), each(rules, Section::Attributes, narrowed)),
        ),
        ("with mutuality flipped", format!("({})", on_bonds.map(|section| each(rules, section, flipped)).concat())),
        ("with a cap", r#"(settings: (bond_cap: (score: "x_trust", keep: 3)))"#.into()),
        ("with deletions", include_str!("mods/deletions.ron").into()),
        ("with retuning", include_str!("mods/retuning.ron").into()),
        ("with kinds swapped", include_str!("mods/swaps.ron").into()),
    ]
}
