//! The build for the npm package, whose users download it at each visit. See "The small build" in docs/architecture.md.

/// It has no editor, so testing this lets the compiler leave out what only an editor reaches.
pub(crate) const IS_SMALL_BUILD: bool = cfg!(small_build);

/// Sorts a list that is often in order already. The standard sort looks for that too, but not in the small build.
#[inline(always)]
pub(crate) fn sort_if_needed<T, K: Ord>(list: &mut [T], key: impl Fn(&T) -> K + Copy) {
    if !(IS_SMALL_BUILD && list.is_sorted_by_key(key)) {
        list.sort_unstable_by_key(key);
    }
}
