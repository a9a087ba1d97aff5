//! Tests that need private parts of several layers.

mod agreement;
mod check;
mod diagnostic_lines;
mod ledger;
