//! Takes the measures that can be read off a society as it stands.

use std::collections::HashMap;

use kith::{Definition, Presence, Scope, Section, Society, Subject};

use super::{MeasureKind, RunningStats, Statistic};
use crate::definitions::{absent_as, all_bonds, entity_bonds, visible};

/// The most options that a category may have for their shares to be measured. Each share is a series of its own.
const MAX_SHARES: usize = 100;

/// What one value of a sample is of.
#[derive(Clone, Copy)]
pub(super) struct Measured<'a> {
    pub kind: MeasureKind,
    pub definition: Option<&'a Definition<'a>>,
    /// The option of a share. `None` is for holding none.
    pub option: Option<&'a Definition<'a>>,
}

impl<'a> Measured<'a> {
    pub fn of(kind: MeasureKind, definition: Option<&'a Definition<'a>>) -> Self {
        Self { kind, definition, option: None }
    }
}

/// Calls `note` with each measure and its value. The absent, and bonds with them, are only counted. The stats and
/// attributes of bonds take by far the longest to read, so they are left out unless `with_bonds` is set.
pub(super) fn take(society: &Society, with_bonds: bool, mut note: impl FnMut(Measured, Option<f64>)) {
    counts_and_scores(society, |kind, definition, value| note(Measured::of(kind, definition), value));
    for section in [Section::Stats, Section::Attributes] {
        for field in visible(society.rules(), section, None) {
            let Ok(handle) = society.handle(field.name()) else { continue };
            let subjects = subjects(society, &field, with_bonds);
            if field.category().is_some() {
                if field.options().count() > MAX_SHARES {
                    continue;
                }
                let mut counts = HashMap::<Option<&str>, u32>::new();
                subjects
                    .filter_map(|it| society.option(it, handle).ok())
                    .for_each(|it| *counts.entry(it).or_default() += 1);
                let all: u32 = counts.values().sum();
                for option in field.options().map(Some).chain([None]) {
                    let count = counts.get(&option.map(|it| it.name())).copied().unwrap_or(0);
                    let measured = Measured {
                        kind: MeasureKind::Share(section),
                        definition: Some(&field),
                        option: option.as_ref(),
                    };
                    note(measured, (all > 0).then(|| f64::from(count) / f64::from(all)));
                }
            } else if field.scope() == Some(Scope::World) {
                note(
                    Measured::of(MeasureKind::OfWorld(section), Some(&field)),
                    society.get(Subject::World, handle).ok(),
                );
            } else {
                let spread: RunningStats = subjects.filter_map(|subject| society.get(subject, handle).ok()).collect();
                for statistic in Statistic::ALL {
                    note(
                        Measured::of(MeasureKind::Distribution(section, statistic), Some(&field)),
                        spread.get(statistic),
                    );
                }
            }
        }
    }
}

/// All that a stat or attribute is measured over.
fn subjects<'a>(society: &'a Society, field: &Definition, with_bonds: bool) -> Box<dyn Iterator<Item = Subject> + 'a> {
    match (field.scope(), field.entity()) {
        (_, Some(kind)) => Box::new(society.entities_of(kind).into_iter().flatten().map(Subject::Character)),
        (Some(Scope::World), _) => Box::new(std::iter::once(Subject::World)),
        (Some(Scope::Bond), _) if !with_bonds => Box::new(std::iter::empty()),
        (Some(Scope::Bond), _) => Box::new(all_bonds(society).map(|bond| Subject::Bond(bond.owner(), bond.other()))),
        _ => Box::new(society.characters().map(Subject::Character)),
    }
}

fn counts_and_scores(
    society: &Society,
    mut note: impl for<'a> FnMut(MeasureKind, Option<&'a Definition<'a>>, Option<f64>),
) {
    let rules = society.rules();
    let (mut tiers, mut affixes) = (HashMap::<&str, u32>::new(), HashMap::<&str, u32>::new());
    let mut scores: Vec<_> =
        visible(rules, Section::Scores, None).map(|score| (score, RunningStats::default())).collect();
    let mut count = 0_u32;
    for bond in all_bonds(society) {
        count += 1;
        bond.tiers().for_each(|tier| *tiers.entry(tier).or_default() += 1);
        bond.affixes().for_each(|affix| *affixes.entry(affix).or_default() += 1);
        scores.iter_mut().zip(bond.scores()).for_each(|((_, spread), (_, value))| spread.add(value));
    }
    for bond in entity_bonds(society) {
        bond.affixes().for_each(|affix| *affixes.entry(affix).or_default() += 1);
    }
    note(MeasureKind::Population, None, Some(society.population() as f64));
    for presence in [Presence::Away, Presence::Retired] {
        note(MeasureKind::Absent(presence), None, Some(absent_as(society, presence).count() as f64));
    }
    for kind in visible(rules, Section::Entities, None) {
        note(MeasureKind::Entities, Some(&kind), society.entities_of(kind.name()).ok().map(|ids| ids.len() as f64));
    }
    note(MeasureKind::Bonds, None, Some(count.into()));
    for (kind, section, counts) in
        [(MeasureKind::InTier, Section::Tiers, tiers), (MeasureKind::WithAffix, Section::Affixes, affixes)]
    {
        for flag in visible(rules, section, None).filter(|flag| !flag.is_derived()) {
            let ends = if flag.is_mutual() { 2.0 } else { 1.0 };
            note(kind, Some(&flag), Some(counts.get(flag.name()).map_or(0.0, |&count| f64::from(count) / ends)));
        }
    }
    for (score, spread) in &scores {
        for statistic in Statistic::ALL {
            note(MeasureKind::Distribution(Section::Scores, statistic), Some(score), spread.get(statistic));
        }
    }
}
