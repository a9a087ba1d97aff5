//! Whatever a generated pack defines can be explained, and the answer is what the game reads.

use crate::{Error, ExplanationKind, Scope, Section, Society, Subject};

/// Asks about every member, rule and event, for one who is present, one who is absent and one entity.
pub(super) fn assert_explains_all(society: &Society) {
    use Section::*;
    let mut cast: Vec<_> = society.characters().take(2).collect();
    cast.extend(society.absent().take(1).chain(society.entities().take(1)));
    let pairs: Vec<_> = cast.iter().skip(1).map(|&other| [cast[0], other]).collect();
    let sections = [Attributes, Stats, Scores, Tiers, Affixes, Memories, Traits, Moods, Tags];
    for member in sections.into_iter().flat_map(|section| society.rules().definitions(section)) {
        let subjects: Vec<Subject> = match member.scope() {
            Some(Scope::World) => vec![Subject::World],
            Some(Scope::Bond) => pairs.iter().map(|&[owner, other]| (owner, other).into()).collect(),
            _ => cast.iter().skip(1).map(|&id| id.into()).collect(),
        };
        subjects.into_iter().for_each(|subject| assert_agrees(society, subject, member.name()));
    }
    for name in [Rules, Events].into_iter().flat_map(|section| society.rules().definitions(section)) {
        for characters in pairs.iter().flat_map(|pair| [&pair[..], &pair[1..]]) {
            match society.why_not(name.name(), characters) {
                Ok(why) => assert!(why.holds().is_some(), "{why}"),
                Err(error) => {
                    assert!(matches!(error, Error::WrongParticipants { .. } | Error::Limit { .. }), "{error}")
                }
            }
        }
    }
}

fn assert_agrees(society: &Society, subject: Subject, name: &str) {
    let why = match society.why(subject, name) {
        Ok(why) => why,
        // The subject is of the wrong kind, or the name is that of a tag on the other sort of owner.
        Err(Error::WrongKind { .. } | Error::UnknownName { .. } | Error::Limit { .. }) => return,
        Err(error) => panic!("{name}: {error}"),
    };
    match (why.option(), why.holds()) {
        (Some(option), _) => assert_eq!(option, society.option(subject, name).unwrap().unwrap_or("none"), "{why}"),
        (_, Some(holds)) => assert_eq!(holds, society.has(subject, name).unwrap(), "{why}"),
        _ => assert_eq!(why.value().filter(|it| it.is_finite()), society.get(subject, name).ok(), "{why}"),
    }
    let is_unrecorded = why.lines().any(|(_, it)| it.kind() == ExplanationKind::Cause && it.name() == "not recorded");
    assert!(!is_unrecorded || why.to_string().contains("ran out of room"), "{why}");
}
