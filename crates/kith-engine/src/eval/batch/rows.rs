//! A set of a batch's rows, and the loops over one.

use super::{BATCH, Column};

/// Unit tests use short words, so that their small batches have several.
#[cfg(test)]
type Word = u8;
#[cfg(not(test))]
type Word = u64;

const BITS: usize = Word::BITS as usize;
const WORDS: usize = BATCH / BITS;

/// A bit for each row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rows {
    words: [Word; WORDS],
    count: usize,
    end: usize,
}

impl Rows {
    pub const NONE: Self = Self { words: [0; WORDS], count: 0, end: 0 };

    fn new(words: [Word; WORDS]) -> Self {
        let Some(last) = words.iter().rposition(|&word| word != 0) else { return Self::NONE };
        let count = words.iter().map(|word| word.count_ones() as usize).sum();
        Self { words, count, end: (last + 1) * BITS - words[last].leading_zeros() as usize }
    }

    pub fn first(count: usize) -> Self {
        let word = |word: usize| !Word::MAX.unbounded_shl(count.saturating_sub(word * BITS) as u32);
        Self { words: std::array::from_fn(word), count, end: count }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// One past the last row.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.end.min(BATCH)
    }

    /// Whether a vectorised loop over every cell up to the end beats a loop over these alone.
    #[inline(always)]
    pub fn is_dense(&self) -> bool {
        self.count * 5 >= self.end
    }

    #[inline(always)]
    pub fn contains(&self, at: usize) -> bool {
        self.words[at / BITS % WORDS] >> (at % BITS) & 1 == 1
    }

    /// The rows that are in one set and not in the other. For a part of these rows, that is the rest.
    pub fn toggled(&self, other: &Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => *self,
            (true, _) => *other,
            _ => Self::new(std::array::from_fn(|word| self.words[word] ^ other.words[word])),
        }
    }

    pub fn without(&self, other: &Self) -> Self {
        Self::new(std::array::from_fn(|word| self.words[word] & !other.words[word]))
    }

    /// Visits the rows, ascending.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize)) {
        // A loop over all the words would be unrolled, with a copy of `visit` for each.
        for (index, &word) in self.words[..self.end().div_ceil(BITS)].iter().enumerate() {
            let mut left = word;
            while left != 0 {
                visit((index * BITS + left.trailing_zeros() as usize) % BATCH);
                left &= left - 1;
            }
        }
    }

    /// The rows that pass a test, which is put to no others.
    #[inline(always)]
    pub fn filter(&self, mut test: impl FnMut(usize) -> bool) -> Self {
        let mut passed = [0; BATCH];
        self.each(|at| passed[at] = test(at).into());
        self.where_set(&passed)
    }

    /// As `filter`, from an answer for every cell up to the end. The compiler vectorises this one.
    #[inline(always)]
    pub fn filter_dense(&self, answers: impl Iterator<Item = bool>) -> Self {
        let mut passed = [0; BATCH];
        passed[..self.end()].iter_mut().zip(answers).for_each(|(passed, answer)| *passed = answer.into());
        self.where_set(&passed)
    }

    /// The rows whose byte is 1 and not 0.
    #[cfg_attr(small_build, optimize(speed))]
    fn where_set(&self, bytes: &[u8; BATCH]) -> Self {
        let mut words = self.words;
        for (word, bytes) in words.iter_mut().zip(bytes.as_chunks::<BITS>().0).filter(|(word, _)| **word != 0) {
            // One multiplication moves the low bits of eight bytes into the top byte.
            let pack = |eight: [u8; 8]| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as Word;
            *word &= bytes.as_chunks().0.iter().zip(0..).fold(0, |bits, (&eight, at)| bits | pack(eight) << (8 * at));
        }
        Self::new(words)
    }

    /// Sets each row's cell from its index and what it holds.
    #[inline(always)]
    pub fn update(&self, out: &mut Column, mut new: impl FnMut(usize, f64) -> f64) {
        self.each(|at| out[at] = new(at, out[at]));
    }

    /// As `update`, for cheap arithmetic that is harmless on any cell.
    #[inline(always)]
    pub fn compute(&self, out: &mut Column, new: impl Fn(f64) -> f64) {
        if self.is_dense() {
            for cell in &mut out[..self.end()] {
                *cell = new(*cell);
            }
        } else {
            self.update(out, |_, cell| new(cell));
        }
    }

    /// As `compute`, also from the matching one of `others`.
    #[inline(always)]
    pub fn combine<T: Copy>(&self, out: &mut Column, others: &[T], new: impl Fn(f64, T) -> f64) {
        if self.is_dense() {
            for (cell, &other) in out[..self.end()].iter_mut().zip(others) {
                *cell = new(*cell, other);
            }
        } else {
            self.update(out, |at, cell| new(cell, others[at]));
        }
    }
}
