//! What must emerge from the `medieval` pack, over many seeds and against controls.
//!
//! Each test prints the figures that docs/packs/medieval.md quotes.

mod demo;
mod mending;
mod size;
mod spiral;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Deserialize;

use crate::support::Sandbox;

/// Ticks.
const DAY: u64 = 100;

/// The parts of `kith run --json` that these tests read.
#[derive(Deserialize)]
struct Colony {
    characters: BTreeMap<String, Settler>,
    events: Vec<Event>,
}

#[derive(Deserialize)]
struct Settler {
    stats: Stats,
    moods: BTreeMap<String, f64>,
    bonds: BTreeMap<String, Bond>,
}

#[derive(Deserialize)]
struct Stats {
    mood: f64,
}

#[derive(Deserialize)]
struct Bond {
    scores: Scores,
}

#[derive(Deserialize)]
struct Scores {
    relationship: f64,
}

#[derive(Deserialize)]
struct Event {
    tick: u64,
    kind: String,
    name: Option<String>,
    characters: Vec<String>,
}

impl Colony {
    fn events<'a>(&'a self, kind: &'a str, name: &'a str) -> impl Iterator<Item = &'a Event> {
        self.events.iter().filter(move |event| event.kind == kind && event.name.as_deref() == Some(name))
    }

    fn count(&self, kind: &str, name: &str) -> f64 {
        self.events(kind, name).count() as f64
    }

    fn score(&self, a: &str, b: &str) -> f64 {
        self.characters[a].bonds.get(b).map_or(0.0, |bond| bond.scores.relationship)
    }

    /// The score of each pair, whether or not they have met.
    fn scores(&self) -> Vec<f64> {
        let names = || self.characters.keys();
        names().flat_map(|a| names().filter(move |b| a < *b).map(move |b| self.score(a, b))).collect()
    }
}

/// Plays the text of a scenario once for each seed from 1 to `seeds`.
fn play(scenario: &str, seeds: u64) -> Vec<Colony> {
    let sandbox = Sandbox::empty();
    sandbox.write("colony.ron", scenario);
    let play_seed = |seed: u64| {
        let ran = sandbox.kith(&["run", "colony.ron", "--rules", "medieval", "--json", "--seed", &seed.to_string()]);
        serde_json::from_str(&ran.exits(0).stdout).unwrap()
    };
    (1..=seeds).into_par_iter().map(play_seed).collect()
}

fn mean(numbers: impl IntoIterator<Item = f64>) -> f64 {
    let numbers: Vec<f64> = numbers.into_iter().collect();
    assert!(!numbers.is_empty(), "nothing was measured");
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

fn share(truths: impl IntoIterator<Item = bool>) -> f64 {
    mean(truths.into_iter().map(f64::from))
}
