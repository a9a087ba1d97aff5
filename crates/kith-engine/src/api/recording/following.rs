//! What the tools need of a replay to follow a game that is still recording. None of it is public API.

use super::{Recording, Replay};
use crate::api::reload::ReloadReport;
use crate::api::society::Society;
use crate::save::recording::Call;
use crate::save::take;

#[derive(Clone, Debug, Default)]
pub(super) struct Following {
    pub splits_at_reloads: bool,
    /// The report of the latest recorded reload.
    pub reload: Option<ReloadReport>,
    check: Option<HashCheck>,
}

/// How a replay compared with one of the state hashes that a stream holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HashCheck {
    /// The tick that the hash was taken after.
    pub tick: u64,
    /// Whether the replay had the same hash.
    pub matches: bool,
}

impl Following {
    pub fn check(&mut self, hash: u64, society: &Society) {
        if self.check.is_none_or(|check| check.matches) {
            self.check = Some(HashCheck { tick: society.now(), matches: society.state_hash() == hash });
        }
    }
}

#[doc(hidden)]
impl Replay {
    /// Goes on with the next piece of a recording. Call it once `step` has returned `None`.
    pub fn go_on_with(&mut self, piece: Recording) {
        self.recording = piece;
        self.played = 0;
    }

    /// Makes each recorded reload a step of its own, so that its effects can be measured.
    pub fn split_at_reloads(&mut self) {
        self.following.splits_at_reloads = true;
    }

    /// Whether the next step runs a tick.
    pub fn is_at_tick(&self) -> bool {
        self.is_at(|call| matches!(call, Call::Tick))
    }

    /// Whether the next step begins with a reload.
    pub fn is_at_reload(&self) -> bool {
        self.is_at(|call| matches!(call, Call::Reload(_) | Call::ReloadTo(_)))
    }

    /// Whether all has been played, and the recording's end is marked.
    pub fn is_at_end(&self) -> bool {
        self.played == self.recording.calls.len() && !self.recording.is_cut_short()
    }

    fn is_at(&self, is_wanted: impl FnOnce(Call) -> bool) -> bool {
        take(&mut &self.recording.calls[self.played..]).is_ok_and(is_wanted)
    }

    /// What the latest recorded reload changed, unless its rules didn't load.
    pub fn last_reload(&self) -> Option<&ReloadReport> {
        self.following.reload.as_ref()
    }

    /// The first check that failed, or else the latest. Under other rules than the recorded ones there is none.
    pub fn hash_check(&self) -> Option<HashCheck> {
        self.following.check
    }
}
