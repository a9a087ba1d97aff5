//! Paces the live play and other repeated work by the clock.

use std::time::{Duration, Instant};

/// The speeds, in ticks a second. One level past the last plays as fast as it can.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
/// The first speed is the lowest of these levels at which the scenario takes no more than `TARGET_SECONDS`.
const FIRST_SPEEDS: std::ops::Range<usize> = 2..6;
const TARGET_SECONDS: u64 = 300;
/// How many seconds' worth of ticks are made up for when play has fallen behind.
const MAX_CATCH_UP_SECONDS: f64 = 0.25;
/// Throttled work is followed by this many times as long without it.
const REST_FACTOR: u32 = 4;

/// Says how many ticks are due.
pub(super) struct TickPacer {
    level: usize,
    is_paused: bool,
    /// Ticks that the clock has made due, or that were asked for while paused.
    owed: f64,
    counted_at: Instant,
}

impl TickPacer {
    pub fn new() -> Self {
        Self { level: FIRST_SPEEDS.start, is_paused: false, owed: 0.0, counted_at: Instant::now() }
    }

    /// Chooses the first speed for a scenario of this many ticks.
    pub fn choose_speed(&mut self, ticks: u64) {
        let is_enough = |&level: &usize| u64::from(SPEEDS[level]) * TARGET_SECONDS >= ticks;
        self.level = FIRST_SPEEDS.into_iter().find(is_enough).unwrap_or(FIRST_SPEEDS.end);
        self.clear_due_ticks();
    }

    pub fn speed(&self) -> Option<u32> {
        SPEEDS.get(self.level).copied()
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether play is paused, with no step under way.
    pub fn is_still(&self) -> bool {
        self.is_paused && self.owed < 1.0
    }

    pub fn shift(&mut self, by: isize) {
        self.level = self.level.saturating_add_signed(by).min(SPEEDS.len());
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.clear_due_ticks();
    }

    pub fn toggle(&mut self) {
        self.set_paused(!self.is_still());
    }

    pub fn step(&mut self, ticks: u64) {
        if !self.is_paused {
            self.set_paused(true);
        }
        self.owed += ticks as f64;
    }

    pub fn clear_due_ticks(&mut self) {
        (self.owed, self.counted_at) = (0.0, Instant::now());
    }

    pub fn due(&mut self) -> u64 {
        let seconds = std::mem::replace(&mut self.counted_at, Instant::now()).elapsed().as_secs_f64();
        match self.speed().map(f64::from) {
            _ if self.is_paused => {}
            Some(speed) => self.owed = (self.owed + seconds * speed).min(1.0 + MAX_CATCH_UP_SECONDS * speed),
            None => return u64::MAX,
        }
        self.owed as u64
    }

    pub fn note(&mut self, played: u64) {
        self.owed = (self.owed - played as f64).max(0.0);
    }
}

/// Keeps work that is done over and over to a small part of the time, however long it takes.
pub(crate) struct Throttle {
    least: Duration,
    /// When the work under way began, or else when the next is due.
    mark: Instant,
}

impl Throttle {
    pub fn new(least: Duration) -> Self {
        Self { least, mark: Instant::now() }
    }

    pub fn is_due(&self) -> bool {
        self.mark <= Instant::now()
    }

    /// Marks the start of the work. Until it ends, more work counts as due.
    pub fn begin(&mut self) {
        self.mark = Instant::now();
    }

    pub fn end(&mut self) {
        self.mark = Instant::now() + self.least.max(self.mark.elapsed() * REST_FACTOR);
    }
}
