//! Takes the measures that can be read off a society as it stands.

use std::collections::HashMap;

use kith::{Definition, Scope, Section, Society, Subject};

use super::{MeasureKind, RunningStats, Statistic};
use crate::definitions::{all_bonds, visible};

/// Calls `note` with each measure and its definition. The stats and attributes of bonds take by far the longest to
/// read, so they are left out unless `with_bonds` is set.
pub(super) fn take(
    society: &Society,
    with_bonds: bool,
    mut note: impl FnMut(MeasureKind, Option<&Definition>, Option<f64>),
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
    note(MeasureKind::Population, None, Some(society.population() as f64));
    note(MeasureKind::Bonds, None, Some(count.into()));
    for (kind, section, counts) in
        [(MeasureKind::InTier, Section::Tiers, tiers), (MeasureKind::WithAffix, Section::Affixes, affixes)]
    {
        for flag in visible(rules, section, None) {
            let ends = if flag.is_mutual() { 2.0 } else { 1.0 };
            note(kind, Some(&flag), Some(counts.get(flag.name()).map_or(0.0, |&count| f64::from(count) / ends)));
        }
    }
    for (score, spread) in &scores {
        for statistic in Statistic::ALL {
            note(MeasureKind::Distribution(Section::Scores, statistic), Some(score), spread.get(statistic));
        }
    }
    for section in [Section::Stats, Section::Attributes] {
        for number in visible(rules, section, None) {
            let Ok(handle) = society.handle(number.name()) else { continue };
            let read = |subject: Subject| society.get(subject, handle).ok();
            let spread: RunningStats = match number.scope() {
                Some(Scope::World) => {
                    note(MeasureKind::OfWorld(section), Some(&number), read(Subject::World));
                    continue;
                }
                Some(Scope::Bond) if !with_bonds => RunningStats::default(),
                Some(Scope::Bond) => {
                    all_bonds(society).filter_map(|bond| read((bond.owner(), bond.other()).into())).collect()
                }
                _ => society.characters().filter_map(|id| read(id.into())).collect(),
            };
            for statistic in Statistic::ALL {
                note(MeasureKind::Distribution(section, statistic), Some(&number), spread.get(statistic));
            }
        }
    }
}
