//! Tests of the product as a whole, through its public interface.

mod elves;
mod lifesim;
mod manual;
mod medieval;
mod modded;
mod reference;
