//! Tests of the product as a whole, through its public interface.

mod reference;
