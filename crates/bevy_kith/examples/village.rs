//! A village without a window: four elves work, rest and revel, and the game prints what comes of it.
//!
//! It plays five days at full speed. With `--watch` it plays on in real time, and follows edits to
//! `assets/mods/quick`.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_app::{ScheduleRunnerPlugin, TaskPoolPlugin};
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_kith::kith::EventKind;
use bevy_kith::{
    Activity, Character, Kith, KithEvent, KithPlugin, KithSystems, PackSource, RulesFailed, RulesLoaded, Tiles,
};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;

/// In world units.
const TILE: f32 = 16.0;
/// In ticks.
const DAY: u64 = 100;

/// The columns of an elf's bench and bed.
#[derive(Component)]
struct Routine {
    bench: f32,
    bed: f32,
}

fn main() -> AppExit {
    let watch = std::env::args().any(|argument| argument == "--watch");
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        TimePlugin,
        ScheduleRunnerPlugin::run_loop(Duration::from_millis(if watch { 16 } else { 1 })),
        AssetPlugin { watch_for_changes_override: Some(watch), ..Default::default() },
        KithPlugin::new(PackSource::builtin("elves"))
            .with_mod(PackSource::folder("mods/quick"))
            .with_seed(7)
            .with_tiles(Tiles::xy(TILE)),
    ))
    .add_systems(Startup, settle)
    .add_systems(FixedUpdate, (live.before(KithSystems::Sync), narrate.after(KithSystems::Publish)))
    .add_systems(Update, show_loads);
    if !watch {
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).add_systems(Update, finish.after(show_loads));
    }
    app.run()
}

fn settle(mut commands: Commands) {
    let elves =
        [("Aelin", 0.9, 0.0, 20.0), ("Bryn", 0.8, 1.0, 21.0), ("Cael", 0.5, 10.0, 22.0), ("Dara", 0.4, 11.0, 40.0)];
    for (name, social, bench, bed) in elves {
        commands.spawn((
            Name::new(name),
            Character::new(name).with("social", social),
            Activity::new("working"),
            Transform::default(),
            Routine { bench, bed },
        ));
    }
}

fn live(mut kith: ResMut<Kith>, mut elves: Query<(Entity, &Routine, &mut Transform, &mut Activity), With<Character>>) {
    let Ok(now) = kith.society().map(|society| society.now()) else { return };
    for (_, routine, mut transform, mut activity) in &mut elves {
        let (column, doing) = if now % DAY < 60 { (routine.bench, "working") } else { (routine.bed, "resting") };
        transform.translation.x = (column + 0.5) * TILE;
        activity.set_if_neq(Activity::new(doing));
    }
    if now % (3 * DAY) == 2 * DAY {
        let guests: Vec<Entity> = elves.iter().map(|(entity, ..)| entity).collect();
        if let Err(error) = kith.fire("revel", &guests) {
            eprintln!("no revel: {error}");
        }
    }
}

fn narrate(mut events: MessageReader<KithEvent>, kith: Res<Kith>, names: Query<&Name>, mut commands: Commands) {
    let Ok(society) = kith.society() else { return };
    for event in events.read() {
        let entities = event.entities().iter().flatten();
        let cast: Vec<&str> = names.iter_many(entities.clone()).flatten().map(Name::as_str).collect();
        match event.kind() {
            EventKind::Fired | EventKind::TierEntered => {
                if let Some(story) = event.definition(society.rules()).and_then(|definition| definition.story(&cast)) {
                    println!("tick {:>4}  {story}", event.tick());
                }
            }
            EventKind::Removed => entities.for_each(|&entity| commands.entity(entity).despawn()),
            _ => {}
        }
    }
}

/// A game with Bevy's `LogPlugin` has these in its log anyway.
fn show_loads(mut loads: MessageReader<RulesLoaded>, mut failures: MessageReader<RulesFailed>) {
    loads.read().filter_map(RulesLoaded::report).for_each(|report| println!("reloaded: {report}"));
    failures.read().for_each(|failure| eprintln!("{failure}"));
}

fn finish(
    kith: Res<Kith>,
    elves: Query<(Entity, &Name)>,
    failures: MessageReader<RulesFailed>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    if !failures.is_empty() {
        exit.write(AppExit::error());
    } else if kith.society().is_ok_and(|society| society.now() >= 5 * DAY) {
        for (elf, name) in &elves {
            for (other, _) in kith.bonds(elf)? {
                println!("{name} toward {}: {}", elves.get(other)?.1, kith.get((elf, other), "strength")?);
            }
        }
        exit.write(AppExit::Success);
    }
    Ok(())
}
