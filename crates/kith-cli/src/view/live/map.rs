//! Where the characters are, on a grid of bounded size.

use std::collections::{BTreeMap, BTreeSet};

use kith::{CharacterId, Society};
use kith_lab::Play;
use kith_lab::scenario::{Area, PlaceSpec};

use crate::view::snapshot::{Map, Marker, NamedArea};

/// The most squares across and down.
const GRID: (i64, i64) = (240, 120);
const MAX_AREAS: usize = 200;

/// The tiles from one corner to the other, both included.
#[derive(Clone, Copy)]
struct TileBounds {
    low: (i64, i64),
    high: (i64, i64),
}

impl TileBounds {
    fn including(bounds: Option<Self>, (x, y): (i64, i64)) -> Option<Self> {
        let Self { low, high } = bounds.unwrap_or(Self { low: (x, y), high: (x, y) });
        Some(Self { low: (low.0.min(x), low.1.min(y)), high: (high.0.max(x), high.1.max(y)) })
    }

    fn tiles(self) -> (i64, i64) {
        (self.high.0 - self.low.0 + 1, self.high.1 - self.low.1 + 1)
    }

    /// How many tiles lie along the side of a square.
    fn scale(self) -> i64 {
        ((self.tiles().0 - 1) / GRID.0).max((self.tiles().1 - 1) / GRID.1) + 1
    }

    fn square(self, (x, y): (i64, i64)) -> (u32, u32) {
        (((x - self.low.0) / self.scale()) as u32, ((y - self.low.1) / self.scale()) as u32)
    }
}

/// Maps the zone of the selected character. Its bounds only grow, so that the map holds still.
#[derive(Default)]
pub(super) struct MapBuilder {
    zone: Option<u32>,
    bounds: Option<TileBounds>,
}

impl MapBuilder {
    pub fn zone(&self) -> Option<u32> {
        self.zone
    }

    /// The map, or `None` until some character has had a place.
    pub fn map(&mut self, play: &Play, selected: Option<CharacterId>) -> Option<Map> {
        let society = play.society();
        let zones: BTreeSet<_> = placed(society).map(|(_, place)| place.zone).collect();
        let own = selected.and_then(|id| society.place(id).ok()?).map(|place| place.zone);
        let zone = own.or(self.zone).or(zones.first().copied())?;
        if self.zone.replace(zone) != Some(zone) {
            self.bounds = None;
        }
        let mut areas = Vec::new();
        play.scenario().places.iter().for_each(|(name, place)| gather(name, place, zone, &mut areas));
        let here = || placed(society).filter(|(_, place)| place.zone == zone);
        let tile = |place: kith::Place| (i64::from(place.x), i64::from(place.y));
        let tiles = here().map(|(_, place)| tile(place)).chain(areas.iter().flat_map(|(_, area)| corners(area)));
        self.bounds = tiles.fold(self.bounds, TileBounds::including);
        let bounds = self.bounds?;

        let mut markers = BTreeMap::new();
        for (id, place) in here() {
            let at = bounds.square(tile(place));
            let initial = || play.roster().name(id).chars().next().unwrap_or('?');
            let marker =
                markers.entry(at).or_insert_with(|| Marker { at, count: 0, initial: initial(), is_selected: false });
            marker.count += 1;
            marker.is_selected |= Some(id) == selected;
        }
        let has_other_zones = zones.iter().any(|&other| other != zone);
        let last = bounds.square(bounds.high);
        let (across, down) = bounds.tiles();
        let name = if has_other_zones || zone != 0 { format!("Zone {zone}") } else { "Map".to_owned() };
        let named_area = |&(name, area): &(&str, &Area)| NamedArea {
            name: name.replace('_', " "),
            corners: corners(area).map(|corner| bounds.square(corner)),
        };
        Some(Map {
            title: format!("{name}, {across}×{down}"),
            size: (last.0 + 1, last.1 + 1),
            has_other_zones,
            named_areas: areas.iter().map(named_area).collect(),
            markers: markers.into_values().collect(),
        })
    }
}

/// The first character in the zone after this one, going round.
pub(super) fn first_in_next_zone(society: &Society, zone: Option<u32>) -> Option<CharacterId> {
    placed(society).min_by_key(|(_, place)| (Some(place.zone) <= zone, place.zone)).map(|(id, _)| id)
}

fn placed(society: &Society) -> impl Iterator<Item = (CharacterId, kith::Place)> {
    society.characters().filter_map(|id| Some((id, society.place(id).ok()??)))
}

fn corners(area: &Area) -> [(i64, i64); 2] {
    let x = i64::from(area.x);
    let y = i64::from(area.y);
    [(x, y), (x + i64::from(area.width) - 1, y + i64::from(area.height) - 1)]
}

/// Collects the areas in one zone that a named place lists.
fn gather<'a>(name: &'a str, place: &'a PlaceSpec, zone: u32, areas: &mut Vec<(&'a str, &'a Area)>) {
    match place {
        _ if areas.len() == MAX_AREAS => {}
        PlaceSpec::Area(area) if area.zone == zone => areas.push((name, area)),
        PlaceSpec::Deal(places) | PlaceSpec::Rotate(places) | PlaceSpec::Any(places) => {
            places.iter().for_each(|place| gather(name, place, zone, areas));
        }
        PlaceSpec::Own(place) | PlaceSpec::With(_, place) => gather(name, place, zone, areas),
        _ => {}
    }
}
