//! Whose number or flag is meant: the world's, a character's or a bond's.

/// A character's place in the columns. Rows are in spawn order, and shift when gaps are closed between chains.
pub(crate) type Row = u32;

/// A character variable: an index into the characters in scope, in the order they were named.
pub(crate) type Var = u8;

/// Stands where a row could, for "no character".
pub(crate) const NOBODY: Row = Row::MAX;

/// What a number or flag belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Scope {
    /// One character.
    Character,
    /// One character's bond to another.
    Bond,
    /// The whole society.
    World,
    /// One entity, such as a house or a faction.
    Entity,
}

impl Scope {
    /// How many characters it takes to name one.
    pub(crate) fn characters(self) -> usize {
        match self {
            Self::World => 0,
            Self::Character | Self::Entity => 1,
            Self::Bond => 2,
        }
    }
}

/// A way to point at a character: a row, a variable or a spawn number. One value of it means nobody.
pub(crate) trait CharacterKey: Copy + Eq {
    const NOBODY: Self;
}

impl CharacterKey for Row {
    const NOBODY: Self = NOBODY;
}

impl CharacterKey for Var {
    const NOBODY: Self = Var::MAX;
}

impl CharacterKey for u64 {
    const NOBODY: Self = 0;
}

/// The world, a character, or the bond from `first` to `second`. It is a pair and not an enum so that writes stay small
/// and sort quickly: a character's bonds come just before the character, and the world last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Owner<T = Row> {
    pub first: T,
    pub second: T,
}

impl<T: CharacterKey> Owner<T> {
    pub const WORLD: Self = Self { first: T::NOBODY, second: T::NOBODY };

    pub fn character(first: T) -> Self {
        Self { first, ..Self::WORLD }
    }

    pub fn bond(first: T, second: T) -> Self {
        Self { first, second }
    }

    /// The owner that the first two of these characters make, or the only one, or none.
    pub fn of(characters: &[T]) -> Self {
        let [first, second] = [0, 1].map(|at| characters.get(at).copied().unwrap_or(T::NOBODY));
        Self { first, second }
    }

    pub fn is_bond(self) -> bool {
        self.second != T::NOBODY
    }

    pub fn scope(self) -> Scope {
        [Scope::World, Scope::Character, Scope::Bond][self.characters().count()]
    }

    pub fn characters(self) -> impl Iterator<Item = T> {
        [self.first, self.second].into_iter().filter(|&who| who != T::NOBODY)
    }

    /// For a bond, the one that goes the other way.
    pub fn reversed(self) -> Self {
        Self::bond(self.second, self.first)
    }

    /// This bond, and if `is_mutual` its reverse too.
    pub fn directions(self, is_mutual: bool) -> impl Iterator<Item = Self> {
        [self, self.reversed()].into_iter().take(1 + usize::from(is_mutual))
    }

    /// The same owner, with its characters pointed at in another way.
    #[inline]
    pub fn map<U: CharacterKey>(self, convert: impl Fn(T) -> U) -> Owner<U> {
        let convert = |who: T| if who == T::NOBODY { U::NOBODY } else { convert(who) };
        Owner { first: convert(self.first), second: convert(self.second) }
    }
}
