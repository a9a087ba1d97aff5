//! Notes in an event what its story will need.

use std::sync::Arc;

use super::Simulation;
use crate::base::{CharacterId, Event, EventKind, Owner, Told, ToldAttribute, ToldOptions};
use crate::ir::{Definitions, Type, find};
use crate::state::State;

pub(crate) fn told_attributes(defs: &Definitions, columns: &[usize]) -> Arc<[ToldAttribute]> {
    let attribute = |&column: &usize| {
        let attribute = &defs.character_attributes[column];
        let Type::Category(category) = attribute.def.ty else { return None };
        let options = defs.categories[usize::from(category)].def.iter().map(|it| it.info.name.clone()).collect();
        Some(ToldAttribute { column, name: attribute.info.name.clone(), options })
    };
    columns.iter().filter_map(attribute).collect()
}

/// The options of each of `named`, and then those that all of `rest` share. `None` if no translation asks for any.
pub(crate) fn told_options(
    state: &State,
    attributes: &Arc<[ToldAttribute]>,
    named: &[CharacterId],
    rest: &[CharacterId],
) -> Option<ToldOptions> {
    let shared = |ids: &[CharacterId], column: usize| {
        let of = |id: &CharacterId| state.characters.attributes.get(column)?.get(state.characters.row(id.0)? as usize);
        let first = ids.first().and_then(of).filter(|&first| ids.iter().all(|id| of(id) == Some(first)));
        first.map_or(0, |&place| place as u16)
    };
    let held = named.chunks(1).chain([rest]).flat_map(|ids| attributes.iter().map(move |it| shared(ids, it.column)));
    (!attributes.is_empty()).then(|| ToldOptions { attributes: Arc::clone(attributes), held: held.collect() })
}

impl Simulation<'_> {
    /// `named` counts the characters that come before a group.
    #[inline]
    pub(super) fn prepare_story(&self, event: &mut Event, named: usize, about: Option<CharacterId>) {
        event.set_seed(self.state.seed);
        if about.is_some() || !self.outbox.told_attributes.is_empty() && event.kind().has_story() {
            let (named, group) = event.characters().split_at(named.min(event.characters().len()));
            let rest = if group.is_empty() { about.as_slice() } else { group };
            let options = told_options(self.state, &self.outbox.told_attributes, named, rest);
            event.set_told(Told { about, options });
        }
    }

    /// Whom the newest copy of a mood or memory is about.
    #[inline]
    pub(super) fn about_whom(&self, owner: Owner, index: usize) -> Option<CharacterId> {
        self.state.copies(owner, index).last().filter(|copy| copy.about != 0).map(|copy| CharacterId(copy.about))
    }

    /// A save doesn't hold what the stories of its undrained events need, so that is taken from the state as it is.
    pub(crate) fn prepare_saved_story(&self, event: &mut Event) {
        let defs = &self.program.defs;
        let rows: Option<Vec<_>> = event.characters().iter().map(|id| self.state.characters.row(id.0)).collect();
        let (mut named, mut index) = (event.characters().len(), None);
        match event.kind() {
            EventKind::Fired => {
                named = find(&defs.events, event.name()).map_or(named, |at| defs.events[at].def.participants.len());
            }
            EventKind::MoodBegan => index = find(&defs.moods, event.name()),
            EventKind::MemoryBegan => index = find(&defs.memories, event.name()),
            _ => {}
        }
        let about = rows.zip(index).and_then(|(rows, index)| self.about_whom(Owner::of(&rows), index));
        self.prepare_story(event, named, about);
    }
}
