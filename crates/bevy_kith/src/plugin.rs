//! The plugin, and the order of its systems.

use std::time::Duration;

use bevy_app::{App, FixedUpdate, Plugin, PostUpdate, PreUpdate};
use bevy_ecs::prelude::*;

use crate::packs::{self, Follower};
use crate::{
    Activity, Character, Door, Kith, KithEvent, OffMap, Pace, PackSource, Packs, RulesFailed, RulesLoaded, Tiles, Zone,
    door, pace, sync,
};

/// Runs a society in an app.
///
/// It needs Bevy's task pool and time plugins, and the asset plugin for packs in asset folders. `DefaultPlugins` has
/// all three. Its settings become the resources [`Packs`], [`Tiles`] and [`Pace`], which a game may change at any time.
#[derive(Clone, Debug)]
#[must_use]
pub struct KithPlugin {
    packs: Packs,
    seed: u64,
    language: String,
    tiles: Tiles,
    pace: Pace,
    rescan: Option<Duration>,
}

impl KithPlugin {
    /// Runs this pack with no mods, seed 0, and the default [`Tiles`] and [`Pace`].
    pub fn new(pack: impl Into<PackSource>) -> Self {
        let packs =
            Packs { pack: pack.into(), mods: Vec::new(), game_uses: Vec::new(), skip_broken: false, spread: false };
        Self { packs, seed: 0, language: String::new(), tiles: Tiles::default(), pace: Pace::default(), rescan: None }
    }

    /// Lays a mod over the pack and the mods added before it.
    pub fn with_mod(mut self, pack: impl Into<PackSource>) -> Self {
        self.packs.mods.push(pack.into());
        self
    }

    /// Leaves out broken mods, and loads the rest. See [`Packs::skip_broken`] and [`RulesLoaded::skipped`].
    pub fn skipping_broken_mods(mut self) -> Self {
        self.packs.skip_broken = true;
        self
    }

    /// Names definitions that the game depends on. A mod that would break them counts as broken, as for
    /// [`Loader::game_uses`](kith::Loader::game_uses).
    pub fn game_uses(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.packs.game_uses.extend(names.into_iter().map(Into::into));
        self
    }

    /// Spreads periodic rules over their periods, so that all ticks cost about the same. See [`Packs::spread`].
    pub fn spread(mut self) -> Self {
        self.packs.spread = true;
        self
    }

    /// Sets the language to start in, such as `"pt-BR"`. [`Kith::set_language`] changes it in play.
    pub fn with_language(self, tag: impl Into<String>) -> Self {
        Self { language: tag.into(), ..self }
    }

    /// Sets the random seed, which decides all the society's dice rolls.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how positions become tiles.
    pub fn with_tiles(self, tiles: Tiles) -> Self {
        Self { tiles, ..self }
    }

    /// Sets how often the society ticks.
    pub fn with_pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// Looks for changed rule files this often, which gives hot reload even without Bevy's file watcher.
    ///
    /// The default is once a second while Bevy watches for changes, and otherwise never.
    pub fn with_rescan(self, every: Duration) -> Self {
        Self { rescan: Some(every), ..self }
    }
}

/// The plugin's systems. Move characters before `Sync`, and read messages after `Publish`, to lose no step.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KithSystems {
    /// In `PreUpdate`: puts rules that have loaded in force, and lets waiting characters join.
    Load,
    /// In `FixedUpdate`: tells the society where characters are, what they do and which doors are open.
    Sync,
    /// In `FixedUpdate`, after `Sync`: ticks the society, if the [`Pace`] says so.
    Tick,
    /// In `FixedUpdate` after `Tick`, and again in `PostUpdate`: writes [`KithEvent`]s, and takes
    /// [`Character`] from the entities of removed characters.
    Publish,
}

impl Plugin for KithPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Kith::new(self.seed, &self.language))
            .insert_resource(self.packs.clone())
            .insert_resource(self.tiles)
            .insert_resource(self.pace)
            .insert_resource(Follower::new(self.rescan))
            .register_type::<Character>()
            .register_type::<Activity>()
            .register_type::<Zone>()
            .register_type::<OffMap>()
            .register_type::<Door>()
            .register_type::<Tiles>()
            .register_type::<Pace>()
            .add_message::<KithEvent>()
            .add_message::<RulesLoaded>()
            .add_message::<RulesFailed>()
            .add_observer(sync::join)
            .add_observer(sync::leave)
            .configure_sets(FixedUpdate, (KithSystems::Sync, KithSystems::Tick, KithSystems::Publish).chain())
            .add_systems(PreUpdate, (packs::load, sync::admit_waiting).chain().in_set(KithSystems::Load))
            .add_systems(
                FixedUpdate,
                (
                    (door::sync_doors, sync::sync_places, sync::sync_activities).chain().in_set(KithSystems::Sync),
                    pace::tick.in_set(KithSystems::Tick),
                    sync::publish.in_set(KithSystems::Publish),
                ),
            )
            .add_systems(PostUpdate, sync::publish.in_set(KithSystems::Publish));
        packs::listen_for_changes(app);
    }

    fn finish(&self, app: &mut App) {
        // The asset plugin may have been added after this one.
        packs::listen_for_changes(app);
    }
}
