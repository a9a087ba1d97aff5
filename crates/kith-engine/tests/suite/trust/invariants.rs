//! What holds for any society under any rules. The fuzz targets check it too.

use kith::{CharacterId, Definition, Error, Scope, Section, Society, Subject};

fn assert_in_range(society: &Society, subject: Subject, definition: &Definition) {
    if definition.category().is_some() {
        let held = society.option(subject, definition.name()).unwrap();
        return assert!(held.is_none_or(|held| definition.options().any(|option| option.name() == held)));
    }
    let (name, value) = (definition.name(), society.get(subject, definition.name()).unwrap());
    assert!(value.is_finite() && definition.range().unwrap().contains(&value), "{subject:?} has {name} = {value}");
}

fn assert_numbers(society: &Society, subject: Subject, scope: Scope) {
    let kind = if let Subject::Character(id) = subject { society.entity_kind(id).unwrap() } else { None };
    let is_its_own = move |it: &Definition| it.scope() == Some(scope) && it.entity() == kind;
    let of_scope = |section| society.rules().definitions(section).filter(is_its_own);
    of_scope(Section::Attributes)
        .chain(of_scope(Section::Scores))
        .for_each(|it| assert_in_range(society, subject, &it));
    for stat in of_scope(Section::Stats).filter(|it| it.category().is_none()) {
        let read = society.get(subject, stat.name());
        assert!(
            matches!(read, Ok(f64::MIN..=f64::MAX) | Err(Error::NotFinite { .. } | Error::Limit { .. })),
            "{read:?}"
        );
    }
}

fn assert_bond(society: &Society, owner: CharacterId, other: CharacterId) {
    let (rules, [there, back]) = (society.rules(), [(owner, other), (other, owner)]);
    assert!(other != owner && society.contains(other), "{owner} has a bond to {other}");
    assert_numbers(society, there.into(), Scope::Bond);
    for score in rules.definitions(Section::Scores) {
        let tiers = || rules.definitions(Section::Tiers).filter(|tier| tier.score() == Some(score.name()));
        let held = |bond| tiers().filter(|it| society.has(bond, it.name()).unwrap()).map(|it| it.name()).collect();
        let own: Vec<&str> = held(there);
        assert_eq!(own.len(), tiers().count().min(1), "{there:?} is in {own:?} of {}", score.name());
        if score.is_mutual() && society.bond(other, owner).unwrap().is_some() {
            assert_eq!(own, held(back), "{there:?}");
        }
    }
    for attribute in rules.definitions(Section::Attributes).filter(Definition::is_mutual) {
        assert_eq!(society.get(there, attribute.name()), society.get(back, attribute.name()), "{there:?}");
        assert_eq!(society.option(there, attribute.name()), society.option(back, attribute.name()), "{there:?}");
    }
    for mark in rules.definitions(Section::Affixes).chain(rules.definitions(Section::Memories)) {
        let has = |bond| society.has(bond, mark.name()) == Ok(true);
        assert!(!mark.is_mutual() || has(there) == has(back), "{there:?}");
    }
}

/// Numbers are finite and in range, a bond is in one tier per score and leads to somebody, and both ends of a bond
/// agree on what is mutual.
pub fn assert_sound(society: &Society) {
    assert_numbers(society, Subject::World, Scope::World);
    let characters = society.characters().chain(society.absent()).map(|id| (id, Scope::Character));
    for (id, scope) in characters.chain(society.entities().map(|id| (id, Scope::Entity))) {
        assert_numbers(society, id.into(), scope);
        assert!(society.moods(id).into_iter().flatten().all(|mood| mood.value.is_finite()));
        for bond in society.bonds(id).unwrap() {
            assert_bond(society, id, bond.other());
            assert!(bond.formed() <= society.now() && bond.memories().iter().all(|memory| memory.value.is_finite()));
        }
    }
}

/// Saves and loads, which checks the state's inner order too, and returns the loaded twin.
#[track_caller]
pub fn assert_round_trip(society: &Society) -> Society {
    let bytes = society.save();
    let (loaded, report) = Society::load(society.rules().clone(), &bytes).unwrap();
    assert_eq!(loaded.state_hash(), society.state_hash(), "loading changed the state: {report}");
    assert!(loaded.save() == bytes, "loading changed the save: {report}");
    loaded
}
