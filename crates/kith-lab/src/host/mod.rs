//! The core that games in other languages share. The C library and the JavaScript package only carry values to a
//! [`Host`] and back.
//!
//! What a game does in every frame has a typed call, which takes numbers and allocates nothing in a quiet frame.
//! Everything else is a [request](Host::request) in JSON. `docs/requests.md` documents those, and they are public API.

mod description;
mod error;
mod fields;
mod frame;
mod names;
mod parse;
mod reload;
mod requests;
mod stream;

use kith::{CharacterId, Handle, SavedPack, Society};
pub use kith::{EventKind, Place};
use serde_json::Value;

use self::description::{Description, Source};
pub use self::error::{Error, ErrorKind};
use self::fields::Field;
pub use self::frame::Event;
use self::names::Names;
pub use self::requests::requests;
use self::stream::SharedBytes;

/// A society for a game that isn't written in Rust. A call that returns an [`Error`] has changed nothing.
///
/// A character is the number of its id, and 0 is nobody. A subject is two such numbers: `(0, 0)` is the world, `(id, 0)`
/// a character and `(owner, other)` a bond. A name is a [handle](Self::handle).
pub struct Host {
    society: Society,
    source: Source,
    names: Names,
    /// The events of the last drain, which requests can still ask about.
    drained: Vec<kith::Event>,
    /// The same events as the game got them.
    plain_events: Vec<Event>,
    /// The characters and parameters of the last `fire`, kept so that the next needn't allocate.
    characters: Vec<CharacterId>,
    parameters: Vec<(Handle, f64)>,
    recorded: SharedBytes,
    #[cfg(feature = "watch")]
    watcher: Option<kith::Watcher>,
}

impl Host {
    /// An empty society under the rules that this JSON describes.
    pub fn new(rules: &str, seed: u64) -> Result<Self, Error> {
        let rules = parse::parse(rules, "rules")?;
        let (rules, source) = Description::read(&Field::new(&rules, "rules"))?.load()?;
        Ok(Self {
            society: Society::new(rules, seed),
            source,
            names: Names::default(),
            drained: Vec::new(),
            plain_events: Vec::new(),
            characters: Vec::new(),
            parameters: Vec::new(),
            recorded: SharedBytes::default(),
            #[cfg(feature = "watch")]
            watcher: None,
        })
    }

    /// Answers a request. Both are JSON objects.
    pub fn request(&mut self, json: &str) -> Result<String, Error> {
        requests::answer(self, &parse::parse(json, "")?).map(|answer| to_text(&answer))
    }

    pub fn save(&self) -> Vec<u8> {
        self.society.save()
    }

    /// Replaces the state with a save's, under the rules in force, and reports in JSON how it was fitted to them.
    ///
    /// Handles stay good, and a watcher goes on. A recording, a history and a profile end.
    pub fn load(&mut self, save: &[u8]) -> Result<String, Error> {
        let (society, report) = Society::load(self.society.rules().clone(), save)?;
        let saved_packs = SavedPack::read(save)?;
        self.society.stop_recording();
        self.society = society;
        self.drained.clear();
        Ok(to_text(&reload::report(&report, &saved_packs)))
    }

    pub fn state_hash(&self) -> u64 {
        self.society.state_hash()
    }

    /// The society itself, for tests that hold the typed calls against the engine's own.
    pub fn society_mut(&mut self) -> &mut Society {
        &mut self.society
    }
}

fn to_text(value: &Value) -> String {
    let mut bytes = Vec::new();
    // Memory can't fail to be written, and what is written is UTF-8.
    _ = crate::json::write(&mut bytes, value);
    String::from_utf8(bytes).unwrap_or_default()
}
