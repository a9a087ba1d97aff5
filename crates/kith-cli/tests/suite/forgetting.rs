//! The value `forget_within` of `lifesim`.

use kith::{Character, CharacterId, Loader, Pack, Society};

/// Everyone is out. With `social_period` past the end of a test, nobody starts anything.
fn town(people: usize, values: &str) -> (Society, Vec<CharacterId>) {
    let tuning = Pack::from_files("tuning", [("values.ron", format!("(values: {{{values}}})"))]);
    let mut society = Society::new(Loader::new(Pack::builtin("lifesim").unwrap()).with_mod(tuning).load().unwrap(), 1);
    let ids = (0..people).map(|_| society.spawn(Character::new("").doing("socializing")).unwrap()).collect();
    (society, ids)
}

fn known(society: &Society, id: CharacterId) -> Vec<CharacterId> {
    society.bonds(id).unwrap().map(|bond| bond.other()).collect()
}

#[test]
fn only_the_faded_are_forgotten_and_only_by_one_who_is_out() {
    let (mut society, ids) = town(6, r#""forget_within": 2, "social_period": 1000"#);
    let [ada, faded, liked, disliked, loved, away] = ids[..] else { unreachable!() };
    for (other, friendship) in [(faded, 2.0), (liked, 2.2), (disliked, -2.2), (loved, 1.0), (away, 1.0)] {
        society.set((ada, other), "friendship", friendship).unwrap();
    }
    society.set((ada, loved), "romance", 30.0).unwrap();
    society.set((faded, ada), "friendship", 1.0).unwrap();
    society.set_activity(faded, "idle").unwrap();
    society.send_away(away).unwrap();

    (0..20).for_each(|_| society.tick());
    society.bring_back(away).unwrap();
    assert_eq!(known(&society, ada), [liked, disliked, loved, away]);
    (0..100).for_each(|_| society.tick());
    assert_eq!(known(&society, ada), [loved]);
    assert_eq!(known(&society, faded), [ada]);
}

/// Feelings fade five times as fast as usual here, so that a short play reaches its balance.
#[test]
fn forgetting_stops_the_growth_of_bonds() {
    let bonds_at_half_and_end = |within: u32| {
        let (mut society, ids) =
            town(100, &format!(r#""forget_within": {within}, "friendship_fade": 0.15, "romance_fade": 0.15"#));
        [(); 2].map(|()| {
            (0..800).for_each(|_| society.tick());
            ids.iter().map(|&id| known(&society, id).len()).sum::<usize>() as f64
        })
    };
    let [kept, forgetting] = [0, 2].map(bonds_at_half_and_end);
    assert!(kept[1] > 1.5 * kept[0], "{kept:?}");
    assert!(forgetting[1] < 1.15 * forgetting[0] && forgetting[1] < kept[1] / 2.0, "{forgetting:?} of {kept:?}");
}
