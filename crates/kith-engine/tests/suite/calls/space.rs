//! Hexagons, and zones that open onto each other.

use kith::{Character, CharacterId, Expression, Place, Scope, Society};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{modded, realm, refusal};

/// Counts neighbours in each of the ways that the engine has.
fn counting(metric: &str) -> Society {
    let rules = format!(
        r#"(
            settings: (distance: {metric}),
            attributes: {{"counted": (), "listed": (), "compared": (), "paired": ()}},
            rules: {{
                "count": (on: Each(every: 1), then: [
                    Set("self.counted", "count(nearby(self, 3))"),
                    Set("self.listed", "count(x in nearby(self, 3) where distance(self, x) <= 3)"),
                    Set("self.compared", "count(x in everyone where x != self and near(self, x, 3))"),
                    Set("self.paired", 0),
                ]),
                "pair": (on: Nearby(every: 1, within: 3), then: [Add("self.paired", 1)]),
            }},
        )"#
    );
    Society::new(modded(&rules), 7)
}

#[track_caller]
fn assert_neighbours(society: &mut Society, id: CharacterId, expected: &[CharacterId]) {
    assert_eq!(society.nearby(id, 3.0).unwrap(), expected);
    for way in ["counted", "listed", "compared", "paired"] {
        assert_eq!(society.get(id, way).unwrap(), expected.len() as f64, "{way}");
    }
}

#[test]
fn a_hexagon_has_six_neighbours() {
    let mut society = counting("Hex");
    let tiles: Vec<(i32, i32)> = (-4..=4).flat_map(|x| (-4..=4).map(move |y| (x, y))).collect();
    let ids: Vec<_> = tiles.iter().map(|&(x, y)| society.spawn(Character::new("").at(x, y)).unwrap()).collect();
    let centre = ids[tiles.len() / 2];
    let next: Vec<_> = society.nearby(centre, 1.0).unwrap().into_iter().map(|id| society.place(id).unwrap()).collect();
    assert_eq!(next, [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)].map(|tile| Some(tile.into())));
    society.tick();
    let within_three = society.nearby(centre, 3.0).unwrap();
    assert_eq!(within_three.len(), 6 + 12 + 18);
    assert_neighbours(&mut society, centre, &within_three);
    let distance = Expression::new(society.rules(), "distance(self, other)", Scope::Bond).unwrap();
    assert_eq!([ids[0], ids[8]].map(|corner| society.evaluate(&distance, (centre, corner)).unwrap()), [8.0, 4.0]);
}

#[test]
fn an_open_door_joins_two_zones_and_no_others() {
    let mut luck = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut society = counting("Manhattan");
    let places: Vec<Place> = (0..40)
        .map(|_| Place::new(luck.random_range(0..6), luck.random_range(0..6)).in_zone(luck.random_range(0..4)))
        .collect();
    let spawn = |place: &Place| society.spawn(Character::new("").at(place.x, place.y).in_zone(place.zone)).unwrap();
    let ids: Vec<_> = places.iter().map(spawn).collect();
    let mut is_open = [[false; 4]; 4];
    for _ in 0..25 {
        let (a, b, open) = (luck.random_range(0..4), luck.random_range(0..4), luck.random_bool(0.4));
        society.set_zones_open(a, b, open).unwrap();
        (is_open[a as usize][b as usize], is_open[b as usize][a as usize]) = (open, open);
        society.tick();
        for (&id, own) in ids.iter().zip(&places) {
            let is_near = |other: &Place| {
                (own.zone == other.zone || is_open[own.zone as usize][other.zone as usize])
                    && (own.x - other.x).abs() + (own.y - other.y).abs() <= 3
            };
            let near = ids.iter().zip(&places).filter(|&(&other, place)| other != id && is_near(place));
            assert_neighbours(&mut society, id, &near.map(|(&other, _)| other).collect::<Vec<_>>());
        }
    }
}

#[test]
fn open_zones_are_hashed_saved_and_replayed() {
    let (mut society, _) = realm();
    let closed = society.state_hash();
    society.start_recording();
    society.set_zones_open(u32::MAX, 0, true).unwrap();
    assert_ne!(society.state_hash(), closed);

    let (loaded, _) = Society::load(society.rules().clone(), &society.save()).unwrap();
    assert!(loaded.are_zones_open(0, u32::MAX) && !loaded.are_zones_open(0, 1));
    let (mut replayed, mut replay) = society.stop_recording().unwrap().replay().unwrap();
    replay.finish(&mut replayed);
    assert_eq!(replayed.state_hash(), society.state_hash());

    society.set_zones_open(0, u32::MAX, false).unwrap();
    assert_eq!(society.state_hash(), closed);
}

#[test]
fn nobody_is_near_one_who_is_off_the_map_and_a_reach_has_limits() {
    let (mut society, [ada, ben, cyd]) = realm();
    assert_eq!(society.nearby(ben, 0.0).unwrap(), []);
    assert_eq!(society.nearby(ben, 1000.0).unwrap(), [ada, cyd]);
    society.send_away(ada).unwrap();
    assert_eq!((society.nearby(ada, 5.0).unwrap(), society.nearby(ben, 5.0).unwrap()), (vec![], vec![cyd]));
    for reach in [-1.0, 1001.0, f64::NAN] {
        assert!(refusal(&mut society, |it| it.nearby(ben, reach)).contains("from 0 to 1000"));
    }
}
