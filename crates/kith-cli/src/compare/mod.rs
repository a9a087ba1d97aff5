//! Measures plays, and finds what differs between those under two sets of rules.
//!
//! A [`History`] takes each [`Measure`] of one play over time, and [`differences`] holds two of them side by side.
//! A [`Comparison`] does so over many seeds, and [`Findings`] put it in words for the terminal and the page alike.

mod census;
mod comparison;
mod difference;
mod findings;
mod history;
mod json;
mod measure;
mod print;
mod row;
mod side;
mod statistics;

pub use comparison::{Comparison, Problem};
pub use difference::{Difference, differences};
pub use findings::{Findings, Names, figure, line};
pub use history::{History, Series};
pub use measure::{Kind, Measure, Statistic, Topic};
pub use row::{Row, Verdict};
pub use side::{Record, Side};

/// What the two sides are called: without the mod, and with it.
pub const SIDES: [&str; 2] = ["before", "after"];
