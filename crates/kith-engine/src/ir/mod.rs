//! The checked rules: definitions, expressions and effects, with names turned into indices.

pub(crate) mod band;
pub(crate) mod bond_flag;
pub(crate) mod definitions;
pub(crate) mod effect;
pub(crate) mod expr;
pub(crate) mod facts;
pub(crate) mod neighbourhood;
pub(crate) mod relation;
pub(crate) mod section;
pub(crate) mod slot;
pub(crate) mod table;
pub(crate) mod tiers;

pub(crate) use self::band::*;
pub(crate) use self::bond_flag::*;
pub(crate) use self::definitions::*;
pub(crate) use self::effect::*;
pub(crate) use self::expr::*;
pub(crate) use self::facts::*;
pub(crate) use self::neighbourhood::*;
pub(crate) use self::relation::*;
pub(crate) use self::section::*;
pub(crate) use self::slot::*;
pub(crate) use self::table::*;
pub(crate) use self::tiers::*;
