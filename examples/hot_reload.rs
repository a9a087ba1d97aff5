//! A colony that keeps running while you edit `rules/`. It stops after two minutes, or the seconds that you give it.
//!
//! `cargo run --example hot_reload -- 30`

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, thread};

use kith::{Character, EventKind, Loader, Pack, Society, Watcher};

const FRAME: Duration = Duration::from_millis(20);

fn main() -> Result<(), Box<dyn Error>> {
    let seconds = env::args().nth(1).map_or(Ok(120), |text| text.parse());
    let seconds: u64 = seconds.map_err(|_| "give the number of seconds to run for, such as 30")?;

    let loader = Loader::new(Pack::folder("rules"));
    let mut society = Society::new(loader.load()?, 7);
    let watcher = Watcher::new(loader);
    let aelin = society.spawn(Character::new("Aelin").at(0, 0).doing("working"))?;
    let bryn = society.spawn(Character::new("Bryn").at(1, 0).doing("working"))?;

    println!("Running for {seconds} s; Ctrl-C stops it sooner.");
    println!("Lower `at_least` in rules/thresholds.ron and save. Then try a typo.");
    let start = Instant::now();
    while start.elapsed().as_secs() < seconds {
        match watcher.poll() {
            Some(Ok(rules)) => {
                rules.warnings().iter().for_each(|warning| eprintln!("{warning}"));
                println!("Loaded: {}", society.reload(rules));
            }
            Some(Err(diagnostics)) => eprintln!("{diagnostics}\nThe last good rules run on."),
            None => {}
        }

        society.tick();

        society.drain_warnings().iter().for_each(|warning| eprintln!("{warning}"));
        for event in society.drain_events() {
            if event.kind() == EventKind::TierEntered && event.characters() == [aelin, bryn] {
                println!("tick {}: Aelin -> Bryn is now {}", event.tick(), event.name());
            }
        }
        if society.now().is_multiple_of(100) {
            // An edit can delete the name or drive an elf away, and neither should end the game.
            match society.get((aelin, bryn), "strength") {
                Ok(strength) => println!("tick {}: strength {strength}", society.now()),
                Err(error) => eprintln!("tick {}: {error}", society.now()),
            }
        }
        thread::sleep(FRAME);
    }
    Ok(())
}
