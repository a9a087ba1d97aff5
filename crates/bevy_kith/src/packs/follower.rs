//! Reads and compiles the rule files in the background: at the start, and whenever they may have changed.

use std::time::Duration;

use bevy_asset::{AssetPath, AssetServer};
use bevy_ecs::resource::Resource;
use bevy_platform::time::Instant;
use bevy_tasks::futures::check_ready;
use bevy_tasks::{AsyncComputeTaskPool, Task, TaskPool};
use kith::tooling::Settler;

use super::Packs;
use super::snapshot::{Loaded, Selection, Snapshot};
use crate::RulesFailed;

/// The time between reads while Bevy watches. Its asset server reports neither renames nor new files.
const RESCAN_PERIOD: Duration = Duration::from_secs(1);

type Update = Result<Loaded, RulesFailed>;

#[derive(Resource)]
pub(crate) struct Follower {
    /// The time between reads, if the game has chosen one.
    rescan_period: Option<Duration>,
    packs: Option<Packs>,
    /// What the rules in force were loaded from.
    running: Option<Selection>,
    /// `None` until the files have been read once.
    settler: Option<Settler<Snapshot>>,
    /// The read under way. It works on a copy of the settler, so that it can be dropped.
    task: Option<Task<(Settler<Snapshot>, Option<Update>)>>,
    /// The moment that the settler's times, and `last_read`, are counted from.
    started: Instant,
    last_read: Duration,
    is_read_requested: bool,
}

impl Follower {
    pub(crate) fn new(rescan_period: Option<Duration>) -> Self {
        let (packs, settler, task, last_read, is_read_requested) = Default::default();
        Self {
            rescan_period,
            packs,
            running: None,
            settler,
            task,
            started: Instant::now(),
            last_read,
            is_read_requested,
        }
    }

    pub(super) fn follow(&mut self, packs: &Packs) {
        if self.packs.as_ref() != Some(packs) {
            self.packs = Some(packs.clone());
            self.task = None;
            self.request_read();
        }
    }

    pub(super) fn request_read(&mut self) {
        self.is_read_requested = true;
    }

    /// The asset paths of the files that the latest update came from.
    pub(super) fn asset_paths(&self) -> impl Iterator<Item = &AssetPath<'static>> {
        self.settler.iter().flat_map(|settler| settler.accepted().asset_paths())
    }

    /// The next update, if there is one. It never waits.
    pub(super) fn poll(&mut self, server: Option<&AssetServer>) -> Option<Update> {
        if self.task.is_none() && self.is_time_to_read(server) {
            self.start_read(server.cloned());
        }
        let (settler, update) = check_ready(self.task.as_mut()?)?;
        self.task = None;
        self.settler = Some(settler);
        if let Some(Ok(loaded)) = &update {
            self.running = Some(loaded.selection.clone());
        }
        update
    }

    fn is_time_to_read(&self, server: Option<&AssetServer>) -> bool {
        let while_settling = self.settler.as_ref().and_then(|settler| settler.next_read_in(self.last_read));
        let while_watching = server.is_some_and(AssetServer::watching_for_changes).then_some(RESCAN_PERIOD);
        let period = while_settling.or(self.rescan_period).or(while_watching);
        self.is_read_requested || period.is_some_and(|period| self.started.elapsed() - self.last_read >= period)
    }

    /// Reads the files on another thread, and compiles them there if they have changed and settled.
    fn start_read(&mut self, server: Option<AssetServer>) {
        let Some(packs) = self.packs.clone() else { return };
        let settler = self.settler.clone();
        let running = self.running.clone();
        let started = self.started;
        self.last_read = started.elapsed();
        self.is_read_requested = false;
        self.task = Some(AsyncComputeTaskPool::get_or_init(TaskPool::default).spawn(async move {
            let began = started.elapsed();
            let files = Snapshot::read(packs, server.as_ref()).await;
            let Some(mut settler) = settler else {
                let update = files.load(None);
                return (Settler::new(files), Some(update));
            };
            let update = settler.observe(files, began..started.elapsed(), |files| files.load(running.as_ref()));
            (settler, update)
        }));
    }
}
