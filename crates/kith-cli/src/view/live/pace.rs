//! How fast things go by the clock.

use std::time::{Duration, Instant};

/// Ticks a second. One step past the last is as fast as it goes.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
/// The first speed is the lowest of these at which the scenario takes no more than `SHOW` seconds.
const FIRST_SPEEDS: std::ops::Range<usize> = 2..6;
const SHOW: u64 = 300;
/// Seconds of ticks that are made up for when play has fallen behind.
const MAX_ARREARS: f64 = 0.25;
/// Throttled work is followed by this many times as long without it.
const RESPITE: u32 = 4;

/// Says how many ticks are due.
pub(super) struct Pace {
    level: usize,
    is_paused: bool,
    /// Ticks that the clock has made due, or that were asked for while paused.
    owed: f64,
    counted_at: Instant,
}

impl Default for Pace {
    fn default() -> Self {
        Self { level: FIRST_SPEEDS.start, is_paused: false, owed: 0.0, counted_at: Instant::now() }
    }
}

impl Pace {
    pub fn suit(&mut self, ticks: u64) {
        let is_enough = |&level: &usize| u64::from(SPEEDS[level]) * SHOW >= ticks;
        self.level = FIRST_SPEEDS.into_iter().find(is_enough).unwrap_or(FIRST_SPEEDS.end);
        self.forget_debts();
    }

    pub fn speed(&self) -> Option<u32> {
        SPEEDS.get(self.level).copied()
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether it is paused, with no step under way.
    pub fn is_still(&self) -> bool {
        self.is_paused && self.owed < 1.0
    }

    pub fn shift(&mut self, by: isize) {
        self.level = self.level.saturating_add_signed(by).min(SPEEDS.len());
    }

    pub fn run(&mut self) {
        self.is_paused = false;
        self.forget_debts();
    }

    pub fn pause(&mut self) {
        self.is_paused = true;
        self.forget_debts();
    }

    pub fn toggle(&mut self) {
        if self.is_still() { self.run() } else { self.pause() }
    }

    pub fn step(&mut self, ticks: u64) {
        if !self.is_paused {
            self.pause();
        }
        self.owed += ticks as f64;
    }

    pub fn forget_debts(&mut self) {
        (self.owed, self.counted_at) = (0.0, Instant::now());
    }

    pub fn due(&mut self) -> u64 {
        let seconds = std::mem::replace(&mut self.counted_at, Instant::now()).elapsed().as_secs_f64();
        match self.speed().map(f64::from) {
            _ if self.is_paused => {}
            Some(speed) => self.owed = (self.owed + seconds * speed).min(1.0 + MAX_ARREARS * speed),
            None => return u64::MAX,
        }
        self.owed as u64
    }

    pub fn note(&mut self, played: u64) {
        self.owed = (self.owed - played as f64).max(0.0);
    }
}

/// Keeps work that is done over and over to a small part of the time, however long it takes.
pub(super) struct Throttle {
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

    pub fn reset(&mut self) {
        self.mark = Instant::now();
    }

    pub fn begin(&mut self) {
        self.reset();
    }

    pub fn end(&mut self) {
        self.mark = Instant::now() + self.least.max(self.mark.elapsed() * RESPITE);
    }
}
