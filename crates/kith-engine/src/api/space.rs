//! Who is near whom, and the zones that decide it.

use super::society::Society;
use super::write::check_range;
use crate::base::limits::{MAX_OPEN_ZONES, MAX_REACH};
use crate::base::{Bounds, CharacterId, Error, Row};
use crate::ir::Neighbourhood;
use crate::save::recording::Call;

impl Society {
    /// The others within `reach` tiles of a character, in spawn order, as `nearby` lists them in the rules.
    ///
    /// # Errors
    ///
    /// If there is no such character, or the reach isn't from 0 to 1,000.
    pub fn nearby(&self, id: CharacterId, reach: f64) -> Result<Vec<CharacterId>, Error> {
        Ok(self.rows_near(self.row(id)?, reach)?.into_iter().map(|row| self.state.id(row)).collect())
    }

    pub(super) fn rows_near(&self, row: Row, reach: f64) -> Result<Vec<Row>, Error> {
        check_range("reach", reach, Bounds { min: 0.0, max: MAX_REACH as f64 }, false)?;
        let mut found = Vec::new();
        self.state.gather(row, &Neighbourhood::new(reach, self.rules.written().metric), &mut found);
        Ok(found)
    }

    /// Opens two zones onto each other, or closes them, as a door between two rooms does. All zones start closed.
    ///
    /// While they are open, distances between them count as within one zone. That holds for these two alone: two rooms
    /// that are both open onto a hall are not open onto each other. A zone is always open onto itself.
    ///
    /// # Errors
    ///
    /// If 100,000 pairs are open already.
    pub fn set_zones_open(&mut self, zone: u32, other: u32, is_open: bool) -> Result<(), Error> {
        if zone == other || self.are_zones_open(zone, other) == is_open {
            return Ok(());
        }
        if is_open && self.state.zones.count() >= MAX_OPEN_ZONES {
            return Err(Error::Limit { on: "pairs of zones that are open" });
        }
        self.record(|_| Call::ZonesOpen(zone, other, is_open));
        self.state.zones.set_open(zone, other, is_open);
        self.state.cache.moved();
        Ok(())
    }

    /// Whether characters in these two zones can be near each other.
    pub fn are_zones_open(&self, zone: u32, other: u32) -> bool {
        zone == other || self.state.zones.is_open(zone, other)
    }
}
