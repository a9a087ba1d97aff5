//! A data-driven rules engine for the social life of game characters.

#![forbid(unsafe_code)]
