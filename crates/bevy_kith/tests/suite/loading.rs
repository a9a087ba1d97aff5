//! Finding packs in the asset system.

use std::convert::Infallible;
use std::path::Path;

use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetReader, AssetReaderError, AssetSourceBuilder, PathStream, Reader};
use bevy_asset::{Asset, AssetApp, AssetLoader, AssetServer, LoadContext};
use bevy_reflect::TypePath;
use bevy_tasks::futures_lite::stream;

use crate::game::*;

fn gain_of(mut game: Game) -> f64 {
    let pair = game.pair();
    game.next::<RulesLoaded>();
    game.step(1);
    game.liking(pair)
}

fn with_mod(source: PackSource) -> KithPlugin {
    KithPlugin::new(PackSource::folder("rules")).with_mod(source)
}

#[test]
fn only_the_rule_files_of_a_folder_load() {
    let game = Game::new(with_mod(PackSource::folder("mods/C# élan/")), false);
    game.write("mods/C# élan/My Gain #1.RON", gain(4));
    for skipped in ["scenarios/a.ron", "a.ron~", "a.bak.ron", ".a.ron", "#a.ron", "art.png", "b.ron/c.ron", "d.ron.txt"]
    {
        game.write(&format!("mods/C# élan/{skipped}"), "not rules");
    }
    assert_eq!(gain_of(game), 4.0);
    assert_logged_once("d.ron.txt");
}

#[test]
fn a_mod_is_known_by_the_name_of_its_folder() {
    let game = Game::new(with_mod(PackSource::folder("mods/b")).with_mod(PackSource::folder("mods/a")), false);
    game.write("mods/a/gain.ron", gain(2));
    game.write("mods/b/gain.ron", gain(5));
    game.write("mods/b/pack.ron", r#"(needs: ["a"])"#);
    assert_eq!(gain_of(game), 5.0);
}

#[test]
fn a_backslash_is_a_slash() {
    for a in [PackSource::folder(r"mods\a"), PackSource::folder(r"mods\a\"), PackSource::files(r"mods\a", ["gain.ron"])]
    {
        let game = Game::new(with_mod(PackSource::folder(r"mods\b")).with_mod(a), false);
        game.write("mods/a/gain.ron", gain(2));
        game.write("mods/b/gain.ron", r#"(values: { "gain": Times(3) })"#);
        game.write("mods/b/pack.ron", r#"(needs: ["a"])"#);
        assert_eq!(gain_of(game), 6.0);
    }
}

#[test]
fn an_empty_folder_is_an_empty_mod() {
    let game = Game::new(with_mod(PackSource::folder("mod")), false);
    std::fs::create_dir(game.path("mod")).unwrap();
    assert_eq!(gain_of(game), 1.0);
}

/// Reads files but no folders, as Bevy's two web readers do. One lists nothing, and the other fails.
struct WebReader {
    files: MemoryAssetReader,
    listing_fails: bool,
}

impl AssetReader for WebReader {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        self.files.read(path).await
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        self.files.read_meta(path).await
    }

    async fn read_directory<'a>(&'a self, path: &'a Path) -> Result<Box<PathStream>, AssetReaderError> {
        if self.listing_fails { Err(AssetReaderError::NotFound(path.into())) } else { Ok(Box::new(stream::empty())) }
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}

#[test]
fn on_the_web_a_folder_fails_and_its_named_files_load() {
    for listing_fails in [false, true] {
        let start = |plugin: KithPlugin| {
            let root = Dir::default();
            root.insert_asset_text("big/a.ron".as_ref(), &gain(9));
            let reader = move || WebReader { files: MemoryAssetReader { root: root.clone() }, listing_fails };
            let source = AssetSourceBuilder::new(move || Box::new(reader()));
            Game::with(false, |app, assets| _ = app.register_asset_source("web", source).add_plugins((assets, plugin)))
        };
        let mut game = start(KithPlugin::new(PackSource::folder("web://big")));
        let failure = game.next::<RulesFailed>().to_string();
        assert!(failure.contains("`web://big`") && failure.contains("`PackSource::files`"), "{failure}");
        assert!(!game.kith().is_ready());
        assert_eq!(gain_of(start(with_mod(PackSource::files("web://big", ["a.ron"])))), 9.0);
    }
}

#[test]
fn files_can_be_named_instead_of_listed() {
    let game = Game::new(with_mod(PackSource::files("mod", ["a.ron"])), false);
    game.write("mod/a.ron", gain(3));
    game.write("mod/b.ron", "not rules");
    assert_eq!(gain_of(game), 3.0);
}

#[test]
fn packs_load_from_any_asset_source() {
    let memory = Dir::default();
    memory.insert_asset_text("big/a.ron".as_ref(), &gain(9));
    let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: memory.clone() }));
    let game = Game::with(false, |app, assets| {
        app.register_asset_source("shop", source).add_plugins((assets, with_mod(PackSource::folder("shop://big"))));
    });
    assert_eq!(gain_of(game), 9.0);
}

#[test]
fn only_asset_folders_need_the_asset_plugin() {
    assert_eq!(gain_of(Game::with(false, |app, _| _ = app.add_plugins(KithPlugin::new(pack())))), 1.0);
    let mut game = Game::with(false, |app, _| _ = app.add_plugins(KithPlugin::new(PackSource::folder("rules"))));
    assert!(game.next::<RulesFailed>().to_string().contains("no `AssetPlugin`"));
}

#[test]
fn a_pack_that_is_not_there_is_named_with_the_cause() {
    for (source, cause) in [
        (PackSource::folder("rulez"), "asset folder `rulez`: there is no"),
        (PackSource::folder("rules/main.ron"), "asset folder `rules/main.ron`"),
        (PackSource::folder("rules/../../rules"), "outside its asset source"),
        (PackSource::folder("nowhere://rules"), "nowhere"),
        (PackSource::folder("a\u{1b}[2J"), "a\u{fffd}[2J"),
        (PackSource::files("rules", ["gone.ron"]), "`gone.ron`: there is no"),
        (PackSource::files("rules", ["../rules/main.ron"]), "is not the name of a rule file"),
        (PackSource::builtin("elfs"), "no built-in pack `elfs`"),
    ] {
        let mut game = Game::new(KithPlugin::new(source), false);
        let failure = game.next::<RulesFailed>().to_string();
        assert!(failure.contains(cause), "{failure}");
        assert_logged_once(&failure);
        game.step(2);
        assert!(!game.kith().is_ready());
    }
}

#[test]
fn a_huge_file_is_not_read_to_its_end() {
    let mut game = Game::new(KithPlugin::new(PackSource::folder("rules")), false);
    std::fs::File::create(game.path("rules/huge.ron")).unwrap().set_len(80 << 20).unwrap();
    assert!(game.next::<RulesFailed>().to_string().contains("`huge.ron`: with it, the rule files are over 64 MiB"));
}

#[derive(Asset, TypePath)]
struct Level;

#[derive(TypePath)]
struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = Level;
    type Settings = ();
    type Error = Infallible;

    async fn load(&self, _: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<Level, Infallible> {
        Ok(Level)
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}

#[test]
fn the_game_keeps_its_own_loader_of_ron_files() {
    let mut game = Game::with(true, |app, assets| {
        app.add_plugins(assets).init_asset::<Level>().register_asset_loader(LevelLoader);
        app.add_plugins(KithPlugin::new(PackSource::folder("rules")));
    });
    game.next::<RulesLoaded>();
    let server = game.world().resource::<AssetServer>();
    let loader = bevy_tasks::block_on(server.get_path_asset_loader("level.ron")).unwrap();
    assert_eq!(loader.type_path(), LevelLoader::type_path());
}
