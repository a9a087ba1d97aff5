//! Refuses a mod that changes what the game depends on, by comparing the rules with those of the pack alone.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::definition::Definition;
use super::ruleset::Ruleset;
use crate::base::diagnostic::{Report, listing};
use crate::base::{Scope, Span};
use crate::ir::{SECTIONS, Section};
use crate::load::Merged;

/// The definitions that the game depends on, each with where it says so. That is nowhere for a name from Rust.
pub(super) struct UsedNames(BTreeMap<(Section, String), Span>);

/// Something that a mod did to a definition, which a game may not survive.
struct Breach {
    /// What the mod does, in words that the definition follows: "hides".
    verb: String,
    /// How it was and how it is.
    detail: Option<String>,
    /// The fields of the definition that may have done it.
    fields: &'static [&'static str],
}

impl UsedNames {
    /// Looks up `names` in the pack alone. A name is that of any definitions, or is written as `section.name`.
    pub(super) fn find(names: &[(String, Span)], pack: &Merged, report: &mut Report) -> Self {
        let mut known: BTreeMap<String, Vec<(Section, &str)>> = BTreeMap::new();
        for spec in &SECTIONS {
            for name in pack.section(spec.name).iter().map(|entry| entry.key.as_str()) {
                for spelling in [name.to_owned(), format!("{}.{name}", spec.name)] {
                    known.entry(spelling).or_default().push((spec.section, name));
                }
            }
        }
        let mut used = BTreeMap::new();
        for (name, span) in names {
            let Some(found) = known.get(name) else {
                let message = format!("the game uses `{name}`, which the pack `{}` doesn't define", pack.pack);
                report.error(*span, message).suggest(name, known.keys());
                continue;
            };
            used.extend(found.iter().map(|&(section, name)| ((section, name.to_owned()), *span)));
        }
        Self(used)
    }

    /// Reports those that are gone from their section. It needs no checked rules, which a deletion often breaks.
    pub(super) fn check_presence(&self, merged: &Merged, report: &mut Report) {
        let names = |section| merged.section(section).iter().map(|entry| entry.key.as_str()).collect();
        let present: BTreeMap<Section, BTreeSet<&str>> =
            SECTIONS.iter().map(|it| (it.section, names(it.name))).collect();
        for ((section, name), stated) in
            self.0.iter().filter(|((section, name), _)| !present[section].contains(&**name))
        {
            let deletion = merged.deleted.get(&(section.as_str().to_owned(), name.clone())).copied();
            let namesake = present.iter().find(|(_, names)| names.contains(name.as_str()));
            let detail = namesake.map(|(other, _)| format!("{} of that name can't stand in for it", other.a_noun()));
            let breach = Breach { verb: "deletes".into(), detail, fields: &[] };
            breach.report(*section, name, deletion, *stated, merged, report);
        }
    }

    /// Reports those that `modded` has in another shape than `pack` has.
    pub(super) fn compare(&self, pack: &Ruleset, modded: &Ruleset, report: &mut Report) {
        let merged = modded.0.merged();
        for &section in Section::ALL {
            let is_used = |it: &Definition| self.0.contains_key(&(section, it.name().to_owned()));
            let before: BTreeMap<&str, Definition> =
                pack.definitions(section).filter(is_used).map(|it| (it.name(), it)).collect();
            for new in modded.definitions(section) {
                let Some(breach) = before.get(new.name()).and_then(|old| breach(section, old, &new)) else { continue };
                let edit = merged.last_edit(section, new.name(), breach.fields);
                let stated = self.0[&(section, new.name().to_owned())];
                breach.report(section, new.name(), edit, stated, merged, report);
            }
        }
    }
}

impl Breach {
    fn report(
        &self,
        section: Section,
        name: &str,
        edit: Option<Span>,
        stated: Span,
        merged: &Merged,
        report: &mut Report,
    ) {
        let culprit = edit.and_then(|span| merged.mod_at(span));
        let who = culprit.map_or("a mod".into(), |name| format!("the mod `{name}`"));
        let detail = self.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
        let message = format!("{who} {} the {} `{name}`, which the game uses{detail}", self.verb, section.noun());
        let error = report.error(edit.unwrap_or(stated), message);
        if edit.is_some() && stated != Span::default() {
            error.also(stated, "the game depends on it");
        }
        error.help("a mod may retune what the game uses and add to it, but the game's own calls must keep working");
    }
}

fn breach(section: Section, old: &Definition, new: &Definition) -> Option<Breach> {
    let found = |verb: &str, detail, fields| Some(Breach { verb: verb.into(), detail, fields });
    if new.is_hidden() && !old.is_hidden() {
        return found("hides", None, &["hidden"]);
    }
    if let Some(detail) = difference(kind(old), kind(new)) {
        return found(
            "changes the kind of",
            Some(detail),
            &["of", "category", "score", "from", "to", "inverse_of", "path"],
        );
    }
    // A tier's range is its thresholds, which are there to be retuned.
    if let Some(detail) = narrowing(old, new).filter(|_| section != Section::Tiers) {
        return found("narrows", Some(detail), &["min", "max", "options", "category"]);
    }
    if let Some(detail) = difference(participants(old), participants(new)) {
        return found("changes the participants of", Some(detail), &["participants", "group"]);
    }
    let smallest = |it: &Definition| Some(it.event()?.group.as_ref()?.smallest);
    if let Some((old, new)) = smallest(old).zip(smallest(new)).filter(|(old, new)| new > old) {
        let detail = format!("its group needs {new}, and needed {old}");
        return found("changes the participants of", Some(detail), &["smallest_group"]);
    }
    found("changes the parameters of", Some(changed_parameter(old, new)?), &["parameters"])
}

fn difference(old: String, new: String) -> Option<String> {
    (old != new).then(|| format!("it was {old}, and is {new}"))
}

/// Whose it is and what it holds, in words.
fn kind(it: &Definition) -> String {
    let entity = |kind: Option<&str>| kind.map_or("a character".into(), |kind| format!("a `{kind}`"));
    let owner = match it.scope() {
        Some(Scope::Character | Scope::Entity) => Some(format!("of {}", entity(it.entity()))),
        Some(Scope::Bond) => Some("of a bond".into()),
        Some(Scope::World) => Some("of the world".into()),
        None => None,
    };
    let number = it.range().filter(|_| it.score().is_none()).map(|_| "a number".to_owned());
    let parts = [
        it.category().map(|category| format!("an option of `{category}`")).or(number),
        it.is_derived().then(|| "derived".into()),
        owner,
        it.score().map(|score| format!("on `{score}`")),
        it.ends().map(|[from, to]| format!("from {} to {}", entity(from), entity(to))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Which values it could take, and no longer can.
fn narrowing(old: &Definition, new: &Definition) -> Option<String> {
    if let Some((old, new)) = old.range().zip(new.range()) {
        let is_narrower = new.start() > old.start() || new.end() < old.end();
        let shown = |range: &RangeInclusive<f64>| format!("{} to {}", range.start(), range.end());
        return difference(shown(&old), shown(&new)).filter(|_| is_narrower);
    }
    let is_hidden: BTreeMap<&str, bool> = new.options().map(|option| (option.name(), option.is_hidden())).collect();
    old.options().find_map(|option| match is_hidden.get(option.name()) {
        None => Some(format!("the option `{}` is gone", option.name())),
        Some(true) if !option.is_hidden() => Some(format!("the option `{}` is hidden", option.name())),
        Some(_) => None,
    })
}

fn participants(event: &Definition) -> String {
    let typed = event.participants().iter().zip(event.participant_entities());
    let names: Vec<_> = typed.map(|(name, kind)| kind.map_or(name.clone(), |kind| format!("{name}: {kind}"))).collect();
    let named = if names.is_empty() { "no participants".into() } else { listing(&names, "and") };
    format!("for {named}{}", event.group().map(|group| format!(" with the group `{group}`")).unwrap_or_default())
}

/// Why a call that suited the `old` event's parameters may not suit the `new` one's.
fn changed_parameter(old: &Definition, new: &Definition) -> Option<String> {
    fn named<'a>(event: &Definition<'a>, name: &str) -> Option<Definition<'a>> {
        event.parameters().find(|it| it.name() == name)
    }
    let is_required = |it: &Definition| it.default_number().is_none();
    let was_required = |it: &Definition| named(old, it.name()).is_some_and(|it| is_required(&it));
    if let Some(required) = new.parameters().find(|it| is_required(it) && !was_required(it)) {
        return Some(format!("`{}` has no default", required.name()));
    }
    old.parameters().find_map(|old| {
        let name = old.name();
        let Some(new) = named(new, name) else { return Some(format!("`{name}` is gone")) };
        let change = difference(kind(&old), kind(&new)).or_else(|| narrowing(&old, &new))?;
        Some(format!("as for `{name}`, {change}"))
    })
}
