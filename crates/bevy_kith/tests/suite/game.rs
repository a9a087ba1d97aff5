//! An app to test in, its rules, and what it has been told.

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, thread};

use bevy_app::TaskPoolPlugin;
pub use bevy_app::prelude::*;
use bevy_asset::AssetPlugin;
pub use bevy_ecs::prelude::*;
pub use bevy_kith::kith::{EventKind, Pack, Place, Society};
pub use bevy_kith::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
pub use bevy_transform::prelude::*;
use tempfile::TempDir;

pub const MANIFEST: &str = "(base: None)";
pub const RULES: &str = r#"(
    settings: (default_activity: "idle"),
    activities: { "idle": (), "working": () },
    attributes: { "charm": (min: 0, max: 10), "greeted": () },
    traits: { "kind": (), "doomed": () },
    moods: { "glad": (value: 2) },
    values: { "gain": 1 },
    scores: { "liking": (min: -1000, max: 1000) },
    tiers: { "stranger": (score: "liking"), "friend": (score: "liking", at_least: 3) },
    events: {
        "gift": (participants: ["giver", "taker"], parameters: { "worth": (default: 1) },
                 then: [Add("bond(taker, giver).liking", "worth")]),
        "exile": (participants: ["who"], then: [Remove("who")]),
    },
    rules: {
        "greet": (on: Spawned, when: "self.working", then: [Set("self.greeted", "count(nearby(self, 1))")]),
        "work": (on: Nearby(every: 1, within: 1), when: "self.working", then: [Add("bond.liking", "gain")]),
        "doom": (on: Each(every: 1), when: "self.doomed", then: [Fire("exile", ["self"])]),
    },
)"#;

pub fn pack() -> Pack {
    Pack::from_files("rules", [("pack.ron", MANIFEST), ("main.ron", RULES)])
}

/// A file that sets what a tick of work side by side adds to a bond.
pub fn gain(value: u32) -> String {
    format!("(values: {{ \"gain\": {value} }})")
}

thread_local! {
    /// Without `bevy_ecs/multi_threaded`, systems run on the thread of their test.
    static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        LOG.with_borrow_mut(|log| log.push(format!("{} {}", record.level(), record.args())));
    }

    fn flush(&self) {}
}

#[track_caller]
pub fn assert_logged_once(text: &str) {
    LOG.with_borrow(|log| assert_eq!(log.iter().filter(|line| line.contains(text)).count(), 1, "{text}: {log:#?}"));
}

#[derive(Resource)]
struct Heard<M: Message>(Vec<M>);

pub fn hear<M: Message + Clone>(app: &mut App) {
    let record = |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| heard.0.extend(messages.read().cloned());
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, record);
}

pub struct Game {
    pub app: App,
    assets: TempDir,
}

impl Game {
    /// An app that hasn't run yet, with the test pack in the asset folder `rules`.
    pub fn new(plugin: KithPlugin, watch: bool) -> Self {
        Self::with(watch, |app, assets| _ = app.add_plugins((assets, plugin)))
    }

    pub fn with(watch: bool, add_plugins: impl FnOnce(&mut App, AssetPlugin)) -> Self {
        _ = log::set_logger(&Logger);
        log::set_max_level(log::LevelFilter::Info);
        let mut game = Self { app: App::new(), assets: TempDir::new().unwrap() };
        game.write("rules/pack.ron", MANIFEST);
        game.write("rules/main.ron", RULES);
        let file_path = game.assets.path().canonicalize().unwrap().to_str().unwrap().to_owned();
        game.app.add_plugins((TaskPoolPlugin::default(), TimePlugin));
        add_plugins(
            &mut game.app,
            AssetPlugin { file_path, watch_for_changes_override: Some(watch), ..<_>::default() },
        );
        hear::<KithEvent>(&mut game.app);
        hear::<RulesLoaded>(&mut game.app);
        hear::<RulesFailed>(&mut game.app);
        game.app.finish();
        game
    }

    /// An app in which the test pack has loaded.
    pub fn ready() -> Self {
        let mut game = Self::new(KithPlugin::new(pack()), false);
        game.next::<RulesLoaded>();
        game
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.assets.path().join(path)
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    /// Runs one frame with this many fixed steps in it.
    pub fn step(&mut self, steps: u32) {
        self.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(steps)).update();
    }

    /// Runs frames without fixed steps for as long as `more` says.
    pub fn idle(&mut self, mut more: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while more(self) {
            assert!(began.elapsed() < Duration::from_secs(60), "gave up: {:#?}", LOG.take());
            self.step(0);
            thread::sleep(Duration::from_millis(2));
        }
    }

    pub fn idle_for(&mut self, time: Duration) {
        let began = Instant::now();
        self.idle(|_| began.elapsed() < time);
    }

    /// Waits for a message.
    pub fn next<M: Message>(&mut self) -> M {
        self.idle(|game| game.app.world().resource::<Heard<M>>().0.is_empty());
        self.world().resource_mut::<Heard<M>>().0.remove(0)
    }

    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world().resource_mut::<Heard<M>>().0)
    }

    /// The entities of each event of this kind since the last call.
    pub fn events(&mut self, kind: EventKind) -> Vec<Vec<Option<Entity>>> {
        self.heard::<KithEvent>().iter().filter(|it| it.kind() == kind).map(|it| it.entities().to_vec()).collect()
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world().entity_mut(entity).insert(bundle);
    }

    /// Two who work side by side.
    pub fn pair(&mut self) -> (Entity, Entity) {
        ["Ada", "Ben"].map(|name| self.spawn((Character::new(name), Activity::new("working"), at(0.0, 0.0)))).into()
    }

    pub fn kith(&self) -> &Kith {
        self.app.world().resource()
    }

    pub fn kith_mut(&mut self) -> Mut<'_, Kith> {
        self.world().resource_mut()
    }

    pub fn society(&self) -> &Society {
        self.kith().society().unwrap()
    }

    pub fn liking(&self, pair: (Entity, Entity)) -> f64 {
        self.kith().get(pair, "liking").unwrap()
    }

    pub fn place(&self, entity: Entity) -> Option<Place> {
        self.society().place(self.kith().id(entity).unwrap()).unwrap()
    }

    pub fn has_component(&self, entity: Entity) -> bool {
        self.app.world().entity(entity).contains::<Character>()
    }
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}
