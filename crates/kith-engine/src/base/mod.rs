//! What every layer uses: places in files, diagnostics, limits, hashes, arithmetic, ids and events.

pub(crate) mod diagnostic;
pub(crate) mod error;
pub(crate) mod event;
pub(crate) mod hash;
pub(crate) mod id;
pub(crate) mod limits;
pub(crate) mod maths;
pub(crate) mod meta;
pub(crate) mod name;
pub(crate) mod offer;
pub(crate) mod owner;
pub(crate) mod small_build;
pub(crate) mod source;
pub(crate) mod told;

pub(crate) use self::error::*;
pub(crate) use self::event::*;
pub(crate) use self::hash::*;
pub(crate) use self::id::*;
pub(crate) use self::maths::*;
pub(crate) use self::meta::*;
pub(crate) use self::name::*;
pub(crate) use self::offer::*;
pub(crate) use self::owner::*;
pub(crate) use self::small_build::*;
pub(crate) use self::source::*;
pub(crate) use self::told::*;
