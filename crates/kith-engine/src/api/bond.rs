//! Bonds, moods and memories as a game's UI lists them.

use std::fmt;

use super::name::Name;
use super::society::Society;
use crate::base::{CharacterId, Error, Owner, Row};
use crate::eval::walker::Walker;
use crate::ir::{DefList, Reading, SlotKind, definitions};
use crate::state::modifiers::{self, ModifierCopy};
use crate::state::record;

/// One character's bond to another. Its lists leave out what is hidden.
#[derive(Clone, Copy)]
pub struct Bond<'a> {
    society: &'a Society,
    owner: Row,
    record: &'a [u8],
}

/// One copy of a mood or memory.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Modifier<'a> {
    /// The mood's or memory's name.
    pub name: &'a str,
    /// What this copy is worth now, after scaling, stacking and fading.
    pub value: f64,
    /// `None` for one that lasts until it is cleared.
    pub ticks_left: Option<u64>,
    /// Whom it is about. That character may be gone.
    pub about: Option<CharacterId>,
}

impl<'a> Modifier<'a> {
    pub(super) fn list(
        name: &'a str,
        copies: &'a [ModifierCopy],
        rule: &'a definitions::ModifierDef,
        factor: f64,
        now: u64,
    ) -> impl Iterator<Item = Self> {
        modifiers::worths(copies, rule, factor, now).map(move |(copy, value)| Self {
            name,
            value,
            ticks_left: copy.ticks_left(rule, now),
            about: (copy.about != 0).then_some(CharacterId(copy.about)),
        })
    }
}

fn shown<T>(table: &DefList<T>, index: usize) -> Option<&str> {
    table.get(index).filter(|entry| !entry.info.hidden).map(|entry| &*entry.info.name)
}

impl<'a> Bond<'a> {
    /// Whose bond it is.
    pub fn owner(&self) -> CharacterId {
        self.society.state.id(self.owner)
    }

    /// Whom it is to.
    pub fn other(&self) -> CharacterId {
        self.society.state.id(record::partner(self.record))
    }

    /// The tick at which it formed.
    pub fn formed(&self) -> u64 {
        record::formed(self.record)
    }

    /// What formed it. `None` where the game did, or an effect that named no origin.
    pub fn origin(&self) -> Option<&'a str> {
        shown(&self.society.rules.written().origins, self.society.state.bonds.layout.origin(self.record).into())
    }

    /// Each score, with its memories and its standing part.
    pub fn scores(&self) -> impl Iterator<Item = (&'a str, f64)> + use<'a> {
        let (bond, scores) = (*self, &self.society.rules.written().scores);
        (0..scores.len()).filter_map(move |score| Some((shown(scores, score)?, bond.score(score))))
    }

    /// The tier of each score that has tiers.
    pub fn tiers(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (bond, rules) = (*self, self.society.rules.written());
        (0..rules.scores.len()).filter_map(move |score| shown(&rules.tiers, bond.tier(score)))
    }

    fn score(&self, score: usize) -> f64 {
        let Self { society, owner, record } = *self;
        self.with_standing(score, |walker, bond| walker.read(bond, SlotKind::Score.at(score), Reading::Plain))
            .unwrap_or_else(|| society.state.bonds.score(society.rules.written(), society.now(), owner, record, score))
    }

    fn tier(&self, score: usize) -> usize {
        let held = self.society.state.bonds.layout.tier(self.record, score);
        self.with_standing(score, |walker, bond| walker.tier(bond, score)).unwrap_or(held).into()
    }

    /// Reads what depends on a score's standing part. `None` if it has none, or one that takes too much work.
    fn with_standing<T>(&self, score: usize, read: impl FnOnce(&mut Walker<'_>, Owner) -> T) -> Option<T> {
        self.society.rules.written().standing_score(SlotKind::Score.at(score))?;
        let bond = Owner::bond(self.owner, record::partner(self.record));
        self.society.ask(bond, |walker| read(walker, bond)).ok()
    }

    /// Its stored affixes. For derived ones, ask [`Society::has`].
    pub fn affixes(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (record, layout, affixes) =
            (self.record, self.society.state.bonds.layout, &self.society.rules.written().affixes);
        (0..affixes.len()).filter(move |&affix| layout.affix(record, affix)).filter_map(|affix| shown(affixes, affix))
    }

    /// Each copy of each memory: in the rules' order, and newest first within one.
    pub fn memories(&self) -> Vec<Modifier<'a>> {
        let (memories, now) = (&self.society.rules.written().memories, self.society.now());
        let list = self.society.state.bonds.memories_of(self.owner, record::partner(self.record));
        let copies = modifiers::by_kind(list).filter_map(|copies| {
            let index = usize::from(copies[0].kind);
            Some(Modifier::list(shown(memories, index)?, copies, &memories[index].def.modifier, 1.0, now))
        });
        copies.flatten().collect()
    }
}

impl fmt::Debug for Bond<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bond")
            .field("owner", &self.owner())
            .field("other", &self.other())
            .field("scores", &self.scores().collect::<Vec<_>>())
            .field("tiers", &self.tiers().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}

impl Society {
    /// One character's bond to another, if it has one.
    ///
    /// # Errors
    ///
    /// If either character doesn't exist.
    pub fn bond(&self, owner: CharacterId, other: CharacterId) -> Result<Option<Bond<'_>>, Error> {
        let (owner, other) = (self.row(owner)?, self.row(other)?);
        Ok(self.state.bonds.get(owner, other).map(|record| Bond { society: self, owner, record }))
    }

    /// A character's own bonds, in the spawn order of the others. Those to the absent and to entities are among them.
    ///
    /// # Errors
    ///
    /// If there is no such character.
    pub fn bonds(&self, owner: CharacterId) -> Result<impl ExactSizeIterator<Item = Bond<'_>>, Error> {
        let owner = self.row(owner)?;
        Ok(self.state.bonds.of(owner).map(move |record| Bond { society: self, owner, record }))
    }

    /// Those of a character's own bonds that are in a tier.
    ///
    /// # Errors
    ///
    /// If there is no such character or tier.
    pub fn bonds_in<N: Name>(
        &self,
        owner: CharacterId,
        tier: N,
    ) -> Result<impl Iterator<Item = Bond<'_>> + use<'_, N>, Error> {
        let tier = self.find_slot(tier.key(), SlotKind::Tier, "tier")?;
        let score = self.rules.written().tiers[tier].def.score;
        Ok(self.bonds(owner)?.filter(move |bond| bond.tier(score) == tier))
    }
}
