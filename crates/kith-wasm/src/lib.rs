//! Carries values between JavaScript and a [`host::Host`]. Only the TypeScript in `npm/` calls this.
//!
//! Ids and ticks cross as `f64`, which JavaScript handles faster than a `BigInt`. The TypeScript has checked that each is
//! whole. A failed call throws its error as JSON text, so whatever else is thrown is a trap.

use kith_lab::host::{self, EventKind, Place};
use wasm_bindgen::prelude::wasm_bindgen;

/// The name of each kind of event, in the order of their numbers.
#[wasm_bindgen]
pub fn event_kinds() -> Vec<String> {
    EventKind::ALL.iter().map(|kind| kind.as_str().to_owned()).collect()
}

fn thrown<T>(result: Result<T, host::Error>) -> Result<T, String> {
    result.map_err(|error| error.to_json())
}

/// The lists are of one length, but `zones` is empty if all are 0.
fn move_all<Id: Copy>(
    host: &mut host::Host,
    ids: &[Id],
    widen: impl Fn(Id) -> u64 + Copy,
    [x, y]: [&[i32]; 2],
    zones: &[u32],
) -> Result<(), String> {
    let (x, y) = (&x[..ids.len()], &y[..ids.len()]);
    let place = move |at: usize| Place::new(x[at], y[at]).in_zone(zones.get(at).copied().unwrap_or(0));
    thrown(host.move_all((0..ids.len()).map(move |at| (widen(ids[at]), place(at)))))
}

#[wasm_bindgen]
pub struct Host(host::Host);

#[wasm_bindgen]
impl Host {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &str, seed: u64) -> Result<Host, String> {
        thrown(host::Host::new(rules, seed)).map(Self)
    }

    pub fn request(&mut self, json: &str) -> Result<String, String> {
        thrown(self.0.request(json))
    }

    pub fn handle(&mut self, name: &str) -> Result<u32, String> {
        thrown(self.0.handle(name))
    }

    pub fn handle_name(&self, handle: u32) -> Result<String, String> {
        thrown(self.0.handle_name(handle)).map(str::to_owned)
    }

    pub fn spawn(&mut self, name: &str, is_placed: bool, x: i32, y: i32, zone: u32) -> Result<f64, String> {
        thrown(self.0.spawn(name, is_placed.then(|| Place::new(x, y).in_zone(zone)))).map(|id| id as f64)
    }

    pub fn remove(&mut self, id: f64) -> Result<(), String> {
        thrown(self.0.remove(id as u64))
    }

    pub fn move_all(&mut self, ids: &[f64], x: &[i32], y: &[i32], zones: &[u32]) -> Result<(), String> {
        move_all(&mut self.0, ids, |id| id as u64, [x, y], zones)
    }

    /// As `move_all`, for ids that need no converting.
    pub fn move_all_u32(&mut self, ids: &[u32], x: &[i32], y: &[i32], zones: &[u32]) -> Result<(), String> {
        move_all(&mut self.0, ids, u64::from, [x, y], zones)
    }

    pub fn set_activity(&mut self, id: f64, activity: u32) -> Result<(), String> {
        thrown(self.0.set_activity(id as u64, activity))
    }

    pub fn tick(&mut self) {
        self.0.tick();
    }

    pub fn now(&self) -> f64 {
        self.0.now() as f64
    }

    pub fn get(&self, first: f64, second: f64, name: u32) -> Result<f64, String> {
        thrown(self.0.get(first as u64, second as u64, name))
    }

    pub fn has(&self, first: f64, second: f64, name: u32) -> Result<bool, String> {
        thrown(self.0.has(first as u64, second as u64, name))
    }

    pub fn set(&mut self, first: f64, second: f64, name: u32, value: f64) -> Result<(), String> {
        thrown(self.0.set(first as u64, second as u64, name, value))
    }

    /// Each of `parameters` goes with one of `values`.
    pub fn fire(&mut self, event: u32, characters: &[f64], parameters: &[u32], values: &[f64]) -> Result<u32, String> {
        let parameters = parameters.iter().copied().zip(values.iter().copied());
        thrown(self.0.fire(event, characters.iter().map(|&id| id as u64), parameters))
    }

    /// Six numbers for each event: its tick, kind, name, first and second character, and count of characters.
    pub fn drain_events(&mut self, most: usize) -> Vec<f64> {
        let numbers = |it: &host::Event| {
            [it.tick as f64, it.kind.into(), it.name.into(), it.first as f64, it.second as f64, it.count.into()]
        };
        self.0.drain_events(most).iter().map(numbers).collect::<Vec<_>>().into_flattened()
    }

    pub fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    pub fn load(&mut self, save: &[u8]) -> Result<String, String> {
        thrown(self.0.load(save))
    }

    pub fn state_hash(&self) -> u64 {
        self.0.state_hash()
    }

    pub fn take_recording(&mut self) -> Vec<u8> {
        self.0.take_recording()
    }
}
