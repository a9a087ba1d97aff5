//! Measures plays, and finds what differs between those under two sets of rules.
//!
//! A [`History`] takes each [`Measure`] of one play over time, and [`differences`] holds two of them side by side.

mod census;
mod difference;
mod history;
mod measure;

pub use difference::{Difference, differences};
pub use history::{History, Series};
pub use measure::{Kind, Measure, Statistic, Topic};
