//! How long loading takes, and how long a save takes to reach a game: `cargo bench -p kith-engine --bench reload`.

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::time::{Duration, Instant};

use kith::{Loader, Pack, Watcher};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: u32 = 31;

fn main() -> Result<()> {
    println!("{:<52}{:>12}{:>12}", format!("{RUNS} runs each"), "median ms", "worst ms");
    for name in Pack::builtin_names() {
        let loader = Loader::new(Pack::builtin(name).ok_or("a listed pack is missing")?);
        measure(&format!("load and compile {name} (target 20)"), |_| Ok(loader.load()?))?;
        let (old, new) =
            (loader.load()?, loader.clone().with_mod(Pack::from_files("mod", [("a.ron", edit(1))])).load()?);
        measure(&format!("compare two loads of {name}"), |_| Ok(new.changes_from(&old)))?;
    }

    let entry = |n| format!("\"v{n}\": (value: \"{n} * 2\", label: \"Value {n}\", doc: \"{:50}\"),\n", "");
    let entries: String = (0..9000).map(entry).collect();
    let large = Loader::new(Pack::from_files("large", [("a.ron", format!("(values: {{\n{entries}}})"))]));
    measure(&format!("load a file of {} kB", entries.len() / 1000), |_| Ok(large.load()?))?;

    save_to_live("save to live (target 150)", Watcher::new)?;
    save_to_live("save to live, polling", Watcher::polling)
}

fn edit(number: u32) -> String {
    format!("(values: {{ \"saves\": {number} }})")
}

/// Saves a file in a full copy of the default pack, and waits for the new rules.
fn save_to_live(title: &str, watch: fn(Loader) -> Watcher) -> Result<()> {
    let folder = tempfile::tempdir()?;
    for file in Pack::default().files()? {
        fs::write(folder.path().join(file.name()), file.bytes())?;
    }
    let watcher = watch(Loader::new(Pack::folder(folder.path())));
    let next = || -> Result<_> { Ok(watcher.wait(Duration::from_secs(10)).ok_or("no update came")??) };
    next()?;
    measure(title, |run| {
        fs::write(folder.path().join("saves.ron"), edit(run))?;
        next()
    })
}

fn measure<T>(title: &str, mut work: impl FnMut(u32) -> Result<T>) -> Result<()> {
    let mut times = Vec::new();
    for run in 0..RUNS {
        // Uneven pauses keep saves from falling in step with the watcher's own timers.
        std::thread::sleep(Duration::from_millis(u64::from(20 + run * 7 % 50)));
        let start = Instant::now();
        black_box(work(run)?);
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    println!("{title:<52}{:>12.3}{:>12.3}", times[times.len() / 2], times[times.len() - 1]);
    Ok(())
}
