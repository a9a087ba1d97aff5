//! Lands a pass's writes on characters and the world.

use super::Run;
use super::chain::{Cut, Limit};
use crate::EventKind;
use crate::eval::writes::{self, Field, Verb, Write};
use crate::rules::definitions::Modifier;
use crate::rules::effect::Reaction;
use crate::rules::maths::number;
use crate::state::characters::Status;
use crate::state::modifiers::{self, Instance};
use crate::state::{NOBODY, Row};

impl Run<'_> {
    pub(super) fn commit(&mut self, link: u32) {
        for draft in &mut self.scratch.writes.drafts {
            if draft.land(&mut self.state.characters.attributes[draft.attribute]) {
                self.state.cache.attribute_changed(draft.attribute);
            }
        }
        if self.scratch.writes.list.is_empty() {
            return;
        }
        let mut list = std::mem::take(&mut self.scratch.writes.list);
        writes::sort(&mut list);
        if let [first, .., last] = list[..]
            && first.partner != NOBODY
        {
            self.state.bonds.warm(first.owner, last.owner, list.len());
        }
        for owned in list.chunk_by(|a, b| a.owner == b.owner) {
            let is_all_bonds = owned[owned.len() - 1].partner != NOBODY;
            let count = if is_all_bonds { owned.len() } else { owned.partition_point(|write| write.partner != NOBODY) };
            let (of_bonds, own) = owned.split_at(count);
            if !of_bonds.is_empty() {
                self.commit_bonds(of_bonds, link);
            }
            for writes in own.chunk_by(|a, b| a.field == b.field) {
                self.commit_field(writes, link);
            }
        }
        self.scratch.writes.list = list;
    }

    #[inline(always)]
    pub(super) fn journal_number(&mut self, owner: Row, partner: Row, field: Field, before: f64, after: f64) {
        if self.outbox.is_journaling && before != after {
            self.journal(owner, partner, field, before, after);
        }
    }

    fn commit_field(&mut self, writes: &[Write], link: u32) {
        let (rules, Write { owner, field, .. }) = (&self.program.defs, writes[0]);
        match field {
            Field::Attribute(index) => {
                let (bounds, attribute) =
                    (rules.character_attributes[usize::from(index)].def.bounds, usize::from(index));
                let cell = &mut self.state.characters.attributes[attribute][owner as usize];
                let (before, after) = (*cell, bounds.clamp(writes::resolve(*cell, writes)));
                *cell = after;
                self.state.cache.attribute_changed(attribute);
                self.journal_number(owner, NOBODY, field, before, after);
            }
            Field::World(index) => {
                let cell = &mut self.state.world[usize::from(index)];
                let bounds = rules.world_attributes[usize::from(index)].def.bounds;
                let (before, after) = (*cell, bounds.clamp(writes::resolve(*cell, writes)));
                *cell = after;
                self.journal_number(NOBODY, NOBODY, field, before, after);
            }
            Field::Trait(index) => self.commit_trait(owner, index.into(), writes::resolve(0.0, writes) != 0.0),
            Field::Mood(index) => {
                let (had, has) = self.commit_copies(writes, &rules.moods[usize::from(index)].def, index, link);
                if had != has {
                    self.mood_changed(owner, index.into(), has);
                }
            }
            Field::Removal => {
                let status = &mut self.state.characters.status[owner as usize];
                if std::mem::replace(status, Status::Leaving) == Status::Present {
                    self.scratch.leaving.push(owner);
                }
            }
            Field::Score(_) | Field::BondAttribute(_) | Field::Affix(_) | Field::Memory(_) => {}
        }
    }

    fn commit_trait(&mut self, owner: Row, index: usize, has: bool) {
        if std::mem::replace(&mut self.state.characters.traits[index][owner as usize], has) == has {
            return;
        }
        let kind = if has { EventKind::TraitBegan } else { EventKind::TraitEnded };
        self.tell(kind, &self.program.defs.traits[index].info, owner, NOBODY);
        self.happened(if has { Reaction::TraitBegan(index) } else { Reaction::TraitEnded(index) }, owner, NOBODY);
        self.journal(owner, NOBODY, Field::Trait(index as u16), number(!has), number(has));
    }

    pub(super) fn mood_changed(&mut self, owner: Row, index: usize, has: bool) {
        let kind = if has { EventKind::MoodBegan } else { EventKind::MoodEnded };
        self.tell(kind, &self.program.defs.moods[index].info, owner, NOBODY);
        self.happened(if has { Reaction::MoodBegan(index) } else { Reaction::MoodEnded(index) }, owner, NOBODY);
    }

    /// Whether this is the later half of a mutual memory, and the earlier half got in before a limit was passed.
    #[cold]
    fn must_catch_up(&self, &Write { owner, partner, field, .. }: &Write) -> bool {
        let Field::Memory(memory) = field else { return false };
        let copies = |owner: Row, partner: Row| {
            let list = self.state.bonds.memories_of(owner, partner);
            list[modifiers::copies_of(list, partner, memory.into())].iter().map(Instance::shelved)
        };
        let is_mutual = self.program.defs.memories[usize::from(memory)].def.mutual;
        is_mutual
            && owner > partner
            && copies(partner, owner).len() > 0
            && !copies(owner, partner).eq(copies(partner, owner))
    }

    /// Lands the writes to one mood or memory, and returns whether it was active before and whether it is now.
    /// The last `Clear` voids all before it, and a `Hold` counts only where nothing else leaves a copy.
    pub(super) fn commit_copies(&mut self, writes: &[Write], rule: &Modifier, kind: u16, link: u32) -> (bool, bool) {
        let Write { owner, partner, field, .. } = writes[0];
        // Making room in a long list is work too, and only shows as the writes land.
        let limit = self.state.is_full().then_some(Limit::Memory);
        let limit = limit.or_else(|| self.budget.is_spent(self.state).then_some(Limit::ChainWork));
        let (now, limit) = (self.state.tick, limit.filter(|_| !self.must_catch_up(&writes[0])));
        let (characters, bonds) = (&mut self.state.characters, &mut self.state.bonds);
        let mut moods = (partner == NOBODY).then(|| characters.moods.take(owner));
        let list = moods.as_mut().unwrap_or_else(|| bonds.memories_mut(owner));
        let copies = modifiers::copies_of(list, partner, kind.into());
        let (before, others, shifted) = (copies.len(), list.len() - copies.len(), list.len() - copies.start);
        let cleared = writes.iter().rposition(|write| write.verb == Verb::Clear);
        if cleared.is_some() {
            list.drain(copies);
        }
        let writes = &writes[cleared.map_or(0, |at| at + 1)..];
        let (mut gives, mut given) = (writes.iter().filter(|write| write.verb == Verb::Give).peekable(), false);
        let hold = writes.first().filter(|_| gives.peek().is_none() && list.len() == others);
        for write in gives.chain(hold).filter(|_| limit.is_none()) {
            let about = if write.about == NOBODY { 0 } else { characters.spawn[write.about as usize] };
            modifiers::give(
                list,
                Instance { partner, kind, about, began: now, scale: write.value + 0.0, sway: 1.0 },
                rule.stacks,
            );
            self.budget.spent += shifted as u64 / 4;
            given = true;
        }
        let after = list.len() - others;
        if let Some(moods) = moods {
            characters.moods.put(owner, moods);
        }
        self.state.instances = self.state.instances + after - before;
        if given {
            self.state.next_ageing = self.state.next_ageing.min(super::ageing::next_look(rule, partner, now));
        }
        if given || before != after {
            self.journal(owner, partner, field, before as f64, after as f64);
        }
        if let Some(limit) = limit.filter(|_| !writes.is_empty()) {
            self.warn_of_cut(Cut { limit, link });
        }
        (before > 0, after > 0)
    }
}
