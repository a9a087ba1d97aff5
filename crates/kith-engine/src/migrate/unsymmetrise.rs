//! Takes back what `symmetrise` did to affixes and memories, and the bonds that it formed, when other rules follow
//! before the next tick. What the game has written since is left as it is.

use crate::base::{Owner, Row, mix};
use crate::ir::SlotKind;
use crate::state::displaced::Displacement;
use crate::state::{State, modifiers};

/// The state must still have the names and the layout of the rules that it was made symmetric under.
pub(super) fn unsymmetrise(state: &mut State) {
    let is_ours = |kind: SlotKind| matches!(kind, SlotKind::Affix | SlotKind::Memory | SlotKind::Origin);
    let mut items: Vec<_> = state.displaced.extract_if(.., |item| is_ours(item.kind)).collect();
    // A formed bond is known by all that it holds, so it goes before any of that is taken back.
    items.sort_by_key(|item| item.kind != SlotKind::Origin);
    for item in &items {
        let Some(bond @ Owner { first: owner, second: partner }) = item.rows(state) else { continue };
        let Ok(offset) = state.bonds.seek(owner, partner) else { continue };
        match (&item.what, state.names.index(item.kind, &item.name)) {
            (&Displacement::Absence { digest }, _) if digest == digest_of(state, owner, partner) => {
                state.bonds.delete(owner, &[offset]);
                state.bonds.unlink(owner, partner);
            }
            (Displacement::Number { .. }, Some(affix)) => state.bonds.set_affix(owner, offset, affix, false),
            (Displacement::Copies { was, moved_to }, Some(memory))
                if modifiers::are_same(state.copies(bond, memory), moved_to) =>
            {
                state.set_copies(bond, memory, was);
            }
            _ => {}
        }
    }
    if !items.is_empty() {
        // A bond may form again in this tick, and must not inherit what the deleted one had displaced.
        let mut displaced = std::mem::take(&mut state.displaced);
        displaced.retain(|item| item.rows(state).is_some());
        state.displaced = displaced;
    }
}

/// Notes what each bond that was just formed holds, now that it has been fitted.
pub(super) fn seal_formed(state: &mut State) {
    for at in 0..state.displaced.len() {
        if let (Displacement::Absence { digest: 0 }, Some(bond)) =
            (&state.displaced[at].what, state.displaced[at].rows(state))
        {
            state.displaced[at].what = Displacement::Absence { digest: digest_of(state, bond.first, bond.second) };
        }
    }
}

/// Never 0. It leaves out the partner's row, which may change.
fn digest_of(state: &State, owner: Row, partner: Row) -> u64 {
    let (bonds, count) = (&state.bonds, |kind: SlotKind| 0..state.names.of(kind).len());
    let (bond, layout) = (bonds.get(owner, partner).unwrap_or_default(), bonds.layout);
    let numbers = (count(SlotKind::Score).map(|at| layout.score(bond, at)))
        .chain(count(SlotKind::BondAttribute).map(|at| layout.attribute(bond, at)));
    (numbers.filter(|number| !number.is_nan()).map(f64::to_bits))
        .chain(count(SlotKind::Affix).map(|at| layout.affix(bond, at).into()))
        .chain(bonds.memories_of(owner, partner).iter().flat_map(|it| [it.kind.into(), it.began, it.scale.to_bits()]))
        .chain(bonds.memories_of(owner, partner).iter().filter_map(|it| it.ticks.map(u64::from)))
        .fold(0, mix)
        | 1
}
