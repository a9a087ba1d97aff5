//! What is worked out from the state when first needed, also behind a shared reference.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::characters::Characters;
use super::grid::Grid;
use super::headcount::Headcount;
use super::position::{OnMap, Position};
use super::residents::Residents;
use super::turns::Turns;
use super::zones::Zones;

/// Something that is built on demand, in the buffers of the last one.
#[derive(Debug, Default)]
struct Rebuilt<T> {
    fresh: OnceLock<Box<T>>,
    stale: Mutex<Option<Box<T>>>,
}

impl<T: Default> Rebuilt<T> {
    #[inline]
    fn get(&self, rebuild: impl FnOnce(&mut T)) -> &T {
        self.fresh.get_or_init(|| {
            let mut value = self.stale.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
            rebuild(&mut value);
            value
        })
    }

    #[inline]
    fn outdate(&mut self) {
        if let Some(value) = self.fresh.take() {
            self.stale = Mutex::new(Some(value));
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Cache {
    grid: Rebuilt<Grid>,
    grouped: Rebuilt<Vec<Position>>,
    headcount: Rebuilt<Headcount>,
    residents: Rebuilt<Residents>,
    /// The population's mean of each attribute.
    means: Vec<OnceLock<f64>>,
    /// For each aggregate that is the same for everyone: the version that its value holds for, and that value.
    shared: Vec<[AtomicU64; 2]>,
    version: u64,
    pub(super) turns: Turns,
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        let mut empty = Self::default();
        empty.resize(self.means.len(), self.shared.len());
        empty
    }
}

impl Cache {
    /// Makes room for a ruleset's attributes and shared aggregates, and forgets the last one's.
    pub fn resize(&mut self, attributes: usize, shared: usize) {
        self.means = vec![OnceLock::new(); attributes];
        self.shared = (0..shared).map(|_| Default::default()).collect();
        self.turns = Turns::default();
        self.changed();
    }

    #[inline]
    pub fn grid(&self, map: OnMap<'_>) -> &Grid {
        self.grid.get(|grid| grid.rebuild(map))
    }

    /// The positions, with each group of zones that openings join as one zone.
    pub fn grouped(&self, positions: &[Position], zones: &Zones) -> &[Position] {
        self.grouped.get(|grouped| {
            grouped.clear();
            grouped.extend(positions.iter().map(|&position| zones.grouped(position)));
        })
    }

    #[inline]
    pub fn headcount(&self, characters: &Characters) -> &Headcount {
        self.headcount.get(|headcount| headcount.rebuild(characters.on_map()))
    }

    /// Only for a headcount that can count.
    #[inline]
    pub fn residents(&self, characters: &Characters) -> &Residents {
        self.residents.get(|residents| residents.rebuild(self.headcount(characters), characters.on_map()))
    }

    #[inline]
    pub fn mean(&self, characters: &Characters, attribute: usize) -> f64 {
        *self.means[attribute].get_or_init(|| {
            let column = &characters.attributes[attribute];
            characters.present.iter().fold(0.0, |sum, &row| sum + column[row as usize])
                / characters.present.len() as f64
        })
    }

    #[inline]
    pub fn shared(&self, index: usize) -> Option<f64> {
        let [version, bits] = &self.shared[index];
        (version.load(Ordering::Acquire) == self.version).then(|| f64::from_bits(bits.load(Ordering::Relaxed)))
    }

    pub fn share(&self, index: usize, value: f64) {
        let [version, bits] = &self.shared[index];
        bits.store(value.to_bits(), Ordering::Relaxed);
        version.store(self.version, Ordering::Release);
    }

    /// To be called after any change to the state, and before a pass, whose cost must not depend on what a game read.
    #[inline]
    pub fn changed(&mut self) {
        self.version += 1;
    }

    #[inline]
    pub fn attribute_changed(&mut self, attribute: usize) {
        self.means[attribute].take();
        self.changed();
    }

    #[inline]
    pub fn moved(&mut self) {
        self.grid.outdate();
        self.grouped.outdate();
        self.headcount.outdate();
        self.residents.outdate();
        self.changed();
    }

    pub fn population_changed(&mut self) {
        self.means.fill_with(OnceLock::new);
        self.turns.population_changed();
        self.moved();
        if let Ok(Some(headcount)) = self.headcount.stale.get_mut() {
            headcount.forget_rows();
        }
    }
}
