//! Hears from Bevy's file watcher.
//!
//! Bevy reports changes only to assets that are loaded, so each rule file is held as an empty asset. A change to one
//! is a hint to read them all, since rules load as a whole.

use std::convert::Infallible;

use bevy_app::{App, PreUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetEvent, AssetLoader, AssetServer, Assets, Handle, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;

use super::Follower;
use crate::KithSystems;

#[derive(Asset, TypePath)]
struct RuleFile;

/// It claims no extension, so Bevy picks it only when asked for a `RuleFile`.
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

pub(crate) fn register_hints(app: &mut App) {
    let world = app.world();
    if world.get_resource::<AssetServer>().is_some_and(AssetServer::watching_for_changes)
        && !world.contains_resource::<Assets<RuleFile>>()
    {
        app.init_asset::<RuleFile>()
            .register_asset_loader(RuleFileLoader)
            .add_systems(PreUpdate, listen.in_set(KithSystems::Load).before(super::load));
    }
}

fn listen(
    server: Res<AssetServer>,
    mut events: MessageReader<AssetEvent<RuleFile>>,
    mut follower: ResMut<Follower>,
    mut handles: Local<Vec<Handle<RuleFile>>>,
) {
    if let Some(paths) = follower.take_assets() {
        *handles = paths.into_iter().map(|path| server.load(path)).collect();
    }
    // A first load counts too: the file may have changed since it was read, and before Bevy knew of it.
    if events.read().count() > 0 {
        follower.hint();
    }
}
