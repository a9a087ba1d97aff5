//! Saving a society, opening a save, and the state hash.

use std::sync::Arc;

use super::name::Symbols;
use super::reload::ReloadReport;
use super::ruleset::Ruleset;
use super::society::Society;
use crate::load::{SavedPack, pack_changes};
use crate::save::read::Opened;
use crate::save::recheck::forget_false_digests;
use crate::save::{self, SaveError};

impl Society {
    /// Everything that the society's future depends on, with the events not yet drained.
    ///
    /// It [lists the pack and mods](SavedPack::read). Their rules are not in it, and neither are warnings, rule counts,
    /// a recording or the event limit. The bytes are the same on every platform.
    ///
    /// ```
    /// use kith::{Character, Loader, Pack, Society};
    ///
    /// let rules = Loader::new(Pack::default()).load()?;
    /// let mut society = Society::new(rules.clone(), 7);
    /// let id = society.spawn(Character::new("Ada"))?;
    /// let bytes = society.save();
    ///
    /// let (loaded, report) = Society::load(rules, &bytes)?;
    /// assert!(report.is_empty());
    /// assert_eq!(loaded.name(id)?, "Ada");
    /// assert_eq!(loaded.state_hash(), society.state_hash());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        let names: Vec<Arc<str>> = self.symbols.list.iter().map(|(name, _)| name.clone()).collect();
        save::save(&self.state, &self.rules.0.merged().saved_packs, &names, &self.outbox.events, self.outbox.dropped)
    }

    /// Opens a save. Under the rules it was made with, it goes on bit for bit as the saved society would have.
    ///
    /// Under other rules it is fitted to them as by [`reload`](Self::reload), and the report says how. Ids from the
    /// saved society stay valid.
    ///
    /// # Errors
    ///
    /// If the bytes are no save, or are cut short, damaged, or from a newer release.
    pub fn load(rules: Ruleset, bytes: &[u8]) -> Result<(Self, ReloadReport), SaveError> {
        let Opened { mut state, names, mut events, events_dropped, packs } = save::open(bytes)?;
        let packs = pack_changes(&packs, &rules.0.merged().saved_packs);
        forget_false_digests(&mut state, rules.program());
        let mut symbols = Symbols::default();
        names.iter().for_each(|name| _ = symbols.intern(name));
        let (mut society, changes) = Self::from_state(rules, state, symbols);
        let simulation = society.simulation();
        events.iter_mut().for_each(|event| simulation.prepare_saved_story(event));
        events.append(&mut society.outbox.events);
        society.outbox.events = events;
        society.outbox.dropped = society.outbox.dropped.saturating_add(events_dropped);
        Ok((society, ReloadReport { packs, rules: Vec::new(), state: changes }))
    }

    /// A hash of everything that the society's future depends on, for peers in lockstep to compare.
    ///
    /// It is the same on every platform within one release. It leaves out the rules' numbers, characters' names,
    /// handles and undrained events. It reads the whole state, so it costs about as much as a save.
    #[must_use]
    pub fn state_hash(&self) -> u64 {
        save::state_hash(&self.state)
    }
}

impl SavedPack {
    /// The pack and then the mods, in the order they loaded, that a save was made under. A save of version 1 has none.
    ///
    /// It needs no rules, and reads only the start of the save, so `save` may be just that.
    ///
    /// ```
    /// use kith::{Loader, Pack, SavedPack, Society};
    ///
    /// let pets = Pack::from_files("pets", [("pack.ron", r#"(version: "1.2")"#)]);
    /// let bytes = Society::new(Loader::new(Pack::default()).with_mod(pets).load()?, 7).save();
    /// let packs = SavedPack::read(&bytes)?;
    /// assert_eq!((&*packs[1].name, packs[1].version.as_deref()), ("pets", Some("1.2")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the bytes are no save or are from a newer release, or if the list is cut short or damaged. Damage further on
    /// shows only in [`Society::load`].
    pub fn read(save: &[u8]) -> Result<Vec<Self>, SaveError> {
        save::packs::peek(save)
    }
}

/// Replaces all that a save holds with what comes back from one, and leaves the rest, such as a recording under way.
///
/// # Errors
///
/// As for [`Society::load`].
pub fn save_and_load(society: &mut Society) -> Result<(), SaveError> {
    let (loaded, _) = Society::load(society.rules.clone(), &society.save())?;
    (society.state, society.symbols, society.outbox.events) = (loaded.state, loaded.symbols, loaded.outbox.events);
    Ok(())
}
