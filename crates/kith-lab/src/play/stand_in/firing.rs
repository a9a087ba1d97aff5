//! One firing of a happening, once its characters are known.

use kith::tooling::Text;
use kith::{CharacterId, Definition, Presence, Section};

use super::happenings::for_party;
use super::roles::Roles;
use crate::play::error::{AtSpan, PlayResult};
use crate::play::expressions::is_word;
use crate::play::game::Game;
use crate::play::rng::KeyedRng;
use crate::play::values::{Drawn, arguments, draw};
use crate::scenario::{Happening, ParameterSource};

impl Game {
    /// Puts an entity, drawn at random, in each role that takes one. It gives `None` if there are too few.
    pub(super) fn with_entities(
        &self,
        roles: &Roles,
        mut party: Vec<CharacterId>,
        rng: KeyedRng,
    ) -> Option<Vec<CharacterId>> {
        let rng = for_party(rng.with_text("entity"), &party);
        for (at, kind) in roles.kinds.iter().enumerate().filter_map(|(at, kind)| Some((at, kind.as_ref()?))) {
            let free = self.society.entities_of(kind.as_str()).ok()?.into_iter().filter(|id| !party.contains(id));
            let drawn = free.min_by_key(|id| rng.with(id.to_bits())).filter(|_| at <= party.len())?;
            party.insert(at, drawn);
        }
        Some(party)
    }

    /// Whether someone is in a state to take part. An earlier firing may have removed or retired it.
    pub(super) fn can_take_part(&self, id: CharacterId, roles: &Roles) -> bool {
        self.society.presence(id).is_ok_and(|presence| presence == Presence::Present || roles.takes_absent)
    }

    pub(super) fn fire_for(
        &mut self,
        happening: &Happening,
        roles: &Roles,
        party: &[CharacterId],
        rng: KeyedRng,
    ) -> PlayResult<()> {
        let rules = self.society.rules().clone();
        let found = happening.fire.as_ref().and_then(|name| Some((name, rules.definition(Section::Events, name)?)));
        let Some((name, event)) = found else { return self.spawn_newcomer(happening).map(drop) };
        let spawns = !happening.spawn.is_empty();
        // A firing for which too few characters are there is dropped without an error.
        if !event.takes(party.len() + usize::from(spawns)) || !party.iter().all(|&id| self.can_take_part(id, roles)) {
            return Ok(());
        }
        let mut party = party.to_vec();
        if let Some(newcomer) = self.spawn_newcomer(happening)? {
            party.insert(roles.kinds.len().min(party.len()), newcomer);
        }
        // The rules that a newcomer sets off may remove anyone.
        if !party.iter().all(|&id| self.society.contains(id)) {
            return Ok(());
        }
        let Some(parameters) = self.parameters(happening, &event, &party, rng)? else { return Ok(()) };
        self.society.fire_with_arguments(name.as_str(), &party, &arguments(&parameters)).map(drop).at(name.span)
    }

    /// The parameters of one firing, or `None` if one is to be computed for a first participant and there is none.
    fn parameters<'h>(
        &self,
        happening: &'h Happening,
        event: &Definition,
        party: &[CharacterId],
        rng: KeyedRng,
    ) -> PlayResult<Option<Vec<(&'h Text, Drawn)>>> {
        let mut parameters = Vec::new();
        for (name, source) in &happening.parameters {
            let category = event.parameters().find(|it| it.name() == name.as_str()).and_then(|it| it.category());
            let value = match (source, category, party.first()) {
                (ParameterSource::Drawn(value), ..) => draw(value, for_party(rng.with_text(name), party)),
                (ParameterSource::Computed(it), Some(_), _) if is_word(&it.text) => {
                    Some(Drawn::Option(it.text.to_string()))
                }
                (ParameterSource::Computed(_), _, None) => return Ok(None),
                (ParameterSource::Computed(it), Some(category), Some(&id)) => {
                    Some(Drawn::Option(self.option(it, category, id)?))
                }
                (ParameterSource::Computed(it), None, Some(&id)) => Some(Drawn::Number(self.number(it, id)?)),
            };
            parameters.extend(value.map(|value| (name, value)));
        }
        Ok(Some(parameters))
    }
}
