//! Takes the measures that can be read off a society as it stands.

use std::collections::HashMap;

use kith::{Bond, Definition, Scope, Section, Society, Subject};

use super::statistics::Spread;
use super::{Kind, Statistic};
use crate::summary::listed;

/// Gives `note` each measure with its definition. The stats and attributes of bonds take by far the longest to
/// read, so they are left out unless it `is_thorough`.
pub(super) fn take(society: &Society, is_thorough: bool, mut note: impl FnMut(Kind, Option<&Definition>, Option<f64>)) {
    let rules = society.rules();
    let (mut tiers, mut affixes) = (HashMap::<&str, u32>::new(), HashMap::<&str, u32>::new());
    let mut scores: Vec<_> = listed(rules, Section::Scores, None).map(|score| (score, Spread::default())).collect();
    let mut count = 0_u32;
    for bond in bonds(society) {
        count += 1;
        bond.tiers().for_each(|tier| *tiers.entry(tier).or_default() += 1);
        bond.affixes().for_each(|affix| *affixes.entry(affix).or_default() += 1);
        scores.iter_mut().zip(bond.scores()).for_each(|((_, spread), (_, value))| spread.add(value));
    }
    note(Kind::Population, None, Some(society.population() as f64));
    note(Kind::Bonds, None, Some(count.into()));
    for (kind, section, counts) in [(Kind::InTier, Section::Tiers, tiers), (Kind::WithAffix, Section::Affixes, affixes)]
    {
        for flag in listed(rules, section, None) {
            let ends = if flag.is_mutual() { 2.0 } else { 1.0 };
            note(kind, Some(&flag), Some(counts.get(flag.name()).map_or(0.0, |&count| f64::from(count) / ends)));
        }
    }
    for (score, spread) in &scores {
        for statistic in Statistic::ALL {
            note(Kind::Spread(Section::Scores, statistic), Some(score), spread.get(statistic));
        }
    }
    for section in [Section::Stats, Section::Attributes] {
        for number in listed(rules, section, None) {
            let Ok(handle) = society.handle(number.name()) else { continue };
            let read = |subject: Subject| society.get(subject, handle).ok();
            let spread: Spread = match number.scope() {
                Some(Scope::World) => {
                    note(Kind::OfWorld(section), Some(&number), read(Subject::World));
                    continue;
                }
                Some(Scope::Bond) if !is_thorough => Spread::default(),
                Some(Scope::Bond) => {
                    bonds(society).filter_map(|bond| read((bond.owner(), bond.other()).into())).collect()
                }
                _ => society.characters().filter_map(|id| read(id.into())).collect(),
            };
            for statistic in Statistic::ALL {
                note(Kind::Spread(section, statistic), Some(&number), spread.get(statistic));
            }
        }
    }
}

fn bonds(society: &Society) -> impl Iterator<Item = Bond<'_>> {
    society.characters().flat_map(|id| society.bonds(id).into_iter().flatten())
}
