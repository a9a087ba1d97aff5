//! What must hold in any society of a generated pack. Both evaluators share the indexes, so comparing them can't show this.

use std::collections::{BTreeMap, BTreeSet};

use crate::{CharacterId, Presence, Society};

type Pairs = BTreeSet<(CharacterId, CharacterId)>;

fn all_ids(society: &Society) -> Vec<CharacterId> {
    society.characters().chain(society.absent()).chain(society.entities()).collect()
}

/// The bonds with a stored affix, found by going through every bond.
fn holders(society: &Society, affix: &str) -> Pairs {
    let bonds = all_ids(society).into_iter().flat_map(|id| society.bonds(id).unwrap());
    bonds.map(|bond| (bond.owner(), bond.other())).filter(|&pair| society.has(pair, affix) == Ok(true)).collect()
}

/// The pairs of different characters that have a partner in common.
fn sharing(pairs: &Pairs) -> Pairs {
    let mut by_partner: BTreeMap<CharacterId, Vec<CharacterId>> = BTreeMap::new();
    pairs.iter().for_each(|&(owner, partner)| by_partner.entry(partner).or_default().push(owner));
    let mates = pairs.iter().flat_map(|(owner, partner)| by_partner[partner].iter().map(|&mate| (*owner, mate)));
    mates.filter(|(owner, mate)| owner != mate).collect()
}

/// Checks the relations against the bonds, the limits on affixes and tags, and what the retired hold.
pub(super) fn check(society: &Society) -> Result<(), String> {
    let ensure = |holds: bool, what: &str| holds.then_some(()).ok_or_else(|| format!("{what} is wrong"));
    let ids = all_ids(society);
    let stored = ["f0", "f1", "f2", "joined"].map(|name| (name, holders(society, name)));
    let derived = [("d1", sharing(&stored[1].1)), ("clanmate", sharing(&stored[3].1))];
    for (name, pairs) in stored.iter().chain(&derived) {
        // The calls refuse an id of the wrong type, which has no such relation.
        let from = |&id: &_| society.related(id, *name).into_iter().flatten().map(move |other| (id, other));
        let to = |&id: &_| society.related_to(id, *name).into_iter().flatten().map(move |owner| (owner, id));
        ensure(ids.iter().flat_map(from).collect::<Pairs>() == *pairs, &format!("`bonds_of(.., {name})`"))?;
        ensure(ids.iter().flat_map(to).collect::<Pairs>() == *pairs, &format!("`bonds_to(.., {name})`"))?;
    }
    let is_retired = |id| society.presence(id) == Ok(Presence::Retired);
    for &id in &ids {
        let count = |pairs: &Pairs| pairs.iter().filter(|pair| pair.0 == id).count();
        ensure(count(&stored[2].1) <= 2 && count(&stored[3].1) <= 1, "`at_most`")?;
        ensure(society.has(id, "t2") != Ok(true) || society.has(id, "t3") != Ok(true), "`keep`")?;
        ensure(!is_retired(id) || society.moods(id).unwrap().is_empty(), "a mood of the retired")?;
        for bond in society.bonds(id).unwrap().filter(|bond| is_retired(id) || is_retired(bond.other())) {
            let is_bare = bond.memories().is_empty() && bond.affixes().all(|name| name == "f2");
            ensure(is_bare, "a bond of the retired")?;
        }
    }
    Ok(())
}
