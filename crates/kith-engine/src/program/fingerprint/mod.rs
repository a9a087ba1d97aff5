//! A hash of all in the checked rules that can change a result.
//!
//! Structs are taken apart field by field, so the compiler stops here when one gains a field. `std::hash::Hash` would
//! not do, as what it feeds a hasher differs between platforms and compilers.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::{Binary, Bounds, Owner, Scope, Unary, mix};
use crate::ir::{Definitions, Drops, Fate, Fold, Metric, Reading, Rounding, RowKind, Section, SlotKind};

/// Hashes each of these in turn.
macro_rules! feed {
    ($hash:ident: $($value:expr),*) => {{ $($value.feed($hash);)* }};
}

/// Implements [`Feed`] for structs: `Name { fields that count } .. { fields that don't }`.
macro_rules! structs {
    ($($name:ty { $($field:ident),* } $(.. { $($ignored:ident),* })?)*) => {$(
        impl Feed for $name {
            fn feed(&self, hash: &mut u64) {
                let Self { $($field,)* $($($ignored: _,)*)? } = self;
                feed!(hash: $($field),*);
            }
        }
    )*};
}

mod definitions;
mod language;

pub(crate) fn fingerprint(rules: &Definitions) -> u64 {
    let mut fingerprint = 0;
    let hash = &mut fingerprint;
    feed!(hash: env!("CARGO_PKG_VERSION"), rules);
    // `spread` is left out of the structs and counts only where it is on, so that it changes no other pack's hash.
    let spread = rules.rules.iter().map(|it| it.def.spread).chain(rules.scores.iter().map(|it| it.def.spread));
    spread.enumerate().filter(|&(_, is_spread)| is_spread).for_each(|(index, _)| index.feed(hash));
    fingerprint
}

/// Something that can be mixed into the hash. No two values of one type give the same words, nor is one a prefix of another.
trait Feed {
    fn feed(&self, hash: &mut u64);
}

macro_rules! words {
    ($($name:ty),*) => {$(
        impl Feed for $name {
            fn feed(&self, hash: &mut u64) {
                *hash = mix(*hash, *self as u64);
            }
        }
    )*};
}

words!(bool, u8, u16, u32, u64, usize);
words!(Binary, Drops, Fate, Fold, Metric, Reading, Rounding, RowKind, Scope, Section, SlotKind, Unary);

structs! {
    Bounds { min, max }
    Owner<u8> { first, second }
}

impl Feed for () {
    fn feed(&self, _: &mut u64) {}
}

impl Feed for f64 {
    fn feed(&self, hash: &mut u64) {
        self.to_bits().feed(hash);
    }
}

impl Feed for str {
    fn feed(&self, hash: &mut u64) {
        self.as_bytes().feed(hash);
    }
}

impl Feed for String {
    fn feed(&self, hash: &mut u64) {
        self.as_str().feed(hash);
    }
}

impl<T: Feed + ?Sized> Feed for Arc<T> {
    fn feed(&self, hash: &mut u64) {
        T::feed(self, hash);
    }
}

impl<T: Feed> Feed for [T] {
    fn feed(&self, hash: &mut u64) {
        self.len().feed(hash);
        self.iter().for_each(|item| item.feed(hash));
    }
}

impl<T: Feed, const N: usize> Feed for [T; N] {
    fn feed(&self, hash: &mut u64) {
        self.as_slice().feed(hash);
    }
}

impl<T: Feed> Feed for Vec<T> {
    fn feed(&self, hash: &mut u64) {
        self.as_slice().feed(hash);
    }
}

impl<T: Feed> Feed for Option<T> {
    fn feed(&self, hash: &mut u64) {
        self.as_slice().feed(hash);
    }
}

impl<A: Feed, B: Feed, C: Feed> Feed for (A, B, C) {
    fn feed(&self, hash: &mut u64) {
        feed!(hash: self.0, self.1, self.2);
    }
}

impl<K: Feed, V: Feed> Feed for BTreeMap<K, V> {
    fn feed(&self, hash: &mut u64) {
        self.len().feed(hash);
        self.iter().for_each(|(key, value)| feed!(hash: key, value));
    }
}
