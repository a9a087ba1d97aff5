//! Fires events as a game would: on a schedule, by chance, for those who are there.

use kith::CharacterId;

use super::roles::Roles;
use crate::play::error::{AtSpan, PlayResult};
use crate::play::game::Game;
use crate::play::rng::KeyedRng;
use crate::scenario::limits::MAX_PAIR_TRIES;
use crate::scenario::{Area, Happening, Participants, Schedule};

/// The characters of one firing, in order.
type Party = Vec<CharacterId>;

impl Game {
    pub(in crate::play) fn fire_happenings(&mut self) {
        for happening in &self.scenario.clone().happenings {
            if self.is_due(happening)
                && let Err(error) = self.fire_happening(happening)
            {
                self.report(&error);
            }
        }
    }

    fn is_due(&self, happening: &Happening) -> bool {
        let now = self.society.now();
        let day = self.day_length();
        happening.during.contains(&now)
            && match &happening.on {
                Schedule::Daily(times) => times.iter().any(|(time, _)| time % day == now % day),
                Schedule::Every(period) => now.is_multiple_of(*period),
                Schedule::At(ticks) => ticks.iter().any(|(tick, _)| *tick == now),
                Schedule::After(_) => false,
            }
    }

    pub(super) fn happening_rng(&self, happening: &Happening) -> KeyedRng {
        self.rng("happening").with_text(&happening.name).with(self.society.now())
    }

    fn fire_happening(&mut self, happening: &Happening) -> PlayResult<()> {
        let roles = &Roles::in_play(happening, self.society.rules())?;
        let rng = self.happening_rng(happening);
        let rooms = happening.rooms.iter().map(Some).chain(happening.rooms.is_empty().then_some(None));
        for (room, index) in rooms.zip(0..) {
            let rng = rng.with(index);
            for party in self.parties(happening, roles, room, rng)? {
                self.fire_for(happening, roles, &party, rng)?;
            }
        }
        Ok(())
    }

    /// The parties for which a happening fires in one room. Those that lose the roll on `chance` are left out.
    fn parties(
        &self,
        happening: &Happening,
        roles: &Roles,
        room: Option<&Area>,
        rng: KeyedRng,
    ) -> PlayResult<Vec<Party>> {
        let who = happening.participants(roles.has_group).0;
        let is_single = matches!(who, Participants::Random | Participants::Group | Participants::Named(_));
        let chance = rng.with_text("chance");
        // A lone firing doesn't roll on who takes part, so that it comes on the same ticks under any rules.
        if is_single && !chance.succeeds(happening.chance) {
            return Ok(Vec::new());
        }
        let candidates = self.candidates(happening, room)?;
        let mut parties = match who {
            Participants::Each => candidates.into_iter().map(|id| vec![id]).collect(),
            Participants::Pairs => self.bonded_pairs(happening, &candidates)?,
            Participants::Random => {
                self.random_party(happening, roles, shuffled(candidates, rng))?.into_iter().collect()
            }
            Participants::Group if roles.characters() == 0 => vec![candidates],
            Participants::Group => vec![shuffled(candidates, rng)],
            Participants::Groups(size) => groups(&shuffled(candidates, rng), *size, roles),
            Participants::Named(names) => {
                let is_free =
                    |id: &CharacterId| candidates.binary_search(id).is_ok() || !self.is_present_character(*id);
                let ids = names.iter().map(|name| self.roster.id(name).filter(is_free));
                return Ok(ids.collect::<Option<Party>>().into_iter().collect());
            }
        };
        parties.retain(|party| is_single || for_party(chance, party).succeeds(happening.chance));
        Ok(parties.into_iter().filter_map(|party| self.with_entities(roles, party, rng)).collect())
    }

    /// The characters who may take part in a happening in one room, in spawn order.
    fn candidates(&self, happening: &Happening, room: Option<&Area>) -> PlayResult<Vec<CharacterId>> {
        let mut candidates = Vec::new();
        for id in self.society.characters() {
            let is_there = |room: &Area| matches!(self.society.place(id), Ok(Some(tile)) if room.contains(tile));
            if room.is_none_or(is_there) && self.allows(happening.among.as_ref(), id)? {
                candidates.push(id);
            }
        }
        Ok(candidates)
    }

    fn bonded_pairs(&self, happening: &Happening, candidates: &[CharacterId]) -> PlayResult<Vec<Party>> {
        let mut pairs = Vec::new();
        for &id in candidates {
            let others = self.society.bonds(id).at(happening.name.span)?.map(|bond| bond.other());
            let others = others.filter(|other| candidates.binary_search(other).is_ok());
            pairs.extend(others.map(|other| (id.min(other), id.max(other))));
        }
        pairs.sort_unstable();
        pairs.dedup();
        let mut parties = Vec::new();
        for (a, b) in pairs {
            for (first, second) in [(a, b), (b, a)] {
                if self.allows(happening.pair.as_ref(), (first, second))? {
                    parties.push(vec![first, second]);
                    break;
                }
            }
        }
        Ok(parties)
    }

    fn random_party(&self, happening: &Happening, roles: &Roles, mut shuffled: Party) -> PlayResult<Option<Party>> {
        let mut size = roles.characters().max(roles.has_group.into());
        if let Some(condition) = &happening.pair {
            // Pairs are tried by their distance in the list, so that in a crowd the tries are spread over everyone.
            let count = shuffled.len();
            let pairs = (1..count).flat_map(|gap| (0..count).map(move |first| (first, (first + gap) % count)));
            let mut found = None;
            for (first, second) in pairs.take(MAX_PAIR_TRIES) {
                if self.allows(Some(condition), (shuffled[first], shuffled[second]))? {
                    found = Some([shuffled[first], shuffled[second]]);
                    break;
                }
            }
            let Some(pair) = found else { return Ok(None) };
            shuffled.retain(|id| !pair.contains(id));
            shuffled.splice(0..0, pair);
            size = size.max(2);
        }
        Ok(shuffled.get(..size).map(<[_]>::to_vec))
    }
}

pub(super) fn for_party(rng: KeyedRng, party: &[CharacterId]) -> KeyedRng {
    party.iter().take(2).fold(rng, |rng, id| rng.with(id.to_bits()))
}

/// Shuffles by a random key for each character, so that a missing one leaves the others in the same order.
fn shuffled(mut ids: Party, rng: KeyedRng) -> Party {
    ids.sort_by_cached_key(|id| rng.with(id.to_bits()));
    ids
}

fn groups(ids: &[CharacterId], size: usize, roles: &Roles) -> Vec<Party> {
    if !roles.has_group {
        return ids.chunks_exact(size).map(<[_]>::to_vec).collect();
    }
    let count = ids.len().div_ceil(size);
    (0..count).map(|first| ids.iter().copied().skip(first).step_by(count).collect()).collect()
}
