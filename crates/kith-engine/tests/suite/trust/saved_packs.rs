//! The list of the pack and mods in a save.

use kith::{Character, Loader, Pack, Ruleset, SaveError, SavedPack, Society};

use super::load;

/// A pack and mods with no rules, each with its name and version.
fn stack(packs: &[(&str, &str)]) -> Ruleset {
    let mut packs = packs.iter().map(|(name, version)| {
        Pack::from_files("folder", [("pack.ron", format!("(name: {name:?}, version: {version}, base: None)"))])
    });
    load(&Loader::new(packs.next().unwrap()).with_mods(packs))
}

fn listed(save: &[u8]) -> Vec<(String, Option<String>)> {
    SavedPack::read(save).unwrap().into_iter().map(|pack| (pack.name, pack.version)).collect()
}

const SAVED: [(&str, &str); 3] = [("game", "1.2"), ("pets", "None"), ("war", "3")];

#[test]
fn the_list_is_read_from_the_start_of_a_save_alone() {
    let mut society = Society::new(stack(&SAVED), 1);
    (0..100).for_each(|_| _ = society.spawn(Character::new("Ada")).unwrap());
    let save = society.save();
    let expected = [("game", Some("1.2")), ("pets", None), ("war", Some("3"))];
    let expected = expected.map(|(name, version)| (name.to_owned(), version.map(str::to_owned)));
    assert_eq!(listed(&save), expected);

    let end = (0..save.len()).find(|&end| SavedPack::read(&save[..end]).is_ok()).unwrap();
    assert!(end < 64 && listed(&save[..end]) == expected, "{end}");
    for at in 0..end {
        assert!(matches!(SavedPack::read(&save[..at]), Err(SaveError::Truncated { .. })), "cut at {at}");
        let mut changed = save.clone();
        changed[at] ^= 1;
        assert!((12..24).contains(&at) || SavedPack::read(&changed).is_err(), "changed at {at}");
    }
    assert_eq!(listed(&Society::new(Ruleset::builtin("elves").unwrap(), 1).save())[0].0, "elves");
}

#[test]
fn the_report_says_what_differs_and_the_hash_does_not() {
    let society = Society::new(stack(&SAVED), 1);
    let [game, pets, war] = SAVED;
    for (loaded, expected) in [
        (&SAVED[..], "nothing changed"),
        (&[("game", "\"1.2.0\""), pets, war], "nothing changed"),
        (&[game], "`pets` is missing; `war` 3 is missing"),
        (&[game, ("f\u{1b}n", "2"), pets, war], "`f␛n` 2 was added"),
        (&[("game", "1.20"), ("pets", "1"), war], "`game` went from 1.2 to 1.20; `pets` went from no version to 1"),
        (&[game, war, pets], "the mods load in another order"),
    ] {
        let (opened, report) = Society::load(stack(loaded), &society.save()).unwrap();
        assert_eq!((&*report.to_string(), opened.state_hash()), (expected, society.state_hash()));
        assert_eq!(report.is_empty(), report.pack_changes().is_empty());
        assert_eq!(listed(&opened.save()).len(), loaded.len());
    }
}

#[test]
fn a_save_of_version_1_lists_and_reports_nothing() {
    let save = include_bytes!("../../v1/elves.save.kith");
    assert_eq!(listed(save), []);
    assert_eq!(Society::load(stack(&SAVED), save).unwrap().1.pack_changes(), []);
}

#[test]
fn a_replay_reports_no_difference_from_the_game_that_it_repeats() {
    let mut society = Society::new(stack(&SAVED), 1);
    society.start_recording();
    for reloaded in [None, Some(r#"(traits: {"bold": ()})"#)] {
        reloaded.into_iter().for_each(|text| _ = society.reload(load(&super::alone(text))));
        let (mut replayed, mut replay) = society.recording().unwrap().replay().unwrap();
        replay.finish(&mut replayed);
        assert_eq!(listed(&replayed.save()).len(), if reloaded.is_some() { 0 } else { SAVED.len() });
        for (saved, opener) in [(&society, &replayed), (&replayed, &society)] {
            assert!(Society::load(opener.rules().clone(), &saved.save()).unwrap().1.is_empty());
        }
    }
}
