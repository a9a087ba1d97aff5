//! Fires events as a game would: on a schedule, by chance, for those who are there.

use kith::{CharacterId, Error, Section, Subject};

use crate::play::fault::{At, Fault};
use crate::play::game::Game;
use crate::play::luck::Luck;
use crate::scenario::limits::MAX_PAIR_TRIES;
use crate::scenario::{Area, Happening, Parameter, Participants, Schedule};

/// The characters of one firing, in order.
type Party = Vec<CharacterId>;

/// Whom an event takes.
#[derive(Clone, Copy)]
struct Roles {
    named: usize,
    has_group: bool,
}

impl Game {
    pub(in crate::play) fn fire_happenings(&mut self) {
        for happening in &self.scenario.clone().happenings {
            if self.is_due(happening)
                && let Err(fault) = self.happen(happening)
            {
                self.report(&fault);
            }
        }
    }

    fn is_due(&self, happening: &Happening) -> bool {
        let (now, day) = (self.society.now(), self.day_length());
        happening.during.contains(&now)
            && match &happening.on {
                Schedule::Daily(times) => times.iter().any(|(time, _)| time % day == now % day),
                Schedule::Every(period) => now % period == 0,
                Schedule::At(ticks) => ticks.iter().any(|(tick, _)| *tick == now),
            }
    }

    fn happen(&mut self, happening: &Happening) -> Result<(), Fault> {
        let event = &happening.fire;
        let roles = (self.society.rules().definition(Section::Events, event))
            .map(|event| Roles { named: event.participants().len(), has_group: event.group().is_some() })
            .ok_or_else(|| Fault::new(event.span, format!("the rules have no event named `{event}`")))?;
        let luck = self.luck("happening").about(&happening.name).with(self.society.now());
        let rooms = happening.rooms.iter().map(Some).chain(happening.rooms.is_empty().then_some(None));
        for (room, index) in rooms.zip(0..) {
            let luck = luck.with(index);
            for party in self.parties(happening, roles, room, luck)? {
                self.fire_for(happening, &party, luck)?;
            }
        }
        Ok(())
    }

    /// Those for whom it fires in one room, after the chance of each firing has had its say.
    fn parties(
        &self,
        happening: &Happening,
        roles: Roles,
        room: Option<&Area>,
        luck: Luck,
    ) -> Result<Vec<Party>, Fault> {
        let default = if roles.has_group { &Participants::Group } else { &Participants::Random };
        let who = happening.who.as_ref().map_or(default, |(who, _)| who);
        let is_single = matches!(who, Participants::Random | Participants::Group | Participants::Named(_));
        let chance = luck.about("chance");
        // A lone firing doesn't roll on who takes part, so that it comes on the same ticks under any rules.
        if is_single && !chance.strikes(happening.chance) {
            return Ok(Vec::new());
        }
        let candidates = self.candidates(happening, room)?;
        let mut parties = match who {
            Participants::Each => candidates.into_iter().map(|id| vec![id]).collect(),
            Participants::Pairs => self.bonded_pairs(happening, &candidates)?,
            Participants::Random => {
                self.random_party(happening, roles, shuffled(candidates, luck))?.into_iter().collect()
            }
            Participants::Group if roles.named == 0 => vec![candidates],
            Participants::Group => vec![shuffled(candidates, luck)],
            Participants::Groups(size) => groups(&shuffled(candidates, luck), *size, roles),
            Participants::Named(names) => {
                let ids =
                    names.iter().map(|name| self.roster.id(name).filter(|id| candidates.binary_search(id).is_ok()));
                ids.collect::<Option<Party>>().into_iter().collect()
            }
        };
        parties.retain(|party| is_single || about(chance, party).strikes(happening.chance));
        Ok(parties)
    }

    /// In spawn order.
    fn candidates(&self, happening: &Happening, room: Option<&Area>) -> Result<Vec<CharacterId>, Fault> {
        let mut candidates = Vec::new();
        for id in self.society.characters() {
            let is_there = |room: &Area| matches!(self.society.place(id), Ok(Some(tile)) if room.contains(tile));
            if room.is_none_or(is_there) && self.allows(happening.among.as_ref(), id)? {
                candidates.push(id);
            }
        }
        Ok(candidates)
    }

    fn bonded_pairs(&self, happening: &Happening, candidates: &[CharacterId]) -> Result<Vec<Party>, Fault> {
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

    fn random_party(&self, happening: &Happening, roles: Roles, mut shuffled: Party) -> Result<Option<Party>, Fault> {
        let mut size = roles.named.max(roles.has_group.into());
        if let Some(condition) = &happening.pair {
            // By distance in the list, so that in a crowd the tries are spread over everyone.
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

    fn fire_for(&mut self, happening: &Happening, party: &[CharacterId], luck: Luck) -> Result<(), Fault> {
        // An earlier firing may have removed one of them.
        if !party.iter().all(|&id| self.society.contains(id)) {
            return Ok(());
        }
        let mut parameters = Vec::new();
        for (name, parameter) in &happening.parameters {
            let value = match (parameter, party.first()) {
                (Parameter::Drawn(amount), _) => amount.at(about(luck.about(name), party).fraction()),
                (Parameter::Computed(formula), Some(&id)) => {
                    self.formulas.number(&self.society, formula, Subject::from(id))?
                }
                (Parameter::Computed(_), None) => return Ok(()),
            };
            parameters.push((name.as_str(), value));
        }
        match self.society.fire_with(happening.fire.as_str(), party, &parameters) {
            // Too few came.
            Ok(_) | Err(Error::WrongParticipants { .. }) => Ok(()),
            Err(error) => Err(Fault::new(happening.fire.span, error)),
        }
    }
}

fn about(luck: Luck, party: &[CharacterId]) -> Luck {
    party.iter().take(2).fold(luck, |luck, id| luck.with(id.to_bits()))
}

/// Each draws its own lot, so that one who is missing leaves the others in the same order.
fn shuffled(mut ids: Party, luck: Luck) -> Party {
    ids.sort_by_cached_key(|id| luck.with(id.to_bits()));
    ids
}

fn groups(ids: &[CharacterId], size: usize, roles: Roles) -> Vec<Party> {
    if !roles.has_group {
        return ids.chunks_exact(size).map(<[_]>::to_vec).collect();
    }
    let count = ids.len().div_ceil(size);
    (0..count).map(|first| ids.iter().copied().skip(first).step_by(count).collect()).collect()
}
