//! Names, and handles that stand for them.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use super::society::Society;
use crate::base::diagnostic::{near_miss, printable};
use crate::base::{Error, Scope, hash_name};
use crate::ir::{Member, SlotKind};
use crate::program::Program;
use crate::program::bindings::NameBindings;

/// A name that has been looked up already, for hot loops. Get one from [`Society::handle`].
///
/// It stands for its name in every society, also after a reload or in one loaded from a save. Where the rules lack
/// that name, using it is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle(pub(super) u64);

/// A name from the rules: a string, or a [`Handle`].
pub trait Name: sealed::AsKey {}

pub(crate) mod sealed {
    #[derive(Clone, Copy, Debug)]
    pub enum Key<'a> {
        Text(&'a str),
        Handle(u64),
    }

    pub trait AsKey {
        fn key(&self) -> Key<'_>;
    }
}

pub(crate) use sealed::Key;

impl sealed::AsKey for str {
    fn key(&self) -> Key<'_> {
        Key::Text(self)
    }
}

impl sealed::AsKey for String {
    fn key(&self) -> Key<'_> {
        Key::Text(self)
    }
}

impl sealed::AsKey for Handle {
    #[inline]
    fn key(&self) -> Key<'_> {
        Key::Handle(self.0)
    }
}

impl<N: sealed::AsKey + ?Sized> sealed::AsKey for &N {
    #[inline]
    fn key(&self) -> Key<'_> {
        N::key(self)
    }
}

impl Name for str {}
impl Name for String {}
impl Name for Handle {}
impl<N: Name + ?Sized> Name for &N {}

/// Every name that a society's rules have ever had, with what it means now. It only grows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Symbols {
    pub list: Vec<(Arc<str>, NameBindings)>,
    index: HashMap<Arc<str>, u32>,
    /// A handle is the hash of its name. Of two names with one hash, this holds the first.
    by_handle: HashMap<u64, u32, BuildHasherDefault<Prehashed>>,
}

/// A hasher for keys that are hashes already, so that a look-up by handle hashes nothing.
#[derive(Default)]
struct Prehashed(u64);

impl Hasher for Prehashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    #[inline]
    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

impl Symbols {
    pub fn intern(&mut self, name: &Arc<str>) -> usize {
        if let Some(&known) = self.index.get(name) {
            return known as usize;
        }
        self.index.insert(name.clone(), self.list.len() as u32);
        self.by_handle.entry(hash_name(name)).or_insert(self.list.len() as u32);
        self.list.push((name.clone(), NameBindings::default()));
        self.list.len() - 1
    }

    pub fn learn(&mut self, program: &Program) {
        self.list.iter_mut().for_each(|(_, bindings)| *bindings = NameBindings::default());
        for (name, &bindings) in &program.bindings {
            let symbol = self.intern(name);
            self.list[symbol].1 = bindings;
        }
    }

    #[inline(always)]
    fn find(&self, key: Key<'_>) -> Option<&(Arc<str>, NameBindings)> {
        match key {
            Key::Handle(hash) => self.list.get(*self.by_handle.get(&hash)? as usize),
            Key::Text(name) => self.list.get(*self.index.get(name)? as usize),
        }
    }

    #[inline]
    pub fn text<'a>(&'a self, key: Key<'a>) -> &'a str {
        match key {
            Key::Text(name) => name,
            Key::Handle(_) => self.find(key).map_or("(a handle whose name these rules never had)", |(name, _)| name),
        }
    }
}

impl Society {
    /// Looks a name up once, so that later calls needn't.
    ///
    /// # Errors
    ///
    /// If the rules have nothing of this name that a game could use.
    pub fn handle(&self, name: &str) -> Result<Handle, Error> {
        if !self.rules.program().bindings.contains_key(name) {
            return Err(self.unknown(Key::Text(name), "definition", &|_| true));
        }
        let hash = hash_name(name);
        if self.symbols.text(Key::Handle(hash)) != name {
            return Err(Error::Limit { on: "names with one hash: pass this name as text" });
        }
        Ok(Handle(hash))
    }

    /// What a name means, as far as `accept` has a use for it. `expected` says in words what it accepts.
    #[inline]
    pub(crate) fn lookup<T>(
        &self,
        name: Key<'_>,
        expected: &'static str,
        accept: impl Fn(&NameBindings) -> Option<T>,
    ) -> Result<T, Error> {
        let found = self.symbols.find(name).and_then(|(_, bindings)| accept(bindings));
        found.ok_or_else(|| self.unknown(name, expected, &|bindings| accept(bindings).is_some()))
    }

    /// The index of the slot of one kind that has this name.
    #[inline]
    pub(crate) fn find_slot(&self, name: Key<'_>, kind: SlotKind, expected: &'static str) -> Result<usize, Error> {
        self.lookup(name, expected, |bindings| bindings.slot(kind))
    }

    /// As `lookup`, among what a scope has. `expected` is for a character, a bond and the world, in that order.
    #[inline]
    pub(crate) fn member<T>(
        &self,
        scope: Scope,
        name: Key<'_>,
        expected: [&'static str; 3],
        accept: impl Fn(Member) -> Option<T>,
    ) -> Result<T, Error> {
        self.lookup(name, expected[scope as usize], |bindings| bindings.member(scope).and_then(&accept))
    }

    #[cold]
    pub(crate) fn wrong_use(&self, name: Key<'_>, reason: &'static str) -> Error {
        Error::WrongUse { name: printable(self.symbols.text(name)), reason }
    }

    #[cold]
    fn unknown(&self, name: Key<'_>, expected: &'static str, would_do: &dyn Fn(&NameBindings) -> bool) -> Error {
        let candidates = self.rules.program().bindings.iter().filter(|(_, bindings)| would_do(bindings));
        unknown_name(self.symbols.text(name), expected, candidates.map(|(name, _)| &**name))
    }
}

pub(crate) fn unknown_name<'a>(name: &str, expected: &'static str, candidates: impl Iterator<Item = &'a str>) -> Error {
    Error::UnknownName { name: printable(name), expected, suggestion: near_miss(name, candidates).map(str::to_owned) }
}
