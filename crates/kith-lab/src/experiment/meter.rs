//! Tells of the progress of work that comes in stages.

/// What a progress bar needs to know.
pub trait Meter: Sync {
    /// A stage begins that takes about this many plays.
    fn begin(&self, stage: &str, plays: usize);

    /// One more play is done. It is called from any thread.
    fn count(&self);
}
