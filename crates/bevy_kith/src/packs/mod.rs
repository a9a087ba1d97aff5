//! Loading rules through Bevy's asset system, and again when their files change.

mod changes;
mod find;
mod folder;
mod follower;
mod read;
mod snapshot;
mod source;

use bevy_asset::AssetServer;
use bevy_ecs::prelude::*;
use kith::Severity;
use log::{Level, error, info, log, warn};

pub(crate) use self::changes::listen_for_changes;
pub(crate) use self::follower::Follower;
use self::snapshot::Loaded;
pub use self::source::{PackSource, Packs};
use crate::{Kith, RulesFailed, RulesLoaded};

pub(crate) fn load(
    packs: Res<Packs>,
    server: Option<Res<AssetServer>>,
    mut follower: ResMut<Follower>,
    mut kith: ResMut<Kith>,
    mut loaded: MessageWriter<RulesLoaded>,
    mut failed: MessageWriter<RulesFailed>,
) {
    // A settings screen may mark the resource as changed in every frame, so its value decides.
    if packs.is_changed() {
        follower.follow(&packs);
    }
    match follower.poll(server.as_deref()) {
        None => {}
        Some(Ok(Loaded { rules, selection, warnings })) => {
            for skipped in &selection.skipped {
                error!("the mod {:?} is left out\n{}", skipped.name, skipped.errors);
            }
            warnings.iter().for_each(|warning| warn!("{warning}"));
            for warning in rules.warnings() {
                log!(if warning.severity() == Severity::Note { Level::Info } else { Level::Warn }, "{warning}");
            }
            let report = kith.set_rules(rules);
            report.iter().for_each(|report| info!("reloaded the rules: {report}"));
            loaded.write(RulesLoaded { report, skipped: selection.skipped });
        }
        Some(Err(failure)) => {
            let consequence = if kith.is_ready() { "the last good ones run on" } else { "nothing runs until they do" };
            error!("the rules don't load, and {consequence}\n{failure}");
            failed.write(failure);
        }
    }
}
