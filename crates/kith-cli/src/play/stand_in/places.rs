//! Finds the tile that a place means for one character on one day.

use kith::CharacterId;
use kith::tooling::Span;

use crate::play::fault::Fault;
use crate::play::game::Game;
use crate::play::luck::Luck;
use crate::scenario::limits::MAX_PLACE_DEPTH;
use crate::scenario::{Area, Formula, Place};

impl Game {
    /// The day that the next tick is in, from 0.
    pub(in crate::play) fn today(&self) -> i64 {
        (self.society.now() / self.day_length()) as i64
    }

    /// The tile, or none for off the map. `span` is what leads there.
    pub(in crate::play) fn locate<'a>(
        &'a self,
        mut place: &'a Place,
        mut id: CharacterId,
        mut day: i64,
        span: Span,
    ) -> Result<Option<kith::Place>, Fault> {
        for _ in 0..=MAX_PLACE_DEPTH {
            let luck = move |of| fingerprint(self.luck(""), of).with(id.to_bits()).with(day as u64);
            let dealt = |places: &[Place], shift: i64| {
                (i128::from(id.to_bits()) - 1 + i128::from(shift)).rem_euclid(places.len() as i128) as usize
            };
            place = match place {
                Place::Nowhere => return Ok(None),
                Place::Area(area) => return Ok(Some(tile_in(area, luck(place)))),
                Place::Deal(places) => &places[dealt(places, 0)],
                Place::Rotate(places) => &places[dealt(places, day)],
                Place::Any(places) => &places[luck(place).below(places.len() as u64) as usize],
                Place::Own(place) => {
                    day = 0;
                    place
                }
                Place::With(condition, place) => {
                    id = self.host(id, condition)?;
                    place
                }
                Place::Named(name) => {
                    let own = self.roles.get(&id).and_then(|role| role.places.get(name.as_str()));
                    own.or_else(|| self.scenario.places.get(name.as_str())).ok_or_else(|| {
                        Fault::new(name.span, format!("{} has no place named `{name}`", self.roster.name(id)))
                            .help([format!("give the character or the scenario one: places: {{\"{name}\": (0, 0)}}")])
                    })?
                }
            };
        }
        Err(Fault::new(span, format!("this place leads through more than {MAX_PLACE_DEPTH} others"))
            .help(["a place can't be defined by way of itself".to_owned()]))
    }

    /// The earliest-spawned of a character and those to whom its bond meets the condition.
    fn host(&self, id: CharacterId, condition: &Formula) -> Result<CharacterId, Fault> {
        let mut host = id;
        // One who is about to be spawned has no bonds to list.
        for other in self.society.bonds(id).into_iter().flatten().map(|bond| bond.other()) {
            if other < host && self.allows(Some(condition), (id, other))? {
                host = other;
            }
        }
        Ok(host)
    }
}

fn tile_in(area: &Area, luck: Luck) -> kith::Place {
    let along = |axis, from: i32, size: u32| from.saturating_add_unsigned(luck.with(axis).below(size.into()) as u32);
    kith::Place::new(along(0, area.x, area.width), along(1, area.y, area.height)).in_zone(area.zone)
}

/// Mixes in what a place says, rather than where it is written, so that editing a scenario leaves other draws alone.
fn fingerprint(luck: Luck, place: &Place) -> Luck {
    match place {
        Place::Nowhere => luck.with(0),
        Place::Area(area) => luck.with(area.x as u64).with(area.y as u64).with(area.zone.into()),
        Place::Named(name) => luck.about(name),
        Place::Deal(places) | Place::Rotate(places) | Place::Any(places) => {
            // The ends tell lists apart well enough, whatever their length.
            places.first().into_iter().chain(places.last()).fold(luck.with(places.len() as u64), fingerprint)
        }
        Place::Own(place) | Place::With(_, place) => fingerprint(luck, place),
    }
}
