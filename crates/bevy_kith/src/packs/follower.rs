//! Decides when to look at the rule files, and when what it saw counts.

use std::sync::Arc;
use std::time::Duration;

use bevy_asset::{AssetPath, AssetServer};
use bevy_ecs::resource::Resource;
use bevy_platform::time::Instant;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPool};
use kith::Ruleset;

use super::Packs;
use super::patience::{QUIET, patience};
use super::read::Snapshot;
use crate::RulesFailed;

/// Between two looks while Bevy watches. Its asset server reports no renames, and no new files of an unloaded folder.
const RESCAN: Duration = Duration::from_secs(1);

type Update = Result<Ruleset, RulesFailed>;

/// Files that differ from those of the last update, and what they load to.
struct Candidate {
    files: Arc<Snapshot>,
    update: Update,
    /// It counts if a look that begins after this finds the same files.
    due: Instant,
}

enum Finding {
    AsTold,
    AsCandidate,
    New(Box<Candidate>),
}

#[derive(Resource)]
pub(crate) struct Follower {
    rescan: Option<Duration>,
    packs: Option<Packs>,
    look: Option<Task<Finding>>,
    /// When the latest look began.
    looked: Instant,
    is_hinted: bool,
    /// The files of the last update.
    told: Option<Arc<Snapshot>>,
    /// The files of the last update that loaded.
    in_force: Option<Arc<Snapshot>>,
    candidate: Option<Candidate>,
    /// The files to hear of from now on, if they have changed.
    assets: Option<Vec<AssetPath<'static>>>,
}

impl Follower {
    pub(crate) fn new(rescan: Option<Duration>) -> Self {
        let (packs, look, told, in_force, candidate, assets) = Default::default();
        Self { rescan, packs, look, looked: Instant::now(), is_hinted: false, told, in_force, candidate, assets }
    }

    pub(super) fn follow(&mut self, packs: &Packs) {
        if self.packs.as_ref() != Some(packs) {
            (self.packs, self.look, self.candidate) = (Some(packs.clone()), None, None);
            self.hint();
        }
    }

    pub(super) fn hint(&mut self) {
        self.is_hinted = true;
    }

    pub(super) fn take_assets(&mut self) -> Option<Vec<AssetPath<'static>>> {
        self.assets.take()
    }

    /// The next update, if there is one. It never waits.
    pub(super) fn poll(&mut self, server: Option<&AssetServer>) -> Option<Update> {
        if self.look.is_none() && self.is_time_to_look(server) {
            self.begin_look(server.cloned());
        }
        let finding = check_ready(self.look.as_mut()?)?;
        self.look = None;
        match finding {
            Finding::AsTold => self.candidate = None,
            Finding::AsCandidate => {}
            Finding::New(candidate) => {
                if let Ok(packs) = &candidate.files.0 {
                    self.assets = Some(packs.iter().flat_map(|pack| pack.assets.iter().cloned()).collect());
                }
                self.candidate = Some(*candidate);
            }
        }
        // At the start there is no state to protect, and a game that waits.
        let Candidate { files, update, .. } =
            self.candidate.take_if(|it| self.told.is_none() || it.due <= self.looked)?;
        if update.is_ok() {
            self.in_force = Some(files.clone());
        }
        self.told = Some(files);
        Some(update)
    }

    fn is_time_to_look(&self, server: Option<&AssetServer>) -> bool {
        let rescan = self.rescan.or(server.is_some_and(AssetServer::watching_for_changes).then_some(RESCAN));
        let pause = if self.candidate.is_some() { Some(QUIET) } else { rescan };
        self.is_hinted || pause.is_some_and(|pause| self.looked.elapsed() >= pause)
    }

    /// Reads the files on another thread, and compiles them there if they are new.
    fn begin_look(&mut self, server: Option<AssetServer>) {
        let Some(packs) = self.packs.clone() else { return };
        let (told, in_force) = (self.told.clone(), self.in_force.clone());
        let candidate = self.candidate.as_ref().map(|candidate| candidate.files.clone());
        (self.looked, self.is_hinted) = (Instant::now(), false);
        self.look = Some(AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(async move {
            let files = Snapshot::read(&packs, server.as_ref()).await;
            if told.as_deref() == Some(&files) {
                return Finding::AsTold;
            }
            if candidate.as_deref() == Some(&files) {
                return Finding::AsCandidate;
            }
            let (read, update) = (Instant::now(), files.load());
            let due = read + patience(in_force.or(told).as_deref(), &files, update.is_ok());
            Finding::New(Box::new(Candidate { files: Arc::new(files), update, due }))
        }));
    }
}
