//! Finds the tile that a place means for one character on one day.

use kith::CharacterId;
use kith::tooling::Span;

use crate::play::error::{PlayError, PlayResult};
use crate::play::game::Game;
use crate::play::rng::KeyedRng;
use crate::scenario::limits::MAX_PLACE_DEPTH;
use crate::scenario::{Area, ExpressionText, PlaceSpec};

pub(super) struct FoundTile {
    /// `None` is off the map.
    pub tile: Option<kith::Place>,
    /// It doesn't if it depends on the character's bonds, which may change on any tick.
    pub lasts_all_day: bool,
}

impl Game {
    /// The day that the next tick is in, from 0.
    pub(in crate::play) fn today(&self) -> i64 {
        (self.society.now() / self.day_length()) as i64
    }

    /// The tile that a place means, or `None` for off the map. `span` is where the scenario uses the place.
    pub(in crate::play) fn locate(
        &self,
        place: &PlaceSpec,
        id: CharacterId,
        day: i64,
        span: Span,
    ) -> PlayResult<Option<kith::Place>> {
        Ok(self.find_tile(place, id, day, span)?.tile)
    }

    pub(super) fn find_tile<'a>(
        &'a self,
        mut place: &'a PlaceSpec,
        mut id: CharacterId,
        mut day: i64,
        span: Span,
    ) -> PlayResult<FoundTile> {
        let mut lasts_all_day = true;
        for _ in 0..=MAX_PLACE_DEPTH {
            let rng = move |of| fingerprint(self.rng(""), of).with(id.to_bits()).with(day as u64);
            let dealt = |places: &[PlaceSpec], shift: i64| {
                (i128::from(id.to_bits()) - 1 + i128::from(shift)).rem_euclid(places.len() as i128) as usize
            };
            place = match place {
                PlaceSpec::Nowhere => return Ok(FoundTile { tile: None, lasts_all_day }),
                PlaceSpec::Area(area) => return Ok(FoundTile { tile: Some(tile_in(area, rng(place))), lasts_all_day }),
                PlaceSpec::Deal(places) => &places[dealt(places, 0)],
                PlaceSpec::Rotate(places) => &places[dealt(places, day)],
                PlaceSpec::Any(places) => &places[rng(place).below(places.len() as u64) as usize],
                PlaceSpec::Own(place) => {
                    day = 0;
                    place
                }
                PlaceSpec::With(condition, place) => {
                    lasts_all_day = false;
                    id = self.host(id, condition)?;
                    place
                }
                PlaceSpec::Named(name) => {
                    let own = self.assignments.get(&id).and_then(|assignment| assignment.places.get(name.as_str()));
                    own.or_else(|| self.scenario.places.get(name.as_str())).ok_or_else(|| {
                        PlayError::new(name.span, format!("{} has no place named `{name}`", self.roster.name(id)))
                            .help([format!("give the character or the scenario one: places: {{\"{name}\": (0, 0)}}")])
                    })?
                }
            };
        }
        Err(PlayError::new(span, format!("this place leads through more than {MAX_PLACE_DEPTH} others"))
            .help(["a place can't be defined by way of itself".to_owned()]))
    }

    /// The earliest-spawned of a character and those to whom its bond meets the condition.
    fn host(&self, id: CharacterId, condition: &ExpressionText) -> PlayResult<CharacterId> {
        let mut host = id;
        // A character who is about to be spawned has no bonds to list.
        for other in self.society.bonds(id).into_iter().flatten().map(|bond| bond.other()) {
            if other < host && self.is_present_character(other) && self.allows(Some(condition), (id, other))? {
                host = other;
            }
        }
        Ok(host)
    }
}

fn tile_in(area: &Area, rng: KeyedRng) -> kith::Place {
    let along = |axis, from: i32, size: u32| from.saturating_add_unsigned(rng.with(axis).below(size.into()) as u32);
    kith::Place::new(along(0, area.x, area.width), along(1, area.y, area.height)).in_zone(area.zone)
}

/// Mixes in what a place says, rather than where it is written, so that editing a scenario leaves other draws alone.
fn fingerprint(rng: KeyedRng, place: &PlaceSpec) -> KeyedRng {
    match place {
        PlaceSpec::Nowhere => rng.with(0),
        PlaceSpec::Area(area) => rng.with(area.x as u64).with(area.y as u64).with(area.zone.into()),
        PlaceSpec::Named(name) => rng.with_text(name),
        PlaceSpec::Deal(places) | PlaceSpec::Rotate(places) | PlaceSpec::Any(places) => {
            // The ends tell lists apart well enough, whatever their length.
            places.first().into_iter().chain(places.last()).fold(rng.with(places.len() as u64), fingerprint)
        }
        PlaceSpec::Own(place) | PlaceSpec::With(_, place) => fingerprint(rng, place),
    }
}
