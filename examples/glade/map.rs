//! The ground, of which Kith knows nothing.

use kith::Place;

/// `#` is a tree, `=` a workbench and `~` a hot spring.
pub const ROWS: [&str; 7] = [
    "########################",
    "#.===.......#.....~~~..#",
    "#.===.............~~~..#",
    "#......................#",
    "#......##..............#",
    "#......##.......#......#",
    "########################",
];

fn tile(place: Place) -> Option<u8> {
    let row = ROWS.get(usize::try_from(place.y).ok()?)?;
    row.as_bytes().get(usize::try_from(place.x).ok()?).copied()
}

pub fn is_open(place: Place) -> bool {
    tile(place).is_some_and(|tile| tile != b'#')
}

/// What an elf does on this tile, in the rules' words.
pub fn activity(place: Place) -> &'static str {
    match tile(place) {
        Some(b'=') => "working",
        Some(b'~') => "resting",
        _ => "idle",
    }
}

fn distance(a: Place, b: Place) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}

/// The open tile next to `from` that is nearest to `goal`, or `from` if none is nearer.
pub fn step_toward(from: Place, goal: Place) -> Place {
    let steps = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| Place::new(from.x + dx, from.y + dy));
    steps.into_iter().filter(|&step| is_open(step)).min_by_key(|&step| distance(step, goal)).unwrap_or(from)
}
