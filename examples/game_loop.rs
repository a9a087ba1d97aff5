//! A minimal game: it walks four elves between work and table, and prints the story that the rules make of it.
//!
//! `cargo run --example game_loop`

use std::collections::BTreeMap;
use std::error::Error;

use kith::{Character, Event, EventKind, Ruleset, Society};

const DAY: u64 = 100;
const TABLE: (i32, i32) = (20, 0);

/// The game's own half of a character.
struct Elf {
    name: &'static str,
    workshop: (i32, i32),
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut society = Society::new(Ruleset::builtin("elves")?, 7);
    let mut elves = BTreeMap::new();
    for (name, workshop, taste, inspiration) in [
        ("Aelin", (0, 0), 0.9, 60.0),
        ("Bryn", (1, 0), 0.8, 60.0),
        ("Cael", (9, 9), 0.1, 60.0),
        ("Dara", (9, 8), 0.2, 0.0),
    ] {
        let character = Character::new(name).with("tradition", taste).with("inspiration", inspiration);
        elves.insert(society.spawn(character)?, Elf { name, workshop });
    }

    while society.now() < 20 * DAY {
        for (&id, elf) in &elves {
            let (place, activity) =
                if society.now() % DAY < 60 { (elf.workshop, "working") } else { (TABLE, "eating") };
            society.move_to(id, place)?;
            society.set_activity(id, activity)?;
        }
        if society.now() % (7 * DAY) == 90 {
            society.fire("revel", &elves.keys().copied().collect::<Vec<_>>())?;
        }

        society.tick();

        let events: Vec<Event> = society.drain_events().collect();
        for event in &events {
            if let Some(line) = event.story(society.rules(), |id| elves[&id].name) {
                println!("Day {:>2}  {line}", event.tick().div_ceil(DAY));
            }
        }
        // The rules decide who leaves, and the game follows.
        for event in events.iter().filter(|event| event.kind() == EventKind::Removed) {
            elves.remove(&event.characters()[0]);
        }
    }

    println!();
    for (&id, elf) in &elves {
        println!("{}: morale {}, friends {}", elf.name, society.get(id, "morale")?, society.get(id, "friends")?);
    }
    Ok(())
}
