//! Turns the events of Bevy's file watcher into requests to read the rule files.
//!
//! Bevy reports changes only to assets that are loaded, so each rule file is held as an empty asset. A change to one
//! means reading them all, since rules load as a whole.

use std::collections::HashSet;
use std::convert::Infallible;

use bevy_app::{App, PreUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetEvent, AssetLoader, AssetServer, AssetServerMode, Assets, Handle, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;

use super::Follower;
use crate::{KithSystems, RulesFailed, RulesLoaded};

#[derive(Asset, TypePath)]
struct RuleFile;

/// This loader claims no extension, so Bevy picks it only when asked for a `RuleFile`.
#[derive(TypePath)]
struct RuleFileLoader;

impl AssetLoader for RuleFileLoader {
    type Asset = RuleFile;
    type Settings = ();
    type Error = Infallible;

    async fn load(&self, _: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<RuleFile, Infallible> {
        Ok(RuleFile)
    }
}

/// Processed assets are left to the rescan. Their `.meta` files tell Bevy to ignore a rule file, or to use the game's
/// own loader, so holding one as an asset would only log an error.
pub(crate) fn listen_for_changes(app: &mut App) {
    let world = app.world();
    let can_report =
        |server: &AssetServer| server.watching_for_changes() && server.mode() == AssetServerMode::Unprocessed;
    if world.get_resource::<AssetServer>().is_some_and(can_report) && !world.contains_resource::<Assets<RuleFile>>() {
        app.init_asset::<RuleFile>()
            .register_asset_loader(RuleFileLoader)
            .add_systems(PreUpdate, listen.in_set(KithSystems::Load).before(super::load));
    }
}

fn listen(
    server: Res<AssetServer>,
    mut events: MessageReader<AssetEvent<RuleFile>>,
    mut loaded: MessageReader<RulesLoaded>,
    mut failed: MessageReader<RulesFailed>,
    mut follower: ResMut<Follower>,
    mut handles: Local<HashSet<Handle<RuleFile>>>,
) {
    let current = || follower.asset_paths().map(|path| server.load(path.clone()));
    if loaded.read().count() > 0 {
        *handles = current().collect();
    }
    // A failed read may have stopped short of some files, so their handles are kept.
    if failed.read().count() > 0 {
        handles.extend(current());
    }
    // A first load counts too: the file may have changed since it was read, and before Bevy knew of it.
    if events.read().count() > 0 {
        follower.request_read();
    }
}
