//! The game's calls for options, relations, absence, entities, tags and space, mostly on one small pack.

mod absence;
mod catalog;
mod entities;
mod giving;
mod options;
mod questions;
mod recordings;
mod space;

use kith::{Character, CharacterId, Error, EventKind, Loader, Pack, Ruleset, Society};

type Call<'a> = &'a dyn Fn(&mut Society) -> Result<(), Error>;

/// The pack, with a mod laid over it.
fn modded(text: &str) -> Ruleset {
    let pack = Pack::from_files("realm", [("pack.ron", "(base: None)"), ("realm.ron", include_str!("realm.ron"))]);
    let loader = Loader::new(pack).with_mod(Pack::from_files("mod", [("mod.ron", text)]));
    loader.load().unwrap_or_else(|errors| panic!("{errors}"))
}

/// Ada, Ben and Cyd, in a row.
fn realm() -> (Society, [CharacterId; 3]) {
    let mut society = Society::new(modded("()"), 7);
    let spawn = |(name, x)| society.spawn(Character::new(name).at(x, 0)).unwrap();
    let ids = [("Ada", 0), ("Ben", 1), ("Cyd", 2)].map(spawn);
    (society, ids)
}

/// The words of the error that a call gives, which must have changed nothing.
#[track_caller]
fn refusal<T>(society: &mut Society, call: impl FnOnce(&mut Society) -> Result<T, Error>) -> String {
    let before = society.save();
    let error = call(society).err().expect("the call must fail");
    assert!(society.save() == before, "{error}");
    error.to_string()
}

fn kinds(society: &mut Society) -> Vec<EventKind> {
    society.drain_events().map(|event| event.kind()).collect()
}
