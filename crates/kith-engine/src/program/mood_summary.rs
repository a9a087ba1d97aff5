//! A character's moods in one word, which batches read in place of the list.

/// A bit for each of the first kinds of mood that a character has, and one for anything that those don't tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoodSummary(u32);

impl MoodSummary {
    /// There is a mood with no bit of its own, or one that is stacked or scaled.
    pub const UNUSUAL: Self = Self(1 << 31);

    /// `None` for a kind that has no bit.
    pub fn of_kind(mood: usize) -> Option<Self> {
        (mood < 31).then(|| Self(1 << mood))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Its low bits depend on all of the summary's.
    #[inline(always)]
    pub fn digest(self) -> usize {
        (self.0.wrapping_mul(0x9e37_79b1) >> 26) as usize
    }
}
