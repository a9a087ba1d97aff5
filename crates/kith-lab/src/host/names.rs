//! The small numbers that stand for names in typed calls.

use std::collections::HashMap;
use std::sync::Arc;

use kith::{Handle, Society};

use super::{Error, ErrorKind};

/// Every name that the game has asked for or been told of. It only grows. A name's number is its place, from 1.
#[derive(Default)]
pub(super) struct Names {
    /// Each with the engine's handle, unless the rules lacked the name when it was added.
    list: Vec<(Arc<str>, Option<Handle>)>,
    numbers: HashMap<Arc<str>, u32>,
    /// The number that was looked up last. Events come in runs of one name, so this saves most of the hashing.
    latest: u32,
}

impl Names {
    /// The number of a name, which is 0 for the empty one.
    pub fn number(&mut self, name: &str, society: &Society) -> u32 {
        if name.is_empty() {
            return 0;
        }
        if self.entry(self.latest).is_none_or(|(latest, _)| **latest != *name) {
            self.latest = self.numbers.get(name).copied().unwrap_or_else(|| self.add(name, society));
        }
        self.latest
    }

    fn add(&mut self, name: &str, society: &Society) -> u32 {
        let text: Arc<str> = name.into();
        self.list.push((text.clone(), society.handle(name).ok()));
        let number = self.list.len() as u32;
        self.numbers.insert(text, number);
        number
    }

    #[inline]
    fn entry(&self, number: u32) -> Option<&(Arc<str>, Option<Handle>)> {
        self.list.get(number.checked_sub(1)? as usize)
    }

    pub fn text(&self, number: u32) -> Result<&str, Error> {
        let unknown = || Error::new(ErrorKind::Argument, format!("this society has given no name the handle {number}"));
        self.entry(number).map(|(text, _)| &**text).ok_or_else(unknown)
    }

    /// The engine's handle for the name with this number.
    #[inline]
    pub fn handle(&self, number: u32, society: &Society) -> Result<Handle, Error> {
        match self.entry(number) {
            Some(&(_, Some(handle))) => Ok(handle),
            _ => Ok(society.handle(self.text(number)?)?),
        }
    }
}
