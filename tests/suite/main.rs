//! Tests of the product as a whole, through its public interface.

mod elves;
mod lifesim;
mod medieval;
mod modded;
mod reference;
